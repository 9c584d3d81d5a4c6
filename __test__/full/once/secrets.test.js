'use strict'

// Errors go into logs, and so must not repeat a secret that was put into an option.

const { inspect } = require('node:util')
const test = require('ava')
const { Agent } = require('undici')
const { checkUrl, createPolicy, parseHostList } = require('is-url-http')
const { createFetch } = require('is-url-http/fetch')
const { checkDestination, createAgents, createConnector, createDispatcher } = require('is-url-http/guard')
const { AGENT_OPTIONS, GUARD_OPTIONS, NODE_OPTIONS } = require('../../../lib/guard/options')
const { clients, guardOptions } = require('../../helpers/clients')
const { ALLOWED, FORBIDDEN, startServers } = require('../../helpers/servers')

const SECRET = 'Tr0ub4dor3xyz'
const TEXTS = [
  `ftp://me:${SECRET}@${FORBIDDEN}/`,
  SECRET,
  `me:${SECRET}@${FORBIDDEN}`,
  `ftp://me:1/${SECRET}@${FORBIDDEN}`,
  `ftp://${SECRET}@${FORBIDDEN}`,
  `ftp://${FORBIDDEN}/?token=${SECRET}`,
  `Bearer ${SECRET}`
]
const VALUES = [
  ...TEXTS,
  ...TEXTS.map(text => [text]),
  new URL(TEXTS[0]),
  new Set(TEXTS),
  { PASSWORD: SECRET },
  [{ password: SECRET }],
  Buffer.from(SECRET),
  () => void 'Tr0ub4dor3xyz'
]
const UNKNOWN = ['proxyEnv', 'auth', 'headers', 'connect', 'socketPath', 'alowHosts']
const NAMES = [...GUARD_OPTIONS, ...AGENT_OPTIONS, ...UNKNOWN]

const warnings = []
process.emitWarning = (...warning) => warnings.push(warning)

// Gives the names of the options whose value showed, and how many calls failed.
async function findLeaks(use, names, values) {
  const leaks = new Set()
  let failures = 0
  for (const name of names) {
    for (const value of values) {
      const thrown = []
      try {
        await use({ [name]: value })
      } catch (error) {
        failures++
        thrown.push(error)
      }
      const printed = inspect([thrown, warnings.splice(0)], { depth: Infinity })
      if (printed.toLowerCase().includes(SECRET.slice(5).toLowerCase())) leaks.add(name)
    }
  }
  return { leaks: [...leaks], failures }
}

const CREATORS = {
  createPolicy,
  checkUrl: options => checkUrl('https://example.com', options),
  parseHostList: options => parseHostList('a.com', options),
  createAgents,
  createConnector,
  createDispatcher: options => createDispatcher(Agent, options),
  createFetch,
  checkDestination: options => checkDestination(`http://${ALLOWED}`, { network: 'any', ...options })
}

for (const [name, create] of Object.entries(CREATORS)) {
  test.serial(`${name} shows no secret`, async t => {
    const { leaks, failures } = await findLeaks(create, [...NAMES, 'use'], VALUES)
    t.deepEqual(leaks, [])
    t.true(failures > 20)
  })
}

const NOT_IN_A_REQUEST = [
  // TLS sends it in the clear, and Node names it when a certificate does not match.
  'servername',
  // It asks Node to print the handshake.
  'enableTrace',
  // With nonsense in these, Node itself waits for ever or crashes.
  'session',
  'ALPNProtocols'
]

for (const name of ['createFetch', 'http.get', 'dispatcher']) {
  test.serial(`a request through ${name} shows no secret`, async t => {
    const { url } = await startServers(t, 'https')
    const request = options => clients[name](guardOptions(options))(url(ALLOWED))
    const names = name === 'http.get' ? NODE_OPTIONS : [...NODE_OPTIONS, ...AGENT_OPTIONS]
    const tried = names.filter(option => !NOT_IN_A_REQUEST.includes(option))
    const { leaks, failures } = await findLeaks(request, tried, VALUES)
    t.deepEqual(leaks, [])
    t.true(failures > 10)
  })
}
