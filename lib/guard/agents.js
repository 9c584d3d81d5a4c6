'use strict'

const http = require('node:http')
const https = require('node:https')
const { Socket } = require('node:net')
const { admit } = require('./gate')
const { AGENTS_IGNORE, splitOptions } = require('./options')

/**
 * A socket that fails as it would after a failed lookup. An error passed to the agent's callback instead would leave an
 * entry in its pool for ever.
 * @param {Error} error
 */
function failingSocket(error) {
  const socket = new Socket()
  process.nextTick(() => socket.destroy(error))
  return socket
}

/**
 * Each call makes its own agents, and so its own pools: a pooled socket is not checked again.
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
    return agent
  }
  return { http: guarded(new http.Agent(nodeOptions), 'http:'), https: guarded(new https.Agent(nodeOptions), 'https:') }
}

module.exports = { createAgents }
