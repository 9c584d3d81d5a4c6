'use strict'

const net = require('node:net')
const tls = require('node:tls')
const { admit } = require('./gate')
const { splitOptions } = require('./options')

// undici's own defaults, which it leaves to a connector.
const DEFAULTS = { timeout: 10_000, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 }

/** @type {typeof import('../../entries/guard').createConnector} */
function createConnector(options) {
  const { policy, nodeOptions } = splitOptions(options)
  // A connector that is never called cannot refuse anything, so this is the only chance to say so.
  if (process.versions.bun) throw new Error("Bun's fetch and undici ignore connectors. Use createAgents with node:http.")
  if (process.versions.deno) process.emitWarning("Deno's fetch ignores dispatchers, and so the guard. Use undici's fetch.")
  const { timeout, allowH2, lookup, ...socketOptions } = Object.assign(Object.create(null), DEFAULTS, nodeOptions)
  const ALPNProtocols = allowH2 ? ['http/1.1', 'h2'] : ['http/1.1']

  return ({ protocol, hostname, port, servername, localAddress, socketPath }, callback) => {
    const admitted = admit(policy, { protocol, host: hostname, port: port ?? '', socketPath, lookup })
    if (admitted.error) return process.nextTick(callback, admitted.error, null)

    const target = { localAddress: localAddress ?? undefined, ...socketOptions, ...admitted.options }
    const isSecure = protocol === 'https:'
    // TLS does not allow an IP address as the server name.
    const name = servername || (net.isIP(target.host) ? undefined : target.host)
    const socket = isSecure ? tls.connect({ ALPNProtocols, servername: name, ...target }) : net.connect(target)
    socket.setNoDelay(socketOptions.noDelay).setKeepAlive(socketOptions.keepAlive, socketOptions.keepAliveInitialDelay)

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
