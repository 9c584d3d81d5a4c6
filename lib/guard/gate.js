'use strict'

// The checks on a new connection, which the agents and the connector share.

const dns = require('node:dns')
const { isIP } = require('node:net')
const { createPolicy, refuse } = require('../policy')

/** @import { LookupFunction } from 'node:net' */
/** @import { PolicyOptions, Refused } from '../../index' */

/** @typedef {{ host: string, port: number, lookup: LookupFunction }} Admitted Options for `net.connect`. */
/** @typedef {{ protocol: string, host: unknown, port: unknown, socketPath: unknown, lookup?: LookupFunction }} Target */

// In a URL these would end the host or the port, or be dropped from it, so that some other host was checked.
const OUTSIDE_AUTHORITY = /[^!-\uffff]|[/\\?#@]/

/** @type {(refused: Refused) => Error} */
const refusalError = ({ code, message }) => Object.assign(new Error(message), { code: 'ERR_URL_REFUSED', reason: code })

/** @type {(host: string) => string} */
const bracketed = host => (host.includes(':') && !host.startsWith('[') ? `[${host}]` : host)

/**
 * @param {PolicyOptions} options
 * @returns {(target: Target) => Admitted | Error}
 */
function createGate(options) {
  const policy = createPolicy(options)
  // `allowHosts` names the hosts that may be asked for, not the addresses behind them.
  const { network, allowAddresses, blockHosts } = options
  const addressPolicy = createPolicy({ network, allowAddresses, blockHosts })

  /** @type {(address: string) => Error | undefined} */
  function checkAddress(address) {
    if (!isIP(address)) return refusalError(refuse('INVALID_HOST'))
    const result = addressPolicy.check(`http://${bracketed(address.split('%')[0])}`)
    return result.ok ? undefined : refusalError(result)
  }

  return ({ protocol, host, port, socketPath, lookup = dns.lookup }) => {
    if (socketPath) return refusalError(refuse('NOT_PUBLIC'))
    if (typeof host !== 'string' || OUTSIDE_AUTHORITY.test(host)) return refusalError(refuse('INVALID_HOST'))
    if (!/^\d*$/.test(String(port))) return refusalError(refuse('INVALID_PORT'))
    const result = policy.check(`${protocol}//${bracketed(host)}:${port}`)
    if (!result.ok) return refusalError(result)
    // Node skips `lookup` for an address, which the policy has just judged.
    const hostname = result.kind === 'ipv6' ? result.hostname.slice(1, -1) : result.hostname
    return { host: hostname, port: result.port, lookup: checkedLookup(lookup, checkAddress) }
  }
}

/**
 * Node connects to what this answers, so the address that was checked is the one that is reached.
 * @param {LookupFunction} lookup
 * @param {(address: string) => Error | undefined} checkAddress
 * @returns {LookupFunction}
 */
const checkedLookup = (lookup, checkAddress) => (hostname, options, callback) => {
  /** @type {(...result: unknown[]) => void} */
  const answer = (...result) => process.nextTick(callback, ...result)
  /** @type {Parameters<LookupFunction>[2]} */
  const onFound = (error, found) => {
    if (error) return answer(error)
    // Some lookups ignore `all`, and give one address.
    const addresses = [found ?? []].flat().map(entry => String(typeof entry === 'string' ? entry : entry?.address))
    if (addresses.length === 0) {
      return answer(Object.assign(new Error(`No address for ${hostname}`), { code: 'ENOTFOUND', hostname }))
    }
    const refusal = addresses.map(checkAddress).find(Boolean)
    if (refusal) return answer(refusal)
    const all = addresses.map(address => ({ address, family: isIP(address) }))
    return options.all ? answer(null, all) : answer(null, all[0].address, all[0].family)
  }
  try {
    lookup(hostname, { ...options, all: true }, onFound)
  } catch (error) {
    answer(error)
  }
}

module.exports = { createGate }
