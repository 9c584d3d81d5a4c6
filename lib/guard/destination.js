'use strict'

// `checkDestination`: the guard's verdict on a URL, with no request.

const { check } = require('../functions/check')
const { dns } = require('./builtins')
const { checkEndpoint, checkForProxy, checkRequest, checkWithoutConnecting } = require('./gate')
const { FOR_DESTINATION, splitOptions } = require('./options')
const { proxyFor } = require('./proxy')
const { waitForLookup } = require('./timeouts')

/** @import { DestinationResult } from '../../entries/guard' */
/** @import { AskedEndpoint } from './gate' */
/** @import { Settings } from './options' */

/** What `dns.lookup` and `dns.resolve` give for a name that has no address. */
const NOT_FOUND = ['ENOTFOUND', 'ENODATA']

/**
 * Looks the name up as a connection would.
 * @type {(settings: Settings, endpoint: AskedEndpoint) => Promise<string[]>}
 */
function checkName({ guard, nodeOptions: { family, hints, lookup } }, endpoint) {
  const isProxied = proxyFor(guard.proxies, checkEndpoint(guard.policy, endpoint)) !== undefined
  if (isProxied) return checkForProxy(guard, endpoint, family)
  const defaultHints = family || process.platform === 'win32' ? 0 : dns.ADDRCONFIG
  return checkWithoutConnecting({ ...guard, lookup }, endpoint, { family, hints: hints || defaultHints })
}

/** @type {(url: unknown, settings: Settings) => Promise<DestinationResult>} */
async function judge(url, settings) {
  const { guard } = settings
  const result = check(url, guard.policy)
  if (!result.ok) return result
  const { protocol, pathname } = new URL(result.href)
  const endpoint = { protocol, host: result.hostname, port: result.port }
  try {
    checkRequest(guard.policy, endpoint, pathname)
    return { ...result, addresses: await checkName(settings, endpoint) }
  } catch (error) {
    const { code, reason, message, address, entry } = /** @type {any} */ (error)
    if (NOT_FOUND.includes(code)) return { ok: false, code: 'HOST_NOT_FOUND', message: 'The host name was not found.' }
    if (code !== 'ERR_URL_REFUSED') throw error
    return { ok: false, code: reason, message, ...(address !== undefined && { address }), ...(entry && { entry }) }
  }
}

/** @type {typeof import('../../entries/guard').checkDestination} */
async function checkDestination(url, options) {
  const settings = splitOptions(options, FOR_DESTINATION)
  const { policy, timeout } = settings.guard
  const { signal } = settings.nodeOptions
  try {
    if (signal?.aborted) throw signal.reason
    return await waitForLookup(judge(url, settings), timeout, signal)
  } finally {
    policy.dispose()
  }
}

module.exports = { checkDestination }
