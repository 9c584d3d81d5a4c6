'use strict'

const { badOption, invalid } = require('../policy/read-options')
const { net, tls } = require('./builtins')
const { admit, failingSocket, hasPaths } = require('./gate')
const { hidingValues } = require('./node-errors')
const { NOT_FOR_CONNECTOR, splitOptions } = require('./options')
const { warnIfNodeUsesProxy } = require('./proxy')
const { Sessions } = require('./sessions')
const { startTimer } = require('./timeouts')

/** @import { ConnectionOptions, TLSSocket } from 'node:tls' */
/** @import { Connector } from '../../entries/guard' */

/** @typedef {Parameters<Connector>[0]} Asked What undici asks of a connector. */

// undici's own defaults, which it leaves to a connector.
const DEFAULTS = { noDelay: true, keepAlive: true, keepAliveMsecs: 60_000, maxCachedSessions: 100 }

/** Passes `instanceof` for undici's class of this name, which looks for the symbols below. */
class ConnectTimeoutError extends Error {
  name = 'ConnectTimeoutError'
  code = 'UND_ERR_CONNECT_TIMEOUT'
}
for (const code of ['UND_ERR', 'UND_ERR_CONNECT_TIMEOUT']) {
  Object.defineProperty(ConnectTimeoutError.prototype, Symbol.for(`undici.error.${code}`), { value: true })
}

/**
 * Node's own timer may run out first, as it tries one address after another.
 * @type {(error: any) => boolean}
 */
const isTimeoutOfAttempts = error =>
  error instanceof AggregateError && error.errors.some(attempt => attempt?.code === 'ETIMEDOUT')

/** @type {(guard: import('./gate').Guard, nodeOptions: Record<string, any>) => Connector} */
function buildConnector({ policy, timeout }, nodeOptions) {
  // A connector that is never called cannot refuse anything, so this is the only chance to say so.
  if (process.versions.bun) {
    throw new Error("Bun's fetch and undici ignore connectors. Use createAgents with node:http.")
  }
  if (process.versions.deno) {
    process.emitWarning("Deno's fetch ignores dispatchers, and so the guard. Use undici's fetch.")
  }
  const { allowH2, preferH2, lookup, keepAliveMsecs, maxCachedSessions, ...socketOptions } = Object.assign(
    Object.create(null),
    DEFAULTS,
    nodeOptions
  )
  if (!(maxCachedSessions >= 0)) throw badOption('maxCachedSessions', 'a number from 0 up', maxCachedSessions)
  const { signal } = socketOptions
  const sessions = new Sessions(maxCachedSessions)
  const keepAliveDelay = nodeOptions.keepAliveInitialDelay ?? keepAliveMsecs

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
    const admitted = admit(policy, { protocol, host: hostname, port: port ?? '', socketPath, lookup, signal })
    if (admitted.error) return failingSocket(admitted.error).on('error', error => callback(error, null))

    // To a socket, `timeout` would mean how long it may be idle.
    const target = {
      localAddress: localAddress ?? undefined,
      ...socketOptions,
      timeout: undefined,
      ...admitted.options
    }
    const isSecure = protocol === 'https:'
    const socket = hidingValues(() => (isSecure ? connectSecurely(target, asked) : net.connect(target)))
    socket.setNoDelay(socketOptions.noDelay).setKeepAlive(socketOptions.keepAlive, keepAliveDelay)

    /** @type {(cause?: Error) => Error} */
    const timedOut = cause =>
      new ConnectTimeoutError(
        `Connect Timeout Error (attempted address: ${hostname}:${target.port}, timeout: ${timeout}ms)`,
        cause && { cause }
      )
    const timer = startTimer(timeout, () => socket.destroy(timedOut()))?.unref()
    let isSettled = false
    /** @type {(error?: Error) => void} */
    const settle = error => {
      if (isSettled) return
      isSettled = true
      clearTimeout(timer)
      if (error) callback(isTimeoutOfAttempts(error) ? timedOut(error) : error, null)
      else callback(null, socket)
    }
    // undici 8 cancels a stalled connection through the socket that it gets back.
    return socket
      .once(isSecure ? 'secureConnect' : 'connect', settle)
      .on('error', settle)
      .once('close', () => clearTimeout(timer))
  }
}

/** @type {typeof import('../../entries/guard').createConnector} */
function createConnector(options) {
  const { guard, nodeOptions } = splitOptions(options, { unused: NOT_FOR_CONNECTOR })
  if (hasPaths(guard.policy)) {
    throw invalid('A connector sees no path, so it cannot hold a host entry that has one. Use createDispatcher.')
  }
  warnIfNodeUsesProxy()
  return buildConnector(guard, nodeOptions)
}

module.exports = { buildConnector, createConnector }
