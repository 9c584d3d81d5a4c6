'use strict'

const { createAgents } = require('../lib/guard/agents')
const { createConnector } = require('../lib/guard/connector')

module.exports = { createAgents, createConnector }
