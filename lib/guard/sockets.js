'use strict'

// Opens a checked connection within the guard's `timeout`, directly or through its proxy. Every guard connects here.

const { net } = require('./builtins')
const { admit, checkForProxy, failingSocket, withLookup } = require('./gate')
const { hideValue, hidingValues } = require('./node-errors')
const { forwardingProxyFor, proxyFor } = require('./proxy')
const { ConnectTimeoutError, startTimer, waitForLookup } = require('./timeouts')
const { connectToProxy, openTunnel, openTunnelToAny } = require('./tunnel')

/** @import { Socket } from 'node:net' */
/** @import { AskedEndpoint, Endpoint, Guard } from './gate' */
/** @import { Leg } from './tunnel' */

/** @typedef {(options: any) => Socket} Dial `net.connect` or `tls.connect`. In a tunnel, `options.socket` is set. */
/** @typedef {(error: Error | undefined, socket?: Socket) => void} OnOpen Is called once. */

/**
 * Node's own timer may run out first, as it tries one address after another.
 * @type {(error: any) => boolean}
 */
const isTimeoutOfAttempts = error =>
  error instanceof AggregateError && error.errors.some(attempt => attempt?.code === 'ETIMEDOUT')

/**
 * Destroys a socket that has not emitted `event` in time. A stand-in gives the real socket with that event.
 * @type {(socket: Socket, event: string, guard: Guard, endpoint: Endpoint, onOpen: OnOpen) => void}
 */
function waitUntilOpen(socket, event, { timeout }, { host, port }, onOpen) {
  /** @type {(cause?: Error) => Error} */
  const timedOut = cause =>
    new ConnectTimeoutError(
      `Connect Timeout Error (attempted address: ${host}:${port}, timeout: ${timeout}ms)`,
      cause && { cause }
    )
  const timer = startTimer(timeout, () => socket.destroy(timedOut()))
  let isSettled = false
  /** @type {OnOpen} */
  function settle(error, opened) {
    isSettled = true
    clearTimeout(timer)
    onOpen(error, opened)
  }
  const hangUp = () => Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' })
  socket.once(event, (opened = socket) => isSettled || settle(undefined, opened))
  socket.on('error', error => isSettled || settle(isTimeoutOfAttempts(error) ? timedOut(error) : error))
  socket.once('close', () => isSettled || settle(hangUp()))
}

/** @type {(guard: Guard, endpoint: Endpoint, leg: Leg, signal: AbortSignal) => Promise<Socket>} */
async function reachThroughProxy(guard, endpoint, leg, signal) {
  // With no tunnel the proxy looks the name up for each request, so that is when the guard checks it.
  if (forwardingProxyFor(guard.proxies, endpoint)) return connectToProxy(leg)
  const checked = checkForProxy(withLookup(guard, leg.options.lookup), endpoint, leg.options.family)
  const addresses = await waitForLookup(checked, guard.timeout, signal)
  if (guard.proxies?.resolves) return openTunnel(leg, endpoint)
  return openTunnelToAny(leg, addresses, endpoint.port, guard.timeout)
}

/**
 * The real socket comes later. This gives a stand-in, which emits `open` with it, or can be destroyed to give up.
 * @type {(guard: Guard, endpoint: Endpoint, proxy: Leg['proxy'], options: Leg['options'], dial: Dial) => Socket}
 */
function openThroughProxy(guard, endpoint, proxy, options, dial) {
  const standIn = new net.Socket({ signal: options.signal })
  const waiting = new AbortController()
  /** @type {Socket[]} */
  let sockets = []
  standIn.once('close', () => {
    waiting.abort()
    for (const socket of sockets) socket.destroy(waiting.signal.reason)
  })
  /** @type {Leg['track']} */
  function track(socket) {
    // The errors reach the steps below through their own listeners, but some come between two steps.
    sockets.push(socket.on('error', () => {}))
    if (standIn.destroyed) socket.destroy(waiting.signal.reason)
  }
  /** @type {(socket: Socket) => void} */
  function handOver(socket) {
    if (standIn.destroyed) return
    sockets = []
    standIn.emit('open', socket)
    standIn.destroy()
  }
  /** @type {(error: Error) => void} */
  function fail(error) {
    hideValue(error)
    standIn.destroy(error)
  }

  reachThroughProxy(guard, endpoint, { proxy, options, track }, waiting.signal)
    .then(socket => {
      if (endpoint.protocol === 'http:') return process.nextTick(handOver, socket)
      const secure = dial({ ...options, host: endpoint.host, port: endpoint.port, path: undefined, socket })
      track(secure.on('error', fail).once('secureConnect', () => handOver(secure)))
    })
    .catch(fail)
  return standIn
}

/**
 * It never throws for a refusal, as an agent may call it from an event, where nobody could catch that.
 * @param {Guard} guard
 * @param {AskedEndpoint & { socketPath: unknown }} asked
 * @param {Record<string, any>} options For the socket.
 * @param {Dial} dial
 * @param {OnOpen} onOpen
 * @returns {{ socket: Socket, isStandIn: boolean }} Destroying the socket gives up.
 */
function openSocket(guard, asked, options, dial, onOpen) {
  const admitted = admit(guard.policy, { ...asked, lookup: options.lookup, signal: options.signal })
  if (admitted.error) return { socket: failingSocket(admitted.error).on('error', onOpen), isStandIn: false }

  const { endpoint } = admitted
  const proxy = proxyFor(guard.proxies, endpoint)
  const socket = hidingValues(() =>
    proxy ? openThroughProxy(guard, endpoint, proxy, options, dial) : dial({ ...options, ...admitted.options })
  )
  const whenDirect = endpoint.protocol === 'https:' ? 'secureConnect' : 'connect'
  waitUntilOpen(socket, proxy ? 'open' : whenDirect, guard, endpoint, onOpen)
  return { socket, isStandIn: proxy !== undefined }
}

module.exports = { openSocket }
