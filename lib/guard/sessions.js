'use strict'

// TLS sessions to resume, which spares a new connection most of its handshake.

/** @import { TLSSocket } from 'node:tls' */

/** A resumed session shows no certificate, so a key must hold all that the certificate was checked against. */
class Sessions {
  /** @type {Map<string, Buffer>} The oldest first. */
  #kept = new Map()
  #most

  /** @param {number} most */
  constructor(most) {
    this.#most = most
  }

  /** @param {string} key */
  get(key) {
    return this.#kept.get(key)
  }

  /**
   * Node gives a session only once the certificate has passed.
   * @type {(key: string, socket: TLSSocket) => void}
   */
  watch(key, socket) {
    socket.on('session', session => {
      this.#kept.delete(key)
      this.#kept.set(key, session)
      if (this.#kept.size > this.#most) this.#kept.delete(/** @type {string} */ (this.#kept.keys().next().value))
    })
  }
}

module.exports = { Sessions }
