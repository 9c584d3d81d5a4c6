'use strict'

const net = require('node:net')
const tls = require('node:tls')
const { badOption } = require('../read-options')
const { admit } = require('./gate')
const { CONNECTOR_IGNORES, splitOptions } = require('./options')
const { Sessions } = require('./sessions')

// undici's own defaults, which it leaves to a connector.
const DEFAULTS = { timeout: 10_000, noDelay: true, keepAlive: true, keepAliveMsecs: 60_000, maxCachedSessions: 100 }

/** @type {typeof import('../../entries/guard').createConnector} */
function createConnector(options) {
  const { policy, nodeOptions } = splitOptions(options, CONNECTOR_IGNORES)
  // A connector that is never called cannot refuse anything, so this is the only chance to say so.
  if (process.versions.bun) throw new Error("Bun's fetch and undici ignore connectors. Use createAgents with node:http.")
  if (process.versions.deno) process.emitWarning("Deno's fetch ignores dispatchers, and so the guard. Use undici's fetch.")
  const { timeout, allowH2, lookup, keepAliveMsecs, maxCachedSessions, ...socketOptions } = Object.assign(Object.create(null), DEFAULTS, nodeOptions)
  if (!(maxCachedSessions >= 0)) throw badOption('maxCachedSessions', 'a number from 0 up', maxCachedSessions)
  const sessions = new Sessions(maxCachedSessions)
  const keepAliveDelay = nodeOptions.keepAliveInitialDelay ?? keepAliveMsecs
  const ALPNProtocols = allowH2 ? ['http/1.1', 'h2'] : ['http/1.1']

  /** @type {(target: tls.ConnectionOptions & { host: string }, servername?: string | null) => tls.TLSSocket} */
  function connectSecurely(target, servername) {
    // TLS does not allow an IP address as the server name.
    const named = { ALPNProtocols, servername: servername || (net.isIP(target.host) ? undefined : target.host), ...target }
    const key = `${named.host} ${named.port} ${named.servername}`
    const socket = tls.connect({ session: sessions.get(key), ...named })
    sessions.watch(key, socket)
    return socket
  }

  return ({ protocol, hostname, port, servername, localAddress, socketPath }, callback) => {
    const admitted = admit(policy, { protocol, host: hostname, port: port ?? '', socketPath, lookup })
    if (admitted.error) return process.nextTick(callback, admitted.error, null)

    const target = { localAddress: localAddress ?? undefined, ...socketOptions, ...admitted.options }
    const isSecure = protocol === 'https:'
    const socket = isSecure ? connectSecurely(target, servername) : net.connect(target)
    socket.setNoDelay(socketOptions.noDelay).setKeepAlive(socketOptions.keepAlive, keepAliveDelay)

    const giveUp = () =>
      socket.destroy(Object.assign(new Error(`No connection in ${timeout} ms`), { code: 'UND_ERR_CONNECT_TIMEOUT' }))
    const timer = timeout > 0 ? setTimeout(giveUp, timeout).unref() : undefined
    let isSettled = false
    /** @type {(error?: Error) => void} */
    const settle = error => {
      if (isSettled) return
      isSettled = true
      clearTimeout(timer)
      if (error) callback(error, null)
      else callback(null, socket)
    }
    socket.once(isSecure ? 'secureConnect' : 'connect', settle).on('error', settle)
  }
}

module.exports = { createConnector }
