'use strict'

// An undici `Agent` with the connector inside. It also screens each request, because one that reuses a pooled socket
// or goes through a proxy never reaches the connector.

const { buildConnector } = require('./connector')
const { AGENT_OPTIONS, NOT_FOR_CONNECTOR, splitOptions } = require('./options')
const { warnIfNodeUsesProxy } = require('./proxy')
const { screenRequest } = require('./requests')

/** @import { Settings } from './options' */
/** @import { Screening } from './requests' */

/** @typedef {{ origin?: unknown, method?: string, path?: unknown }} Asked A request, as undici dispatches it. */
/** @typedef {(request: Asked, handler: any) => boolean} Dispatch */

/**
 * True of `ProxyAgent`, `EnvHttpProxyAgent` and their subclasses. A minifier renames classes, so this goes by the
 * symbols under which they keep their state, such as `Symbol(http proxy agent)`.
 * @type {(agent: object) => boolean}
 */
const usesProxy = agent => Object.getOwnPropertySymbols(agent).some(symbol => /proxy/i.test(`${symbol.description}`))

/**
 * undici 8 has only the first method, undici 6 only the second, and undici 7 either.
 * @type {(handler: any, error: Error) => void}
 */
const fail = (handler, error) =>
  handler.onResponseError ? handler.onResponseError(null, error) : handler.onError(error)

/**
 * undici opens the sockets to a proxy and through it, so it needs the options that the connector would have applied.
 * @type {(settings: Settings) => object}
 */
function tunnelOptions({ guard: { timeout }, nodeOptions }) {
  const { allowH2 = Boolean(nodeOptions.preferH2), ca } = nodeOptions
  return {
    // Node crashes if a TLS socket is given a signal that is already aborted.
    requestTls: { ...nodeOptions, timeout, allowH2, signal: undefined },
    proxyTls: { ca, timeout, allowH2: false }
  }
}

/**
 * The options that make an `Agent` connect through the guard.
 * @type {(settings: Settings) => object}
 */
function connectorOptions({ guard, nodeOptions, agentOptions }) {
  const { allowH2, localAddress } = nodeOptions
  return { ...agentOptions, allowH2, localAddress, connect: buildConnector(guard, nodeOptions) }
}

/** `fetch` follows redirects by itself, so the pools of undici 6 need not screen its requests a second time. */
const FOR_FETCH = { interceptors: undefined }

/**
 * @param {any} Agent
 * @param {Settings} settings
 * @param {object} [moreOptions] For the agent, and not checked.
 * @returns {any}
 */
function buildDispatcher(Agent, settings, moreOptions) {
  const { guard, agentOptions } = settings
  /** @type {Set<Promise<unknown>>} The requests that are being screened. */
  const waiting = new Set()

  /** @type {(request: Asked) => Screening} */
  function screen({ origin, method, path }) {
    try {
      // undici parses the origin with `new URL` too, so this is the host that it will hand to the connector.
      const { protocol, hostname, port } = new URL(String(origin))
      return screenRequest(guard, { protocol, host: hostname, port }, { method, path: `${path}` }, isProxied)
    } catch (error) {
      return Promise.resolve(/** @type {Error} */ (error))
    }
  }

  /** @type {(dispatch: Dispatch) => Dispatch} */
  const screening = dispatch => (request, handler) => {
    const screened = screen(request)
    if (screened === undefined) return dispatch(request, handler)
    // The caller may change its object while the lookup runs.
    const copy = { ...request }
    const dispatched = screened
      .then(error => (error ? Promise.reject(error) : dispatch(copy, handler)))
      .catch(error => fail(handler, error))
      .finally(() => waiting.delete(dispatched))
    waiting.add(dispatched)
    return true
  }

  class GuardedAgent extends Agent {
    /** @type {Dispatch} */
    dispatch(request, handler) {
      return screening((...args) => super.dispatch(...args))(request, handler)
    }

    /** @type {(callback?: () => void) => unknown} */
    close(callback) {
      if (waiting.size === 0) return super.close(callback)
      return Promise.allSettled(waiting).then(() => super.close(callback))
    }
  }

  // undici 6 follows `maxRedirections` inside the Agent's own `dispatch`, past the check above, so its pools have to
  // check too. With `connections: 1` it makes a client in place of a pool. A client warns that `interceptors` is
  // deprecated, so only then is it given one. Later versions of undici ignore the option.
  const interceptors = agentOptions.connections === 1 ? { Client: [screening] } : { Pool: [screening] }
  const options = { ...connectorOptions(settings), ...tunnelOptions(settings), interceptors, ...moreOptions }
  const agent = new /** @type {any} */ (GuardedAgent)(options)
  const isProxied = usesProxy(agent)
  return agent
}

/** @type {typeof import('../../entries/guard').createDispatcher} */
function createDispatcher(Agent, options) {
  if (typeof Agent?.prototype?.dispatch !== 'function') {
    throw new TypeError("createDispatcher takes undici's Agent class first")
  }
  const agent = buildDispatcher(Agent, splitOptions(options, { unused: NOT_FOR_CONNECTOR, agentNames: AGENT_OPTIONS }))
  if (!usesProxy(agent)) warnIfNodeUsesProxy()
  return agent
}

module.exports = { FOR_FETCH, buildDispatcher, connectorOptions, createDispatcher }
