'use strict'

// The checks on a new connection and on a request, which all the guards share. The verdicts are the core's.

const dns = require('node:dns')
const { Socket, isIP } = require('node:net')
const calls = require('../engine/calls')

/** @import { LookupFunction } from 'node:net' */
/** @import { Code } from '../../index' */
/** @import { CompiledPolicy } from '../policy/compiled' */

/** @typedef {{ protocol: string, host: unknown, port: unknown }} AskedEndpoint In the client's own words. */
/** @typedef {AskedEndpoint & { socketPath: unknown, lookup?: LookupFunction }} ConnectRequest */

/**
 * @typedef {object} SocketOptions
 * @property {string} host
 * @property {number} port
 * @property {LookupFunction} lookup
 * @property {undefined} path
 * @property {undefined} socket
 */

/**
 * Whether some entry of the policy's lists has a path.
 * @type {(policy: CompiledPolicy) => boolean}
 */
const hasPaths = policy => calls.hasPaths(policy.handle)

/**
 * The error's message may be shown to a stranger, so only its properties name the host.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, reason: Code, address?: string) => Error}
 */
function refusalError(policy, { protocol, host, port }, reason, address) {
  const hostname = typeof host === 'string' && isIP(host) === 6 ? `[${host}]` : host
  const defaultPort = protocol === 'https:' ? 443 : 80
  const details = { code: 'ERR_URL_REFUSED', reason, hostname, port: Number(port || defaultPort) }
  const error = Object.assign(new Error(calls.refusalMessage(reason, policy.handle)), details)
  return address === undefined ? error : Object.assign(error, { address })
}

/**
 * A lookup may throw anything. Node would take `undefined` for success, and expects an error to have properties.
 * @type {(thrown: any) => Error}
 */
function asError(thrown) {
  if (typeof thrown === 'object' && thrown !== null) return thrown
  return new Error('The lookup failed', { cause: thrown })
}

/**
 * The endpoint as the core takes it. A line feed cannot be passed to the core, and is in no host or port.
 * @type {(policy: CompiledPolicy, asked: AskedEndpoint) => import('../engine/calls').Endpoint}
 */
function toEndpoint(policy, asked) {
  const { host } = asked
  if (typeof host !== 'string' || host.includes('\n')) throw refusalError(policy, asked, 'INVALID_HOST')
  const protocol = `${asked.protocol}`
  const port = `${asked.port}`
  if (protocol.includes('\n') || port.includes('\n')) throw refusalError(policy, asked, 'INVALID_PORT')
  return { protocol, host, port }
}

/**
 * Throws for a target that is refused.
 * @type {(policy: CompiledPolicy, target: ConnectRequest) => SocketOptions}
 */
function checkedTarget(policy, target) {
  const { protocol, socketPath, lookup = dns.lookup } = target
  if (socketPath) throw refusalError(policy, target, 'NOT_PUBLIC')
  const verdict = calls.checkEndpoint(toEndpoint(policy, target), policy.handle)
  if (!verdict.ok) throw refusalError(policy, target, verdict.code)
  return {
    host: verdict.host,
    port: verdict.port,
    // Node does not call this if the host is an address, but then that address has just been judged.
    lookup: checkedLookup(policy, { protocol, host: target.host, port: String(verdict.port) }, lookup),
    // Node would connect to either of these in place of the host, even if it came from Object.prototype.
    path: undefined,
    socket: undefined
  }
}

/**
 * Gives options for `net.connect`, or the error that the connection must fail with. It never throws, as an agent may
 * call it from an event, where nobody could catch that.
 * @param {CompiledPolicy} policy
 * @param {ConnectRequest} target
 * @returns {{ options: SocketOptions, error: undefined } | { error: Error }}
 */
function admit(policy, target) {
  try {
    return { options: checkedTarget(policy, target), error: undefined }
  } catch (error) {
    return { error: asError(error) }
  }
}

/**
 * Gives the error that a request must fail with, if any.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, path: unknown) => Error | undefined}
 */
function checkRequest(policy, endpoint, path) {
  try {
    const verdict = calls.checkRequest(toEndpoint(policy, endpoint), `${path}`, policy.handle)
    return verdict.ok ? undefined : refusalError(policy, endpoint, verdict.code)
  } catch (error) {
    return asError(error)
  }
}

/**
 * Throws unless the lookup found some address, and all that it found pass.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, hostname: string, found: any) => dns.LookupAddress[]}
 */
function checkedAddresses(policy, endpoint, hostname, found) {
  // Some lookups ignore `all`, and give one address.
  const entries = [found ?? []].flat()
  const addresses = entries.map(entry => String(typeof entry === 'string' ? entry : entry?.address))
  if (addresses.length === 0) {
    throw Object.assign(new Error(`No address for ${hostname}`), { code: 'ENOTFOUND', hostname })
  }
  return addresses.map(address => {
    const family = isIP(address)
    if (family === 0) throw refusalError(policy, endpoint, 'INVALID_HOST', address)
    const verdict = calls.checkResolved(toEndpoint(policy, endpoint), address, policy.handle)
    if (!verdict.ok) throw refusalError(policy, endpoint, verdict.code, address)
    return { address, family }
  })
}

/** @type {(value: any) => boolean} */
const looksLikeAddresses = value =>
  typeof value === 'string' || Array.isArray(value) || typeof value?.address === 'string'

/**
 * Gives the first answer of `lookup`, whether that calls back, throws, gives a promise or does several of those.
 * @type {(lookup: LookupFunction, hostname: string, options: dns.LookupOptions) => Promise<unknown>}
 */
function lookUpAll(lookup, hostname, options) {
  return new Promise((resolve, reject) => {
    /** @type {any} */
    const returned = lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) reject(error)
      else resolve(found)
    })
    const takesNoCallback = lookup.length === 1 || lookup.length === 2
    if (typeof returned?.then !== 'function') return
    returned.then((/** @type {unknown} */ found) => {
      // An async function that will call back later may resolve to anything meanwhile, and that is not its answer.
      if (takesNoCallback || looksLikeAddresses(found)) resolve(found)
    }, reject)
  })
}

/**
 * Node connects to what this answers, so the address that was checked is the one that is reached.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, lookup: LookupFunction) => LookupFunction}
 */
const checkedLookup = (policy, endpoint, lookup) => (hostname, options, callback) => {
  /**
   * Calls back outside the promise, which would swallow what the callback throws.
   * @type {(...result: unknown[]) => void}
   */
  const answer = (...result) => process.nextTick(callback, ...result)
  lookUpAll(lookup, hostname, options)
    .then(found => checkedAddresses(policy, endpoint, hostname, found))
    .then(
      all => (options.all ? answer(null, all) : answer(null, all[0].address, all[0].family)),
      error => answer(asError(error))
    )
}

/**
 * A socket that fails as it would after a failed lookup. An error passed to an agent's callback instead would leave an
 * entry in its pool for ever.
 * @param {Error} error
 */
function failingSocket(error) {
  const socket = new Socket()
  process.nextTick(() => socket.destroy(error))
  return socket
}

module.exports = { admit, checkRequest, failingSocket, hasPaths }
