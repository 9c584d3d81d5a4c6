'use strict'

const http = require('node:http')
const https = require('node:https')
const { Socket } = require('node:net')
const { createGate } = require('./gate')
const { splitOptions } = require('./options')

/**
 * Fails as a failed lookup does. Refusing through the agent's callback would leave an entry in its pool for ever.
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
  const { policyOptions, nodeOptions } = splitOptions(options)
  const admit = createGate(policyOptions)

  /** @type {<Agent extends http.Agent>(agent: Agent, protocol: string) => Agent} */
  const guarded = (agent, protocol) => {
    const connect = agent.createConnection.bind(agent)
    agent.createConnection = (request, callback) => {
      const { host, port, lookup } = request
      const admitted = admit({ protocol, host, port, lookup, socketPath: request.socketPath || request.path })
      return admitted instanceof Error ? failingSocket(admitted) : connect({ ...request, ...admitted }, callback)
    }
    return agent
  }
  return { http: guarded(new http.Agent(nodeOptions), 'http:'), https: guarded(new https.Agent(nodeOptions), 'https:') }
}

module.exports = { createAgents }
