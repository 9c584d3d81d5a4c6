'use strict'

// `checkDestination`: the guard's verdict on a URL, with no request.

const { check } = require('../functions/check')
const { badOption } = require('../policy/read-options')
const { dns } = require('./builtins')
const { checkRequest, checkWithoutConnecting } = require('./gate')
const { AGENT_OPTIONS, splitOptions } = require('./options')
const { lookupTimeoutError, startTimer } = require('./timeouts')

/** @import { LookupOptions } from 'node:dns' */
/** @import { DestinationResult } from '../../entries/guard' */
/** @import { Settings } from './options' */

/** What `dns.lookup` and `dns.resolve` give for a name that has no address. */
const NOT_FOUND = ['ENOTFOUND', 'ENODATA']

/**
 * What a socket would ask its lookup for. A proxy may use any address, also one that this machine cannot.
 * @type {(settings: Settings) => LookupOptions}
 */
function lookupOptions({ proxies, nodeOptions: { family, hints } }) {
  if (proxies) return {}
  const defaultHints = family || process.platform === 'win32' ? 0 : dns.ADDRCONFIG
  return { family, hints: hints || defaultHints }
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
    return { ...result, addresses: await checkWithoutConnecting(guard, endpoint, lookupOptions(settings)) }
  } catch (error) {
    const { code, reason, message, address, entry } = /** @type {any} */ (error)
    if (NOT_FOUND.includes(code)) return { ok: false, code: 'HOST_NOT_FOUND', message: 'The host name was not found.' }
    if (code !== 'ERR_URL_REFUSED') throw error
    return { ok: false, code: reason, message, ...(address !== undefined && { address }), ...(entry && { entry }) }
  }
}

/**
 * A lookup cannot be cancelled, so this only stops waiting for it.
 * @type {(result: Promise<DestinationResult>, timeout: number, signal?: AbortSignal) => Promise<DestinationResult>}
 */
async function untilCancelled(result, timeout, signal) {
  /** @type {(reason: unknown) => void} */
  let cancel
  /** @type {Promise<never>} */
  const cancelled = new Promise((_, reject) => (cancel = reject))
  const onAbort = () => cancel(signal?.reason)
  const timer = startTimer(timeout, () => cancel(lookupTimeoutError(timeout)))
  signal?.addEventListener('abort', onAbort)
  try {
    return await Promise.race([result, cancelled])
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', onAbort)
  }
}

/** @type {typeof import('../../entries/guard').checkDestination} */
async function checkDestination(url, options) {
  // It takes the options of any guard, so that one object can serve both.
  const settings = splitOptions(options, { agentNames: AGENT_OPTIONS, takesProxy: true })
  const { policy, timeout } = settings.guard
  const { signal } = settings.nodeOptions
  try {
    if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
      throw badOption('signal', 'an AbortSignal', signal)
    }
    if (signal?.aborted) throw signal.reason
    return await untilCancelled(judge(url, settings), timeout, signal)
  } finally {
    policy.dispose()
  }
}

module.exports = { checkDestination }
