'use strict'

// The checks on an endpoint, on its addresses and on a path, which all the guards share. The verdicts are the core's.

const { calls } = require('../engine/calls')
const { dns, net } = require('./builtins')
const { lookUpAll } = require('./lookup')
const { markAsRefusal } = require('./refusal')

/** @import { LookupAddress, LookupOptions } from 'node:dns' */
/** @import { BlockList, LookupFunction } from 'node:net' */
/** @import { Code } from '../../index' */
/** @import { CompiledPolicy } from '../policy/compiled' */

/** @typedef {{ protocol: string, host: unknown, port: unknown }} AskedEndpoint In the client's own words. */
/** @typedef {{ protocol: string, host: string, port: number }} Endpoint Checked, and with no brackets or default. */
/** @typedef {AskedEndpoint & { socketPath: unknown, lookup?: LookupFunction, signal?: AbortSignal }} ConnectRequest */

/**
 * @typedef {object} SocketOptions
 * @property {string} host
 * @property {number} port
 * @property {LookupFunction} lookup
 * @property {undefined} path
 * @property {undefined} socket
 */

/**
 * @typedef {object} Guard
 * @property {CompiledPolicy} policy
 * @property {LookupFunction | false} [lookup] `false` leaves names to the proxy.
 * @property {BlockList} [blockList] Node's option, which only a socket would otherwise apply.
 * @property {number} timeout
 * @property {import('./proxy').Proxies} [proxies]
 */

/**
 * Whether some entry of the policy's lists has a path.
 * @type {(policy: CompiledPolicy) => boolean}
 */
const hasPaths = policy => calls.hasPaths(policy.handle)

/**
 * A request's own lookup counts only if the guard has none.
 * @type {(guard: Guard, lookup: LookupFunction | undefined) => Guard}
 */
const withLookup = (guard, lookup) => (lookup && guard.lookup === undefined ? { ...guard, lookup } : guard)

/** @type {(endpoint: { host: string, port: number }) => string} */
const authorityOf = ({ host, port }) => (net.isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`)

/**
 * The error's message may be shown to a stranger, so only its properties name the host.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, reason: Code, address?: string, target?: string) => Error}
 */
function refusalError(policy, endpoint, reason, address, target) {
  const { protocol, host, port } = endpoint
  const hostname = typeof host === 'string' && net.isIP(host) === 6 ? `[${host}]` : host
  const defaultPort = protocol === 'https:' ? 443 : 80
  const entry =
    reason === 'HOST_BLOCKED' && calls.blockingEntry(toEndpoint(policy, endpoint), target ?? '', address, policy.handle)
  return Object.assign(
    markAsRefusal(new Error(calls.refusalMessage(reason, policy.handle))),
    { code: 'ERR_URL_REFUSED', reason, hostname, port: Number(port || defaultPort) },
    address !== undefined && { address },
    entry && { entry }
  )
}

/** @type {(policy: CompiledPolicy, asked: AskedEndpoint) => import('../engine/generated').Endpoint} */
function toEndpoint(policy, asked) {
  const { protocol, host, port } = asked
  if (typeof host !== 'string') throw refusalError(policy, asked, 'INVALID_HOST')
  return { protocol: `${protocol}`, host, port: `${port}` }
}

/**
 * Gives the endpoint in canonical form. Throws for one that is refused.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint) => Endpoint}
 */
function checkEndpoint(policy, endpoint) {
  const { refusal, host, port } = calls.checkEndpoint(toEndpoint(policy, endpoint), policy.handle)
  if (refusal) throw refusalError(policy, endpoint, refusal)
  return { protocol: endpoint.protocol, host, port }
}

/**
 * Throws for a request that is refused, by its endpoint or by its path.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, path: string) => void}
 */
function checkRequest(policy, endpoint, path) {
  const refusal = calls.checkRequest(toEndpoint(policy, endpoint), path, policy.handle)
  if (refusal) throw refusalError(policy, endpoint, refusal, undefined, path)
}

/**
 * Throws if the host lists refuse the host of `named`, which comes from a `Host` header.
 * @type {(policy: CompiledPolicy, named: AskedEndpoint, path: string) => void}
 */
function checkHostHeader(policy, named, path) {
  const refusal = calls.checkHostHeader(toEndpoint(policy, named), path, policy.handle)
  if (refusal) throw refusalError(policy, named, refusal, undefined, path)
}

/** @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, path: string) => boolean} */
const isTrusted = (policy, endpoint, path) => calls.trustsRequest(toEndpoint(policy, endpoint), path, policy.handle)

/**
 * Throws unless all the addresses that a lookup found for the endpoint pass.
 * @type {(policy: CompiledPolicy, endpoint: AskedEndpoint, addresses: string[]) => LookupAddress[]}
 */
function checkAddresses(policy, endpoint, addresses) {
  return addresses.map(address => {
    const family = net.isIP(address)
    if (family === 0) throw refusalError(policy, endpoint, 'INVALID_HOST', address)
    const refusal = calls.checkResolved(toEndpoint(policy, endpoint), address, policy.handle)
    if (refusal) throw refusalError(policy, endpoint, refusal, address)
    return { address, family }
  })
}

/**
 * Checks an endpoint and its addresses with no connection, and gives the addresses.
 * @type {(guard: Guard, endpoint: AskedEndpoint, options?: LookupOptions) => Promise<string[]>}
 */
async function checkWithoutConnecting({ policy, lookup = dns.lookup, blockList }, endpoint, options = {}) {
  const { host } = checkEndpoint(policy, endpoint)
  let addresses = [host]
  if (!net.isIP(host)) {
    addresses = lookup === false ? [] : await lookUpAll(lookup, host, options)
  }
  for (const { address, family } of checkAddresses(policy, endpoint, addresses)) {
    const isBlocked = blockList?.check(address, family === 6 ? 'ipv6' : 'ipv4')
    if (isBlocked) throw refusalError(policy, endpoint, 'HOST_BLOCKED', address)
  }
  return addresses
}

/**
 * A proxy may reach addresses that this machine cannot, and one that resolves may pick either family.
 * @type {(guard: Guard, endpoint: AskedEndpoint, family?: LookupOptions['family']) => Promise<string[]>}
 */
const checkForProxy = (guard, endpoint, family) =>
  checkWithoutConnecting(guard, endpoint, guard.proxies?.resolves || !family ? {} : { family })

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
    .then(addresses => checkAddresses(policy, endpoint, addresses))
    .then(all => (options.all ? answer(null, all) : answer(null, all[0].address, all[0].family)), answer)
}

/**
 * As a socket gives when its signal is aborted.
 * @type {(signal: AbortSignal) => Error}
 */
const abortError = ({ reason }) =>
  Object.assign(new Error('The operation was aborted', { cause: reason }), { name: 'AbortError', code: 'ABORT_ERR' })

/**
 * Gives options for `net.connect`, or the error that the connection must fail with.
 * @param {CompiledPolicy} policy
 * @param {ConnectRequest} target
 * @returns {{ endpoint: Endpoint, options: SocketOptions, error: undefined } | { error: Error }}
 */
function admit(policy, target) {
  try {
    if (target.socketPath) throw refusalError(policy, target, 'NOT_PUBLIC')
    const endpoint = checkEndpoint(policy, target)
    const { host, port } = endpoint
    // Node crashes if a TLS socket is given a signal that is already aborted.
    if (target.signal?.aborted) throw abortError(target.signal)
    const options = {
      host,
      port,
      // Node does not call this if the host is an address, but then that address has just been judged.
      lookup: checkedLookup(policy, { ...target, port }, target.lookup ?? dns.lookup),
      // Node would connect to either of these in place of the host, even if it came from Object.prototype.
      path: undefined,
      socket: undefined
    }
    return { endpoint, options, error: undefined }
  } catch (error) {
    return { error: /** @type {Error} */ (error) }
  }
}

/**
 * A socket that fails as it would after a failed lookup. An error passed to an agent's callback instead would leave an
 * entry in its pool for ever.
 * @param {Error} error
 */
function failingSocket(error) {
  const socket = new net.Socket()
  process.nextTick(() => socket.destroy(error))
  return socket
}

module.exports = {
  admit,
  authorityOf,
  checkEndpoint,
  checkForProxy,
  checkHostHeader,
  checkRequest,
  checkWithoutConnecting,
  failingSocket,
  hasPaths,
  isTrusted,
  refusalError,
  withLookup
}
