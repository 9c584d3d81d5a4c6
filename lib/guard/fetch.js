'use strict'

// `createFetch`: the runtime's own `fetch`, always with a guarded dispatcher. undici's `fetch` would not do, as it does
// not know the runtime's `Request` and `FormData`.

const { invalid } = require('../policy/read-options')
const { buildDispatcher, connectorOptions } = require('./dispatcher')
const { hasPaths } = require('./gate')
const { loadUndici } = require('./load-undici')
const { hideValue } = require('./node-errors')
const { AGENT_OPTIONS, FETCH_IGNORES, checkTimeout, splitOptions, warnUnused } = require('./options')
const { buildProxiedDispatcher } = require('./proxied-dispatcher')
const { warnIfNodeUsesProxy } = require('./proxy')
const { runtimeFetch, standsFor } = require('./runtime-fetch')

/** @import { Settings } from './options' */

/** The members of `RequestInit`. */
const INIT_NAMES = `body cache credentials duplex headers integrity keepalive method mode priority redirect referrer
  referrerPolicy signal window`.split(/\s+/)

/**
 * undici would check its options only at the first request. Neither of these objects connects before then.
 * @type {(undici: any, settings: Settings) => void}
 */
function checkAgentOptions({ Client, Pool }, { agentOptions, nodeOptions: { allowH2 } }) {
  try {
    for (const Dispatcher of [Pool, Client]) new Dispatcher('http://localhost', { ...agentOptions, allowH2 }).destroy()
  } catch (error) {
    throw invalid(`undici refused an option: ${/** @type {Error} */ (error).message}`)
  }
}

/** @type {(undici: any, settings: Settings) => any} */
function createGuardedAgent(undici, settings) {
  if (settings.proxies) return buildProxiedDispatcher(undici, settings, settings.proxies)
  if (hasPaths(settings.guard.policy)) return buildDispatcher(undici.Agent, settings)
  // The connector judges all but the path, and screening each request as well would cost a tenth of the throughput.
  return new undici.Agent(connectorOptions(settings))
}

/**
 * A copy of the second argument of `fetch`, to which a dispatcher can be added.
 * @type {(input: any, init: any) => RequestInit}
 */
function copyInit(input, init) {
  if (init === undefined || init === null) {
    // `fetch` drops the referrer of a `Request` as soon as it is given any option.
    return input instanceof Request ? { referrer: input.referrer, referrerPolicy: input.referrerPolicy } : {}
  }
  if (typeof init !== 'object') throw invalid('The options of fetch must be an object')
  if (init.dispatcher) throw invalid('A guarded fetch takes no dispatcher, as that would replace the guard')
  const copy = { ...init }
  // In `fetch(url, request)` the options are getters of a class, which a spread leaves out.
  for (const name of INIT_NAMES) {
    if (!Object.hasOwn(copy, name) && init[name] !== undefined) copy[name] = init[name]
  }
  return copy
}

/** @type {typeof import('../../entries/fetch').createFetch} */
function createFetch(options) {
  const settings = splitOptions(options, { unused: FETCH_IGNORES, agentNames: AGENT_OPTIONS, takesProxy: true })
  checkTimeout(settings)
  const send = runtimeFetch()
  const { undici, adapt } = loadUndici()
  checkAgentOptions(undici, settings)
  if (adapt && (settings.nodeOptions.allowH2 || settings.nodeOptions.preferH2)) {
    warnUnused('allowH2', "With this Node's fetch, undici 8 speaks only HTTP/1. undici 7 can use HTTP/2.")
  }
  if (!settings.statesProxy) warnIfNodeUsesProxy()
  const agent = createGuardedAgent(undici, settings)
  const dispatcher = adapt?.(agent) ?? agent

  /** @type {Set<Promise<Response>>} The calls that have no response yet, and so may still follow a redirect. */
  const underWay = new Set()
  /** @type {Promise<void> | undefined} */
  let closing

  /** @type {typeof globalThis.fetch} */
  const fetch = async (input, init) => {
    if (closing) throw new TypeError('This fetch has been closed')
    const response = send(input, Object.assign(copyInit(input, init), { dispatcher }))
    underWay.add(response)
    try {
      return await response
    } catch (error) {
      hideValue(/** @type {Error} */ (error)?.cause)
      throw error
    } finally {
      underWay.delete(response)
    }
  }

  async function close() {
    closing ??= Promise.allSettled(underWay).then(() => agent.close())
    await closing
  }

  standsFor(fetch, send)
  return Object.assign(fetch, { close })
}

module.exports = { createFetch }
