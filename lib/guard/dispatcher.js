'use strict'

// An undici `Agent` with the connector inside, which also screens each request.

const { NO_OWN_PROXY, checkAgentOptions, wantsProxy } = require('./agent-probe')
const { allowsH2, buildConnector } = require('./connector')
const { FOR_DISPATCHER, splitOptions } = require('./options')
const { failHandler, screenDispatched } = require('./undici-requests')

/** @import { Dispatched } from './undici-requests' */

/** @typedef {(request: Dispatched, handler: any) => boolean} Dispatch */

/** A request keeps the URL with which it passed under this key. A redirect changes the URL, and is screened again. */
const PASSED = Symbol('passed')

/** @type {(request: Dispatched) => string} */
const urlOf = ({ origin, path }) => `${origin} ${path}`

/** @type {typeof import('../../entries/guard').createDispatcher} */
function createDispatcher(Agent, options) {
  const { guard, nodeOptions, agentOptions } = splitOptions(options, FOR_DISPATCHER, wantsProxy(Agent))
  checkAgentOptions(Agent, agentOptions)
  /** @type {Set<Promise<unknown>>} The requests that are being screened. */
  const waiting = new Set()

  /** @type {(dispatch: Dispatch) => Dispatch} */
  const screening = dispatch => (request, handler) => {
    /** @type {(passed: Dispatched) => boolean} */
    const send = passed => dispatch(Object.assign(passed, { [PASSED]: urlOf(passed) }), handler)
    let screened
    try {
      screened = screenDispatched(guard, request)
    } catch (error) {
      screened = Promise.reject(error)
    }
    if (!(screened instanceof Promise)) return send(screened)
    const dispatched = screened
      .then(send)
      .catch(error => failHandler(handler, error))
      .finally(() => waiting.delete(dispatched))
    waiting.add(dispatched)
    return true
  }

  class GuardedAgent extends /** @type {any} */ (Agent) {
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
  /** @type {typeof screening} */
  const screeningRedirects = dispatch => (request, handler) =>
    (Reflect.get(request, PASSED) === urlOf(request) ? dispatch : screening(dispatch))(request, handler)
  const interceptors = { [agentOptions.connections === 1 ? 'Client' : 'Pool']: [screeningRedirects] }
  const connect = buildConnector(guard, nodeOptions)
  return new /** @type {any} */ (GuardedAgent)({
    ...agentOptions,
    ...NO_OWN_PROXY,
    allowH2: allowsH2(nodeOptions),
    localAddress: nodeOptions.localAddress,
    connect,
    interceptors
  })
}

module.exports = { createDispatcher }
