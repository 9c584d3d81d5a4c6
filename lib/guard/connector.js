'use strict'

// The function that undici calls for each new connection.

const { invalid } = require('../invalid')
const { net, tls } = require('./builtins')
const { hasPaths } = require('./gate')
const { FOR_CONNECTOR, splitOptions } = require('./options')
const { checkHosts } = require('./requests')
const { Sessions } = require('./sessions')
const { openSocket } = require('./sockets')
const { filterWrites, readHead } = require('./written-head')

/** @import { ConnectionOptions, TLSSocket } from 'node:tls' */
/** @import { Connector } from '../../entries/guard' */
/** @import { Guard } from './gate' */

/** @typedef {Parameters<Connector>[0]} Asked What undici asks of a connector. */

// undici's own defaults, which it leaves to a connector.
const DEFAULTS = { noDelay: true, keepAlive: true, keepAliveMsecs: 60_000, maxCachedSessions: 100 }

/**
 * What to give undici as `allowH2`. Unless it is false, version 8 makes an origin's requests wait for one connection.
 * @type {(nodeOptions: Record<string, any>) => boolean | undefined}
 */
const allowsH2 = ({ allowH2, preferH2, ALPNProtocols }) => allowH2 ?? (preferH2 || ALPNProtocols ? undefined : false)

/** @type {(guard: Guard, nodeOptions: Record<string, any>) => Connector} */
function buildConnector(guard, nodeOptions) {
  // A connector that is never called cannot refuse anything, so this is the only chance to say so.
  if (process.versions.bun || process.versions.deno) {
    throw new Error("This runtime's fetch ignores dispatchers and their connectors. Use createAgents with node:http.")
  }
  const { allowH2, preferH2, keepAliveMsecs, maxCachedSessions, ...socketOptions } = Object.assign(
    Object.create(null),
    DEFAULTS,
    // To a socket, `timeout` would mean how long it may be idle.
    { lookup: undefined, signal: undefined, ...nodeOptions, timeout: undefined }
  )
  socketOptions.keepAliveInitialDelay = nodeOptions.keepAliveInitialDelay ?? keepAliveMsecs
  const sessions = new Sessions(maxCachedSessions)

  /** @type {(target: ConnectionOptions, asked: Asked) => ConnectionOptions['ALPNProtocols']} */
  function protocolsToOffer(target, asked) {
    // undici 8 says with each call whether it can take HTTP/2. A WebSocket that has fallen back to HTTP/1.1 cannot.
    if (asked.allowH2 === false) return ['http/1.1']
    if (target.ALPNProtocols !== undefined && target.ALPNProtocols !== null) return target.ALPNProtocols
    const offersH2 = allowH2 ?? asked.allowH2 ?? preferH2
    if (!offersH2) return ['http/1.1']
    return preferH2 ? ['h2', 'http/1.1'] : ['http/1.1', 'h2']
  }

  /** @type {(target: ConnectionOptions & { host: string }, asked: Asked) => TLSSocket} */
  function connectSecurely(target, asked) {
    const ALPNProtocols = protocolsToOffer(target, asked)
    // TLS does not allow an IP address as the server name.
    const named = {
      servername: asked.servername || (net.isIP(target.host) ? undefined : target.host),
      ...target,
      ALPNProtocols
    }
    const key = `${named.host} ${named.port} ${named.servername}`
    const socket = tls.connect({ session: sessions.get(key), ...named })
    sessions.watch(key, socket)
    return socket
  }

  return (asked, callback) => {
    const { protocol, hostname, port, localAddress, socketPath } = asked
    /** @type {import('./sockets').Dial} */
    function dial(target) {
      const socket = protocol === 'https:' ? connectSecurely(target, asked) : net.connect(target)
      return socket.setNoDelay(target.noDelay).setKeepAlive(target.keepAlive, target.keepAliveInitialDelay)
    }
    const endpoint = { protocol, host: hostname, port: port ?? '', socketPath }
    const options = { localAddress: localAddress ?? undefined, ...socketOptions }
    /** @type {import('./sockets').OnOpen} */
    const onOpen = (error, socket) => (error ? callback(error, null) : callback(null, /** @type {any} */ (socket)))
    // undici 8 cancels a stalled connection through the socket that it gets back.
    return openSocket(guard, endpoint, options, dial, onOpen).socket
  }
}

/**
 * A connector is given no request. So it finds a `Host` header in the server name, which undici takes from that header,
 * and in the heads that undici writes, which are in Latin-1.
 * @type {(guard: Guard, connect: Connector) => Connector}
 */
const checkingHosts = (guard, connect) => (asked, callback) =>
  connect(asked, (error, socket) => {
    if (error) return callback(error, null)
    const endpoint = { protocol: asked.protocol, host: asked.hostname, port: asked.port ?? '' }
    try {
      checkHosts(guard, endpoint, { path: '/', hosts: asked.servername ? [asked.servername] : [] })
    } catch (refusal) {
      socket.destroy()
      return callback(/** @type {Error} */ (refusal), null)
    }
    filterWrites(socket, (chunk, encoding) => {
      const head = encoding === 'latin1' && readHead(chunk)
      if (head) checkHosts(guard, endpoint, head)
      return chunk
    })
    callback(null, socket)
  })

/** @type {typeof import('../../entries/guard').createConnector} */
function createConnector(options) {
  const { guard, nodeOptions } = splitOptions(options, FOR_CONNECTOR)
  if (hasPaths(guard.policy)) {
    throw invalid('A connector sees no path, so it cannot hold a host entry that has one. Use createDispatcher.')
  }
  if (guard.proxies?.resolves) {
    throw invalid(
      'A connector can only tunnel, so it cannot take proxyResolves or lookup: false. Use createDispatcher.'
    )
  }
  return checkingHosts(guard, buildConnector(guard, nodeOptions))
}

module.exports = { allowsH2, buildConnector, createConnector }
