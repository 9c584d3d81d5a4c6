'use strict'

// The connections of one guarded `fetch`: a pool of undici's for each origin. undici's `Agent` would do this, but
// version 6 never forgets an origin, and later ones keep each for as long as its server holds a connection open.

/** @import { Socket } from 'node:net' */
/** @import { Connector } from '../../entries/guard' */

/**
 * @typedef {object} Entry
 * @property {any} pool
 * @property {number} requests How many are under way.
 * @property {boolean} hasAbandoned Whether a request gave up before it had a connection. undici would still make one.
 * @property {Set<Socket>} opening The sockets that are not yet connected.
 */

/** As many as Node's agents keep free sockets. Each pool takes about 20 kB. */
const MOST_IDLE = 256

class Pools {
  /** @type {Map<string, Entry>} */
  #entries = new Map()
  /** @type {Set<string>} The keys of the pools with no request, the longest idle first. */
  #idle = new Set()
  #createPool
  #maxOrigins

  /**
   * @param {(origin: string, connect: Connector) => any} createPool
   * @param {number} maxOrigins
   */
  constructor(createPool, maxOrigins = Infinity) {
    this.#createPool = createPool
    this.#maxOrigins = maxOrigins
  }

  /**
   * Gives the pool for one request, and a function to call when that has ended.
   * @param {string} key Each `connect` needs keys of its own, as a pooled socket is not checked again.
   * @param {string} origin
   * @param {Connector} connect
   */
  lease(key, origin, connect) {
    const entry = this.#entries.get(key) ?? this.#add(key, origin, connect)
    if (entry.requests++ === 0) this.#idle.delete(key)
    return { pool: entry.pool, release: (/** @type {boolean} */ wasSent) => this.#release(key, entry, wasSent) }
  }

  /** @type {(key: string, origin: string, connect: Connector) => Entry} */
  #add(key, origin, connect) {
    if (this.#entries.size >= this.#maxOrigins && !this.#dropLongestIdle()) {
      const message = `Requests to ${this.#maxOrigins} origins are under way, which is the limit of maxOrigins`
      throw Object.assign(new Error(message), { code: 'UND_ERR_MAX_ORIGINS_REACHED' })
    }
    /** @type {Set<Socket>} */
    const opening = new Set()
    const pool = this.#createPool(origin, (asked, callback) => {
      const socket = connect(asked, (...result) => {
        opening.delete(socket)
        callback(...result)
      })
      opening.add(socket)
      return socket
    })
    const entry = { pool, requests: 0, hasAbandoned: false, opening }
    this.#entries.set(key, entry)
    return entry
  }

  /** @type {(key: string, entry: Entry, wasSent: boolean) => void} */
  #release(key, entry, wasSent) {
    entry.hasAbandoned ||= !wasSent
    if (--entry.requests > 0) return
    if (entry.hasAbandoned) return this.#drop(key)
    this.#idle.add(key)
    if (this.#idle.size > MOST_IDLE) this.#dropLongestIdle()
  }

  #dropLongestIdle() {
    const [key] = this.#idle
    if (key !== undefined) this.#drop(key)
    return key !== undefined
  }

  /** @param {string} key */
  #drop(key) {
    const { pool, opening } = /** @type {Entry} */ (this.#entries.get(key))
    this.#entries.delete(key)
    this.#idle.delete(key)
    // The pool may be in the middle of reporting its last response.
    queueMicrotask(() => {
      pool.destroy()
      for (const socket of opening) socket.destroy()
    })
  }

  /** Waits for the requests that are under way. */
  async close() {
    await Promise.all(Array.from(this.#entries.values(), ({ pool }) => pool.close()))
  }
}

module.exports = { Pools }
