'use strict'

// The checks on a new connection, which the agents and the connector share. The verdicts are the core's.

const dns = require('node:dns')
const { isIP } = require('node:net')
const { refuse } = require('../check')
const { textFunction } = require('../core')

/** @import { LookupFunction } from 'node:net' */
/** @import { Code } from '../../index' */
/** @import { CompiledPolicy } from '../compiled-policy' */

/** @typedef {{ protocol: string, host: unknown, port: unknown, socketPath: unknown, lookup?: LookupFunction }} Target */
/** @typedef {{ host: string, port: number, lookup: LookupFunction, path: undefined, socket: undefined }} SocketOptions */

const checkTarget = textFunction('checkTarget')
const checkResolved = textFunction('checkResolved')

/** @type {(code: string) => Error} */
const refusalError = code =>
  Object.assign(new Error(refuse(/** @type {Code} */ (code)).message), { code: 'ERR_URL_REFUSED', reason: code })

/** @type {(thrown: any) => Error} Node would take `undefined` for success, and expects an error to have properties. */
const asError = thrown => (typeof thrown === 'object' && thrown !== null ? thrown : new Error('The lookup failed', { cause: thrown }))

/** @type {(policy: CompiledPolicy, target: Target) => SocketOptions} Throws for a target that is refused. */
function checkedTarget(policy, { protocol, host, port, socketPath, lookup = dns.lookup }) {
  if (socketPath) throw refusalError('NOT_PUBLIC')
  if (typeof host !== 'string') throw refusalError('INVALID_HOST')
  // A line feed separates the fields of the call.
  if (`${protocol}${port}`.includes('\n')) throw refusalError('INVALID_PORT')
  const [hostOrCode, effectivePort] = String(checkTarget(`${protocol}\n${port}\n${host}`, policy.handle)).split(' ')
  if (effectivePort === undefined) throw refusalError(hostOrCode)
  // Node skips `lookup` for an address, which has just been judged. It would prefer a `path` or a `socket` to the host,
  // even one from Object.prototype.
  return { host: hostOrCode, port: Number(effectivePort), lookup: checkedLookup(policy, lookup), path: undefined, socket: undefined }
}

/**
 * Gives options for `net.connect`, or the error that the connection must fail with. It never throws, as an agent may
 * call it from an event, where nobody could catch that.
 * @type {(policy: CompiledPolicy, target: Target) => { options: SocketOptions, error: undefined } | { error: Error }}
 */
function admit(policy, target) {
  try {
    return { options: checkedTarget(policy, target), error: undefined }
  } catch (error) {
    return { error: asError(error) }
  }
}

/** @type {(policy: CompiledPolicy, hostname: string, found: any) => dns.LookupAddress[]} Throws unless all pass. */
function checkedAddresses(policy, hostname, found) {
  // Some lookups ignore `all`, and give one address.
  const addresses = [found ?? []].flat().map(entry => String(typeof entry === 'string' ? entry : entry?.address))
  if (addresses.length === 0) throw Object.assign(new Error(`No address for ${hostname}`), { code: 'ENOTFOUND', hostname })
  return addresses.map(address => {
    const family = isIP(address)
    if (family === 0) throw refusalError('INVALID_HOST')
    const addressOrCode = checkResolved(address, policy.handle)
    if (addressOrCode !== address) throw refusalError(String(addressOrCode))
    return { address, family }
  })
}

/**
 * Node connects to what this answers, so the address that was checked is the one that is reached. It answers once and
 * later, whether `lookup` calls back, throws, rejects or does several of those.
 * @type {(policy: CompiledPolicy, lookup: LookupFunction) => LookupFunction}
 */
const checkedLookup = (policy, lookup) => (hostname, options, callback) => {
  /** @type {(...result: unknown[]) => void} Outside the promise, which would swallow what the callback throws. */
  const answer = (...result) => process.nextTick(callback, ...result)
  new Promise((resolve, reject) => {
    const returned = lookup(hostname, { ...options, all: true }, (error, found) => (error ? reject(error) : resolve(found)))
    Promise.resolve(returned).catch(reject)
  })
    .then(found => checkedAddresses(policy, hostname, found))
    .then(
      all => (options.all ? answer(null, all) : answer(null, all[0].address, all[0].family)),
      error => answer(asError(error))
    )
}

module.exports = { admit }
