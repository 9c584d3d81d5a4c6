'use strict'

// Agents for `node:http`, and for the clients that are built on it.

const { invalid } = require('../policy/read-options')
const { screenCopiedTunnels } = require('./axios-tunnel')
const { http, https } = require('./builtins')
const { admit, failingSocket, hasPaths } = require('./gate')
const { hideValue, hidingValues } = require('./node-errors')
const { NOT_FOR_AGENTS, splitOptions } = require('./options')
const { warnIfNodeUsesProxy } = require('./proxy')
const { screenRequest, targetOf } = require('./requests')

/** @import { RequestOptions } from 'node:http' */
/** @import { Guard } from './gate' */
/** @import { Proxies } from './proxy' */
/** @import { RequestLine } from './requests' */

// Agents and requests are `any` here, because Node's types lack `addRequest`, `onSocket`'s error and `proxyEnv`.

/** @type {(options: RequestOptions) => RequestOptions['lookup']} */
const ownLookup = options => (Object.hasOwn(options, 'lookup') ? options.lookup : undefined)

/** @typedef {(error?: Error, socket?: import('node:net').Socket) => void} OnConnection */

/**
 * If the proxy refuses a tunnel, Node leaves its socket open, and some versions quote the proxy's password.
 * @type {(callback: OnConnection) => OnConnection}
 */
const tidyingFailure = callback => (error, socket) => {
  if (error) {
    socket?.destroy()
    hideValue(error)
  }
  callback(error, socket)
}

/** @type {(agent: any, guard: Guard, protocol: string) => void} */
function checkEachConnection(agent, { policy }, protocol) {
  const connect = agent.createConnection.bind(agent)
  agent.createConnection = (/** @type {RequestOptions} */ request, /** @type {any} */ callback) => {
    const { host, port, signal } = request
    const socketPath = request.socketPath || request.path
    const admitted = admit(policy, { protocol, host, port, socketPath, lookup: ownLookup(request), signal })
    if (admitted.error) return failingSocket(admitted.error)
    const checked = { ...request, ...admitted.options }
    return hidingValues(() => connect(checked, callback && tidyingFailure(callback)))
  }
}

/**
 * For its own proxy, Node has by now rewritten `GET /a` as `GET http://example.com/a`. This gives `/a` again.
 * @type {(request: RequestLine, options: RequestOptions) => RequestLine}
 */
function beforeRewriting(request, { host, port }) {
  const target = request.method === 'CONNECT' ? undefined : targetOf(request)
  const isOwnOrigin =
    target?.protocol === 'http:' &&
    [host, `[${host}]`].includes(target.host) &&
    Number(target.port || 80) === Number(port)
  return isOwnOrigin ? { method: request.method, path: target.path } : request
}

/**
 * Keeps a request from the pool until it has been screened.
 * @type {(request: any, screening: Promise<Error | undefined>, proceed: () => void) => void}
 */
function holdBack(request, screening, proceed) {
  // Node tells of an abort only once `onSocket` is called, and that must not wait for a slow lookup.
  const destroyed = new Promise(resolve => {
    const destroy = request.destroy.bind(request)
    request.destroy = (/** @type {Error} */ error) => {
      resolve(undefined)
      return destroy(error)
    }
  })
  Promise.race([screening, destroyed])
    .then(error => (error || request.destroyed ? request.onSocket(undefined, error) : proceed()))
    .catch(error => request.onSocket(undefined, error))
}

/** @type {(agent: any, guard: Guard, protocol: string, isProxied: boolean) => void} */
function screenEachRequest(agent, guard, protocol, isProxied) {
  const screensAll = isProxied || hasPaths(guard.policy)
  const addRequest = agent.addRequest?.bind(agent)
  agent.addRequest = (/** @type {any} */ request, /** @type {RequestOptions} */ options) => {
    if (!screensAll && targetOf(request) === undefined) return addRequest(request, options)
    const screening = screenRequest(
      { ...guard, lookup: guard.lookup ?? ownLookup(options), timeout: request.timeout ?? guard.timeout },
      { protocol, host: options.host, port: options.port },
      isProxied && protocol === 'http:' ? beforeRewriting(request, options) : request,
      isProxied
    )
    if (screening === undefined) addRequest(request, options)
    else holdBack(request, screening, () => addRequest(request, options))
  }
}

/** @type {(Agent: any, nodeOptions: Record<string, unknown>, proxies: Proxies) => any} */
function createProxiedAgent(Agent, nodeOptions, { httpProxy, httpsProxy, noProxy }) {
  const proxyEnv = { HTTP_PROXY: httpProxy, HTTPS_PROXY: httpsProxy, NO_PROXY: noProxy }
  const agent = new Agent({ ...nodeOptions, proxyEnv })
  // Node has read it. While it is set, axios leaves the proxy to this agent. If it were still an object, then under
  // `proxy: false` axios would try to copy the agent, and fail.
  agent.options.proxyEnv = true
  return agent
}

/**
 * Each call makes its own agents, and so its own pools: the address of a pooled socket is not checked again.
 * @type {typeof import('../../entries/guard').createAgents}
 */
function createAgents(options) {
  const { guard, nodeOptions, proxies, statesProxy } = splitOptions(options, {
    unused: NOT_FOR_AGENTS,
    takesProxy: true
  })
  if (!statesProxy) warnIfNodeUsesProxy()
  // Node's agents got their support for proxies together with this flag.
  if (proxies && !process.allowedNodeEnvironmentFlags.has('--use-env-proxy')) {
    throw invalid(
      "Option proxy of createAgents needs Node 22.21, 24.5 or later, as this runtime's agents cannot use a proxy. " +
        'createFetch from is-url-http/fetch can use one here.'
    )
  }

  /** @type {(Agent: any, protocol: string) => any} */
  function createGuardedAgent(Agent, protocol) {
    const agent = hidingValues(() =>
      proxies ? createProxiedAgent(Agent, nodeOptions, proxies) : new Agent(nodeOptions)
    )
    checkEachConnection(agent, guard, protocol)
    screenEachRequest(agent, guard, protocol, proxies !== undefined)
    return agent
  }
  const agents = { http: createGuardedAgent(http.Agent, 'http:'), https: createGuardedAgent(https.Agent, 'https:') }
  screenCopiedTunnels(agents.https, guard)
  return agents
}

module.exports = { createAgents }
