'use strict'

// To reach an https URL through a proxy, axios does not call the agent that it was given. It opens a socket to the
// proxy with a copy of that agent's options, and writes `CONNECT example.com:443` to it. So the options are the only
// place for a check.

const { screenTarget } = require('./requests')

/** @import { Agent } from 'node:https' */
/** @import { Socket } from 'node:net' */
/** @import { Guard } from './gate' */

/**
 * A stream takes the option `write` in place of its `_write`. A TLS socket ignores that option, so this neither slows
 * the agent's own sockets nor covers a proxy whose URL is https.
 * @type {(agent: Agent, guard: Guard) => void}
 */
function screenCopiedTunnels(agent, guard) {
  /** @type {(this: Socket, ...args: Parameters<Socket['_write']>) => void} */
  function screenFirstWrite(chunk, encoding, done) {
    const { _write: write } = Object.getPrototypeOf(this)
    Object.assign(this, { _write: write })
    const [method, path] = String(chunk).split(' ', 2)
    const screening = method === 'CONNECT' ? screenTarget(guard, { method, path }) : undefined
    Promise.resolve(screening).then(error => (error ? done(error) : write.call(this, chunk, encoding, done)))
  }
  Object.assign(agent.options, { write: screenFirstWrite })
}

module.exports = { screenCopiedTunnels }
