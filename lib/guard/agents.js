'use strict'

// Agents for `node:http`, and for the clients that are built on it.

const { screenCopiedTunnels } = require('./axios-tunnel')
const { http, https } = require('./builtins')
const { checkRequest, failingSocket, refusalError, withLookup } = require('./gate')
const { hidingValues } = require('./node-errors')
const { FOR_AGENTS, splitOptions } = require('./options')
const { checkHosts, screenRequest } = require('./requests')
const { openSocket } = require('./sockets')
const { filterWrites, forwardHead, readHead } = require('./written-head')

/** @import { RequestOptions } from 'node:http' */
/** @import { Socket } from 'node:net' */
/** @import { AskedEndpoint, Guard } from './gate' */
/** @import { Forwarding } from './requests' */

// Agents and requests are `any` here, because Node's types lack `addRequest`, `onSocket`'s error and `proxyEnv`.

/** @type {(options: RequestOptions) => RequestOptions['lookup']} */
const ownLookup = options => (Object.hasOwn(options, 'lookup') ? options.lookup : undefined)

/**
 * Node tells of an abort only once the request has a socket, and that must not wait for a slow lookup or proxy.
 * @type {(request: any, listener: (error?: Error) => void) => void}
 */
function onDestroy(request, listener) {
  const destroy = request.destroy.bind(request)
  request.destroy = (/** @type {Error} */ error) => {
    destroy(error)
    listener(error)
    return request
  }
}

/**
 * Keeps a place in the pool while a tunnel opens, so that `maxSockets` and `agent.destroy()` cover it.
 * @type {(agent: any, name: string, standIn: Socket) => () => void} Gives a function that frees the place.
 */
function holdPlace(agent, name, standIn) {
  agent.sockets[name] ??= []
  agent.sockets[name].push(standIn)
  agent.totalSocketCount++
  return () => {
    agent.sockets[name].splice(agent.sockets[name].indexOf(standIn), 1)
    if (agent.sockets[name].length === 0) delete agent.sockets[name]
    agent.totalSocketCount--
  }
}

/**
 * A request's path and headers can change until they are written, so this checks them again then. It also adds the
 * proxy's login, which on the request itself would show in a logged error.
 * @type {(request: any, guard: Guard, endpoint: AskedEndpoint, forwarding?: Forwarding) => void}
 */
function checkWhenWritten(request, guard, endpoint, forwarding) {
  const { method, path } = request
  request.prependOnceListener('socket', (/** @type {Socket} */ socket) => {
    const stop = filterWrites(socket, chunk => {
      stop()
      const head = readHead(chunk)
      if (head === undefined) throw refusalError(guard.policy, endpoint, 'INVALID_HOST')
      if (head.method !== method || head.path !== path) {
        // It is too late to look up a new target, such as that of `GET http://example.com/`.
        if (!head.path.startsWith('/')) throw refusalError(guard.policy, endpoint, 'INVALID_HOST')
        checkRequest(guard.policy, endpoint, head.path)
      }
      checkHosts(guard, endpoint, head)
      return forwarding ? forwardHead(chunk, forwarding) : chunk
    })
  })
}

/** @type {(Agent: any, protocol: string, settings: import('./options').Settings) => any} */
function createGuardedAgent(Agent, protocol, { guard, nodeOptions }) {
  // To Node, `timeout` is how long a socket may be idle, and cannot be `Infinity`.
  const timeout = nodeOptions.timeout === Infinity ? 0 : nodeOptions.timeout
  const agent = hidingValues(() => new Agent({ ...nodeOptions, ...(timeout !== undefined && { timeout }) }))
  // While this is set, axios leaves the environment's proxy to the agent, on a Node that has that option.
  if (guard.proxies) agent.options.proxyEnv = true
  if (protocol === 'https:') screenCopiedTunnels(agent, guard)
  const [addRequest, connect] = [agent.addRequest.bind(agent), agent.createConnection.bind(agent)]
  /** @type {any} The request that `addRequest` is finding a socket for. */
  let current

  agent.createConnection = (/** @type {RequestOptions} */ options, /** @type {Function} */ callback) => {
    const asked = { protocol, host: options.host, port: options.port, socketPath: options.socketPath || options.path }
    const { socket, isStandIn } = openSocket(guard, asked, { ...options, lookup: ownLookup(options) }, connect, onOpen)
    if (!isStandIn) return socket
    const freePlace = holdPlace(agent, agent.getName(options), socket)
    if (current) onDestroy(current, error => socket.destroy(error))

    /** @type {import('./sockets').OnOpen} */
    function onOpen(error, opened) {
      if (!isStandIn) return
      freePlace()
      // Node leaves the idle timeout to `net.connect`, which did not make this socket.
      if (options.timeout) opened?.setTimeout(options.timeout)
      callback(null, error ? failingSocket(error) : opened)
    }
  }

  agent.addRequest = (/** @type {any} */ request, /** @type {RequestOptions} */ options) => {
    const endpoint = { protocol, host: options.host, port: options.port }
    const host = request.getHeader('host') ?? []
    const head = { method: request.method, path: request.path, hosts: Array.isArray(host) ? host : [host] }
    let screening
    try {
      screening = screenRequest(withLookup(guard, ownLookup(options)), endpoint, head)
    } catch (error) {
      return request.onSocket(undefined, error)
    }
    const { lookup, forwarding } = screening
    function proceed() {
      checkWhenWritten(request, guard, endpoint, forwarding)
      current = request
      try {
        addRequest(request, options)
      } finally {
        current = undefined
      }
    }
    if (lookup === undefined) return proceed()
    Promise.race([lookup, new Promise(resolve => onDestroy(request, resolve))])
      .then(() => (request.destroyed ? request.onSocket(undefined) : proceed()))
      .catch(error => request.onSocket(undefined, error))
  }
  return agent
}

/**
 * Each call makes its own agents, and so its own pools: the address of a pooled socket is not checked again.
 * @type {typeof import('../../entries/guard').createAgents}
 */
function createAgents(options) {
  const settings = splitOptions(options, FOR_AGENTS)
  return {
    http: createGuardedAgent(http.Agent, 'http:', settings),
    https: createGuardedAgent(https.Agent, 'https:', settings)
  }
}

module.exports = { createAgents }
