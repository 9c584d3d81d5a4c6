'use strict'

// An undici `Agent` with the connector inside, which also checks each request: a pooled socket never sees the connector.

const { buildConnector } = require('./connector')
const { checkRequest } = require('./gate')
const { AGENT_OPTIONS, CONNECTOR_IGNORES, splitOptions } = require('./options')

/** @typedef {(request: { origin?: unknown, path?: unknown }, handler: any) => boolean} Dispatch */

/** @type {typeof import('../../entries/guard').createDispatcher} */
function createDispatcher(Agent, options) {
  if (typeof Agent?.prototype?.dispatch !== 'function')
    throw new TypeError("createDispatcher takes undici's Agent class first")
  const { policy, nodeOptions, agentOptions } = splitOptions(options, CONNECTOR_IGNORES, AGENT_OPTIONS)

  /** @type {(dispatch: Dispatch) => Dispatch} */
  const checking = dispatch => (request, handler) => {
    const error = refusalOf(request)
    if (error === undefined) return dispatch(request, handler)
    // The first is a handler of undici 7 or 8, and the second of 6 or 7.
    process.nextTick(() => (handler.onResponseError ? handler.onResponseError(null, error) : handler.onError(error)))
    return true
  }

  /** @type {(request: Parameters<Dispatch>[0]) => Error | undefined} */
  function refusalOf(request) {
    try {
      // As undici reads the origin that it hands the connector.
      const { protocol, hostname, port } = new URL(String(request.origin))
      return checkRequest(policy, { protocol, host: hostname, port }, request.path)
    } catch (error) {
      return /** @type {Error} */ (error)
    }
  }

  class GuardedAgent extends /** @type {any} */ (Agent) {
    /** @type {Dispatch} */
    dispatch(request, handler) {
      return checking((...args) => super.dispatch(...args))(request, handler)
    }
  }

  const { connectTimeout, ...forAgent } = agentOptions
  const { allowH2, localAddress } = nodeOptions
  const connect = buildConnector(
    policy,
    Object.assign(nodeOptions, connectTimeout === undefined ? {} : { timeout: connectTimeout })
  )
  // undici 6 follows `maxRedirections` inside the Agent's `dispatch`, so its pools have to check too. Later ones ignore this.
  // It has a client in place of a pool for one connection, and warns that the option is deprecated there.
  const interceptors = forAgent.connections === 1 ? { Client: [checking] } : { Pool: [checking] }
  return new /** @type {any} */ (GuardedAgent)({ ...forAgent, allowH2, localAddress, connect, interceptors })
}

module.exports = { createDispatcher }
