'use strict'

// The checks on a new connection and on a request, which all the guards share. The verdicts are the core's.

const dns = require('node:dns')
const { Socket, isIP } = require('node:net')
const { textFunction } = require('../engine/core')

/** @import { LookupFunction } from 'node:net' */
/** @import { CompiledPolicy } from '../policy/compiled' */

/** @typedef {{ protocol: string, host: unknown, port: unknown }} Endpoint Where a client asks to connect. */
/** @typedef {Endpoint & { socketPath: unknown, lookup?: LookupFunction }} ConnectRequest */
/** @typedef {{ host: string, port: number, lookup: LookupFunction, path: undefined, socket: undefined }} SocketOptions */

const [checkEndpoint, checkResolved, checkTarget] = ['checkEndpoint', 'checkResolved', 'checkRequest'].map(textFunction)
const [refusalMessage, listsPaths] = ['refusalMessage', 'hasPaths'].map(textFunction)

/** @type {(policy: CompiledPolicy) => boolean} Whether some entry of its lists has a path. */
const hasPaths = policy => listsPaths('', policy.handle) === 'true'

/** @type {(policy: CompiledPolicy, endpoint: Endpoint, reason: string, address?: string) => Error} The message may be shown to a stranger, so it names no host. */
function refusalError(policy, { protocol, host, port }, reason, address) {
  const hostname = typeof host === 'string' && isIP(host) === 6 ? `[${host}]` : host
  const where = {
    hostname,
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
    ...(address === undefined ? {} : { address })
  }
  return Object.assign(new Error(refusalMessage(reason, policy.handle)), { code: 'ERR_URL_REFUSED', reason }, where)
}

/** @type {(thrown: any) => Error} Node would take `undefined` for success, and expects an error to have properties. */
const asError = thrown =>
  typeof thrown === 'object' && thrown !== null ? thrown : new Error('The lookup failed', { cause: thrown })

/** @type {(policy: CompiledPolicy, endpoint: Endpoint) => string} The fields of a call, which line feeds separate. */
function asFields(policy, endpoint) {
  const { protocol, host, port } = endpoint
  if (typeof host !== 'string' || host.includes('\n')) throw refusalError(policy, endpoint, 'INVALID_HOST')
  const start = `${protocol}\n${port}`
  if (start.split('\n').length > 2) throw refusalError(policy, endpoint, 'INVALID_PORT')
  return `${start}\n${host}`
}

/** @type {(policy: CompiledPolicy, target: ConnectRequest) => SocketOptions} Throws for a target that is refused. */
function checkedTarget(policy, target) {
  const { protocol, socketPath, lookup = dns.lookup } = target
  if (socketPath) throw refusalError(policy, target, 'NOT_PUBLIC')
  const [host, port] = String(checkEndpoint(asFields(policy, target), policy.handle)).split(' ')
  if (port === undefined) throw refusalError(policy, target, host)
  // Node skips `lookup` for an address, which has just been judged. It would prefer a `path` or a `socket` to the host,
  // even one from Object.prototype.
  const endpoint = { protocol, host: target.host, port }
  return {
    host,
    port: Number(port),
    lookup: checkedLookup(policy, endpoint, lookup),
    path: undefined,
    socket: undefined
  }
}

/**
 * Gives options for `net.connect`, or the error that the connection must fail with. It never throws, as an agent may
 * call it from an event, where nobody could catch that.
 * @type {(policy: CompiledPolicy, target: ConnectRequest) => { options: SocketOptions, error: undefined } | { error: Error }}
 */
function admit(policy, target) {
  try {
    return { options: checkedTarget(policy, target), error: undefined }
  } catch (error) {
    return { error: asError(error) }
  }
}

/** @type {(policy: CompiledPolicy, endpoint: Endpoint, path: unknown) => Error | undefined} The error that a request must fail with, if any. */
function checkRequest(policy, endpoint, path) {
  try {
    const verdict = String(checkTarget(`${asFields(policy, endpoint)}\n${path}`, policy.handle))
    return verdict === 'ok' ? undefined : refusalError(policy, endpoint, verdict)
  } catch (error) {
    return asError(error)
  }
}

/** @type {(policy: CompiledPolicy, endpoint: Endpoint, hostname: string, found: any) => dns.LookupAddress[]} Throws unless all pass. */
function checkedAddresses(policy, endpoint, hostname, found) {
  // Some lookups ignore `all`, and give one address.
  const addresses = [found ?? []].flat().map(entry => String(typeof entry === 'string' ? entry : entry?.address))
  if (addresses.length === 0)
    throw Object.assign(new Error(`No address for ${hostname}`), { code: 'ENOTFOUND', hostname })
  return addresses.map(address => {
    const family = isIP(address)
    const verdict =
      family === 0 ? 'INVALID_HOST' : String(checkResolved(`${asFields(policy, endpoint)}\n${address}`, policy.handle))
    if (verdict !== 'ok') throw refusalError(policy, endpoint, verdict, address)
    return { address, family }
  })
}

/** @type {(value: any) => boolean} An async function that will call back may give anything meanwhile. */
const isAnswer = value => typeof value === 'string' || Array.isArray(value) || typeof value?.address === 'string'

/**
 * Node connects to what this answers, so the address that was checked is the one that is reached. It answers once and
 * later, whether `lookup` calls back, throws, gives a promise or does several of those.
 * @type {(policy: CompiledPolicy, endpoint: Endpoint, lookup: LookupFunction) => LookupFunction}
 */
const checkedLookup = (policy, endpoint, lookup) => (hostname, options, callback) => {
  /** @type {(...result: unknown[]) => void} Outside the promise, which would swallow what the callback throws. */
  const answer = (...result) => process.nextTick(callback, ...result)
  new Promise((resolve, reject) => {
    /** @type {any} */
    const returned = lookup(hostname, { ...options, all: true }, (error, found) =>
      error ? reject(error) : resolve(found)
    )
    const takesNoCallback = lookup.length === 1 || lookup.length === 2
    if (typeof returned?.then === 'function')
      returned.then((/** @type {unknown} */ found) => (isAnswer(found) || takesNoCallback) && resolve(found), reject)
  })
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
