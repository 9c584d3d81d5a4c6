'use strict'

// To reach an https URL through a proxy of its own, axios does not call the agent. It opens the tunnel itself, and
// promises only to apply the agent's TLS options. So the options that the agent shows make each handshake fail, unless
// the guard has screened the tunnel under it. So a request fails if the proxy's own URL is https.

const { tls } = require('./builtins')
const { screenTarget, targetOf } = require('./requests')
const { readHead } = require('./written-head')

/** @import { Socket } from 'node:net' */
/** @import { PeerCertificate } from 'node:tls' */
/** @import { Guard } from './gate' */

const UNSCREENED =
  'The guard cannot check where this proxy leads. Set proxy: false in axios, and give createAgents the option proxy.'

/** @type {(guard: Guard, checkIdentity: typeof tls.checkServerIdentity) => object} */
function screeningOptions(guard, checkIdentity) {
  /** @type {WeakSet<Socket>} */
  const screened = new WeakSet()

  /** @type {(socket: Socket, chunk: unknown) => Promise<void>} */
  async function screen(socket, chunk) {
    const head = readHead(String(chunk))
    const target = head && targetOf(head)
    if (target === undefined) throw new Error(UNSCREENED)
    await screenTarget(guard, target)
    screened.add(socket)
  }

  return {
    /**
     * A plain socket takes this option in place of its `_write`, and so shows the guard its `CONNECT`.
     * @type {(this: Socket, ...args: Parameters<Socket['_write']>) => void}
     */
    write(chunk, encoding, done) {
      const { _write: write } = Object.getPrototypeOf(this)
      Object.assign(this, { _write: write })
      screen(this, chunk).then(() => write.call(this, chunk, encoding, done), done)
    },
    /**
     * Node calls this on the options of the handshake, where `socket` is the tunnel.
     * @type {(this: { socket: Socket } | undefined, host: string, certificate: PeerCertificate) => Error | undefined}
     */
    checkServerIdentity(host, certificate) {
      return this && screened.has(this.socket) ? checkIdentity(host, certificate) : new Error(UNSCREENED)
    },
    rejectUnauthorized: true
  }
}

/** @type {(agent: any, guard: Guard) => void} */
function screenCopiedTunnels(agent, guard) {
  const own = agent.options
  const screening = screeningOptions(guard, own.checkServerIdentity ?? tls.checkServerIdentity)
  const shown = Object.assign(Object.create(null), own, screening)
  agent.options = shown
  // Node makes the agent's own sockets in these two.
  for (const name of ['addRequest', 'createSocket']) {
    const method = agent[name].bind(agent)
    agent[name] = (/** @type {unknown[]} */ ...args) => {
      const before = agent.options
      // A program may set an option such as `ca` later.
      for (const key of Object.keys(shown)) if (shown[key] !== Reflect.get(screening, key)) own[key] = shown[key]
      agent.options = own
      try {
        return method(...args)
      } finally {
        agent.options = before
      }
    }
  }
}

module.exports = { screenCopiedTunnels }
