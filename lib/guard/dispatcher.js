'use strict'

// An undici `Agent` with the connector inside. It also checks each request, because one that reuses a pooled socket
// never reaches the connector.

const { buildConnector } = require('./connector')
const { checkRequest } = require('./gate')
const { AGENT_OPTIONS, CONNECTOR_IGNORES, splitOptions } = require('./options')

/** @typedef {(request: { origin?: unknown, path?: unknown }, handler: any) => boolean} Dispatch */

/** @type {typeof import('../../entries/guard').createDispatcher} */
function createDispatcher(Agent, options) {
  if (typeof Agent?.prototype?.dispatch !== 'function') {
    throw new TypeError("createDispatcher takes undici's Agent class first")
  }
  const { policy, nodeOptions, agentOptions } = splitOptions(options, CONNECTOR_IGNORES, AGENT_OPTIONS)

  /** @type {(dispatch: Dispatch) => Dispatch} */
  const checking = dispatch => (request, handler) => {
    const error = refusalOf(request)
    if (error === undefined) return dispatch(request, handler)
    process.nextTick(() => {
      // undici 8 has only the first method, undici 6 only the second, and undici 7 either.
      if (handler.onResponseError) handler.onResponseError(null, error)
      else handler.onError(error)
    })
    return true
  }

  /** @type {(request: Parameters<Dispatch>[0]) => Error | undefined} */
  function refusalOf(request) {
    try {
      // undici parses the origin with `new URL` too, so this is the host that it will hand to the connector.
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
  if (connectTimeout !== undefined) nodeOptions.timeout = connectTimeout
  const connect = buildConnector(policy, nodeOptions)
  // undici 6 follows `maxRedirections` inside the Agent's own `dispatch`, past the check above, so its pools have to
  // check too. With `connections: 1` it makes a client in place of a pool. A client warns that `interceptors` is
  // deprecated, so only then is it given one. Later versions of undici ignore the option.
  const interceptors = forAgent.connections === 1 ? { Client: [checking] } : { Pool: [checking] }
  return new /** @type {any} */ (GuardedAgent)({ ...forAgent, allowH2, localAddress, connect, interceptors })
}

module.exports = { createDispatcher }
