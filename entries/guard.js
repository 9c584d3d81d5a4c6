'use strict'

const { createAgents } = require('../lib/guard/agents')
const { createConnector } = require('../lib/guard/connector')
const { checkDestination } = require('../lib/guard/destination')
const { createDispatcher } = require('../lib/guard/dispatcher')
const { getRefusal } = require('../lib/guard/refusal')

module.exports = { checkDestination, createAgents, createConnector, createDispatcher, getRefusal }
