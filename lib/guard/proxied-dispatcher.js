'use strict'

// Sets up undici's agents for a proxy, so that a request through one keeps the limits of a direct request and fails as
// plainly.

const { FOR_FETCH, buildDispatcher } = require('./dispatcher')

/** @import { Settings } from './options' */
/** @import { Proxies } from './proxy' */

/**
 * It has the code that Node's agents give.
 * @type {(message: string, details: object) => Error}
 */
const tunnelError = (message, details) => Object.assign(new Error(message), { code: 'ERR_PROXY_TUNNEL' }, details)

/**
 * The pool through which undici asks the proxy for tunnels. By itself, undici reports a refusal as "Request was
 * cancelled", and version 6 asks again without end if the proxy hangs up.
 * @type {(Pool: any) => any}
 */
const tunnelPoolClass = Pool =>
  class TunnelPool extends Pool {
    /** @param {object} request */
    async connect(request) {
      const tunnel = await super.connect(request).catch((/** @type {any} */ cause) => {
        throw cause.code === 'UND_ERR_SOCKET' ? tunnelError('The proxy closed the connection', { cause }) : cause
      })
      const { socket, statusCode } = tunnel
      if (statusCode === 200) return tunnel
      socket.on('error', () => {}).destroy()
      throw tunnelError(`The proxy refused the tunnel with status ${statusCode}`, { statusCode })
    }
  }

/** @type {(undici: any, settings: Settings, proxies: Proxies) => any} */
function buildProxiedDispatcher({ EnvHttpProxyAgent, Pool, ProxyAgent }, settings, proxies) {
  const { agentOptions, guard } = settings
  const TunnelPool = tunnelPoolClass(Pool)
  // A tunnel is open once the proxy has answered, so that wait is part of the time to connect.
  const headersTimeout = Number.isInteger(guard.timeout) ? guard.timeout : 0
  const options = {
    ...FOR_FETCH,
    // undici 6 and 7 would ask for a tunnel to port 80, which Squid refuses by default.
    proxyTunnel: false,
    // Without a tunnel, undici would make its pool with none of the limits, such as `maxResponseSize`.
    factory: (/** @type {unknown} */ origin, /** @type {object} */ given) =>
      new Pool(origin, { ...agentOptions, ...given }),
    clientFactory: (/** @type {unknown} */ origin, /** @type {object} */ given) =>
      new TunnelPool(origin, { ...given, headersTimeout })
  }
  // undici 6 warns that `EnvHttpProxyAgent` is experimental, so it is used only where there is a choice of routes.
  const hasOneRoute = proxies.httpProxy === proxies.httpsProxy && proxies.noProxy === ''
  if (hasOneRoute) return buildDispatcher(ProxyAgent, settings, { ...options, uri: proxies.httpProxy })
  return buildDispatcher(EnvHttpProxyAgent, settings, { ...options, ...proxies })
}

module.exports = { buildProxiedDispatcher }
