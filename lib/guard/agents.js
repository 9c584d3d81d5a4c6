'use strict'

const http = require('node:http')
const https = require('node:https')
const { admit, checkRequest, failingSocket, hasPaths } = require('./gate')
const { AGENTS_IGNORE, splitOptions } = require('./options')

/**
 * Checks the path of each request, as one that reuses a pooled socket never gets to `createConnection`. The agent and
 * the request are `any`, because Node's types lack `addRequest` and this form of `onSocket`.
 * @type {(agent: any, policy: import('../policy/compiled').CompiledPolicy, protocol: string) => void}
 */
function checkEachRequest(agent, policy, protocol) {
  const addRequest = agent.addRequest.bind(agent)
  agent.addRequest = (/** @type {any} */ request, /** @type {http.RequestOptions} */ options) => {
    const error = checkRequest(policy, { protocol, host: options.host, port: options.port }, request.path)
    if (error) request.onSocket(undefined, error)
    else addRequest(request, options)
  }
}

/**
 * Each call makes its own agents, and so its own pools: the address of a pooled socket is not checked again.
 * @type {typeof import('../../entries/guard').createAgents}
 */
function createAgents(options) {
  const { policy, nodeOptions } = splitOptions(options, AGENTS_IGNORE)

  /** @type {<Agent extends http.Agent>(agent: Agent, protocol: string) => Agent} */
  const guarded = (agent, protocol) => {
    const connect = agent.createConnection.bind(agent)
    agent.createConnection = (request, callback) => {
      const { host, port } = request
      const lookup = Object.hasOwn(request, 'lookup') ? request.lookup : undefined
      const admitted = admit(policy, { protocol, host, port, lookup, socketPath: request.socketPath || request.path })
      return admitted.error ? failingSocket(admitted.error) : connect({ ...request, ...admitted.options }, callback)
    }
    if (hasPaths(policy)) checkEachRequest(agent, policy, protocol)
    return agent
  }
  return { http: guarded(new http.Agent(nodeOptions), 'http:'), https: guarded(new https.Agent(nodeOptions), 'https:') }
}

module.exports = { createAgents }
