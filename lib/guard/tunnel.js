'use strict'

// Talks to a proxy. Every guard opens its tunnels here.

const { events, http, net, tls } = require('./builtins')
const { authorityOf } = require('./gate')
const { startTimer } = require('./timeouts')

/** @import { Socket } from 'node:net' */
/** @import { Proxy } from './proxy' */

/**
 * One connection's way to its proxy.
 * @typedef {object} Leg
 * @property {Proxy} proxy
 * @property {Record<string, any>} options The guard's options for sockets.
 * @property {(socket: Socket) => void} track Is given each new socket, so that it can be closed.
 */

const BY_NAME_ADVICE =
  'The guard asked for an address that it has checked. If your proxy allows only names, or no tunnel to this port, ' +
  'set proxyResolves: true. The proxy must then refuse private addresses itself.'

/**
 * It has the code that Node's agents give.
 * @type {(message: string, details: object) => Error}
 */
const tunnelError = (message, details) => Object.assign(new Error(message), { code: 'ERR_PROXY_TUNNEL' }, details)

/** @type {(leg: Leg) => Promise<Socket>} */
async function connectToProxy({ proxy: { address, isSecure }, options, track }) {
  // The guard's other options, such as `lookup` and `servername`, are meant for the destination.
  const { allowHalfOpen, highWaterMark, localAddress, localPort, signal } = options
  const target = { allowHalfOpen, highWaterMark, localAddress, localPort, signal, ...address, path: undefined }
  const servername = net.isIP(`${address.host}`) ? undefined : address.host
  const socket = isSecure ? tls.connect({ ...target, servername }) : net.connect(/** @type {any} */ (target))
  track(socket.setNoDelay(options.noDelay).setKeepAlive(options.keepAlive, options.keepAliveInitialDelay))
  await events.once(socket, isSecure ? 'secureConnect' : 'connect').catch(cause => {
    // undici would take this for the destination's certificate, and might connect again without end.
    if (cause.code !== 'ERR_TLS_CERT_ALTNAME_INVALID') throw cause
    throw tunnelError("The proxy's certificate is for another name", { cause })
  })
  return socket
}

/**
 * @param {Leg} leg
 * @param {{ host: string, port: number }} target
 * @param {number} patience How long to wait for the proxy's answer. `Infinity` leaves that to the caller.
 * @returns {Promise<Socket>}
 */
async function openTunnel(leg, target, patience = Infinity) {
  const socket = await connectToProxy(leg)
  const path = authorityOf(target)
  const { login } = leg.proxy
  const headers = { host: path, connection: 'keep-alive', ...(login && { 'proxy-authorization': login }) }
  const request = http.request({ method: 'CONNECT', path, headers, createConnection: () => socket }).end()
  const timer = startTimer(patience, () => request.destroy())
  const advice = net.isIP(target.host) ? `. ${BY_NAME_ADVICE}` : ''
  const [{ statusCode }] = await events
    .once(request, 'connect')
    .catch(cause => {
      if (cause.name === 'AbortError') throw cause
      // The cause holds what the proxy sent, which may repeat the login.
      throw tunnelError(`The proxy opened no tunnel (${cause.code})${advice}`, {})
    })
    .finally(() => clearTimeout(timer))
  if (statusCode >= 200 && statusCode < 300) return socket
  socket.destroy()
  const reason = statusCode === 407 ? ', which asks for a login' : advice
  throw tunnelError(`The proxy refused the tunnel with status ${statusCode}${reason}`, { statusCode })
}

/**
 * Tries one address after another, as the proxy may be unable to reach some. IPv4 comes first, which nearly all can.
 * @type {(leg: Leg, addresses: string[], port: number, timeout: number) => Promise<Socket>}
 */
async function openTunnelToAny(leg, addresses, port, timeout) {
  // A lookup may write 192.0.2.1 as ::ffff:192.0.2.1, which a proxy without IPv6 cannot use.
  const plain = addresses.map(address => address.replace(/^::ffff:(?=\d+\.)/i, ''))
  const hosts = [...plain.filter(net.isIPv4), ...plain.filter(net.isIPv6)]
  const last = /** @type {string} */ (hosts.pop())
  for (const [attempt, host] of hosts.entries()) {
    try {
      // Each attempt leaves half of the time to the rest.
      return await openTunnel(leg, { host, port }, timeout / 2 ** (attempt + 1))
    } catch (error) {
      const { code, statusCode } = /** @type {any} */ (error)
      if (code !== 'ERR_PROXY_TUNNEL' || statusCode === 407) throw error
    }
  }
  return openTunnel(leg, { host: last, port })
}

module.exports = { connectToProxy, openTunnel, openTunnelToAny }
