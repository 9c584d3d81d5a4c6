'use strict'

// `createFetch`: the runtime's own `fetch`, always with a guarded dispatcher. undici's `fetch` would not do, as it does
// not know the runtime's `Request` and `FormData`.

const { invalid } = require('../policy/read-options')
const { FOR_FETCH, buildDispatcher, connectorOptions } = require('./dispatcher')
const { sendThrough } = require('./fetch-arguments')
const { hasPaths } = require('./gate')
const { loadUndici } = require('./load-undici')
const { hideValue } = require('./node-errors')
const { AGENT_OPTIONS, NOT_FOR_FETCH, splitOptions } = require('./options')
const { buildProxiedDispatcher } = require('./proxied-dispatcher')
const { warnIfNodeUsesProxy } = require('./proxy')
const { runtimeFetch, standsFor } = require('./runtime-fetch')
const { warnOnce } = require('./warn-once')

/** @import { Settings } from './options' */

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
  if (hasPaths(settings.guard.policy)) return buildDispatcher(undici.Agent, settings, FOR_FETCH)
  // The connector judges all but the path, and screening each request as well would cost a tenth of the throughput.
  return new undici.Agent(connectorOptions(settings))
}

/** @type {typeof import('../../entries/fetch').createFetch} */
function createFetch(options) {
  const settings = splitOptions(options, { unused: NOT_FOR_FETCH, agentNames: AGENT_OPTIONS, takesProxy: true })
  const send = runtimeFetch()
  const { undici, adapt } = loadUndici()
  checkAgentOptions(undici, settings)
  if (adapt && (settings.nodeOptions.allowH2 || settings.nodeOptions.preferH2)) {
    warnOnce(
      'IS_URL_HTTP_UNUSED_OPTION',
      "The guard does not take the option allowH2 here. With this Node's fetch, " +
        'undici 8 speaks only HTTP/1. undici 7 can use HTTP/2.'
    )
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
    const response = sendThrough(send, dispatcher, input, init)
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
