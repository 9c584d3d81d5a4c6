'use strict'

// The network that the manual's examples describe, played by servers on loopback.

const { cert, fakeLookup, startServers } = require('./servers')

const PRIVATE = '127.0.0.1'
// The guards are told to treat this address as if it were public.
const PUBLIC = '127.0.0.2'
const NAMES = { 'www.example.com': [PUBLIC], 'internal.example.com': [PRIVATE], billing: [PRIVATE] }

// A `require` whose guards get these options too, such as the test's own `lookup`.
function requireOn(network) {
  const fetchEntry = require('is-url-http/fetch')
  const guardEntry = require('is-url-http/guard')
  const guards = {
    'is-url-http/fetch': { ...fetchEntry, createFetch: options => fetchEntry.createFetch({ ...options, ...network }) },
    'is-url-http/guard': {
      checkDestination: (url, options) => guardEntry.checkDestination(url, { ...options, ...network }),
      createAgents: options => guardEntry.createAgents({ ...options, ...network }),
      createDispatcher: (Agent, options) => guardEntry.createDispatcher(Agent, { ...options, ...network })
    }
  }
  return name => guards[name] ?? require(name)
}

// Gives a `require` whose guards look names up in NAMES, and a function that puts the servers' ports into an example.
async function startNetwork(t) {
  const inside = await startServers(t, 'http')
  const outside = await startServers(t, 'https', (request, response) => {
    if (request.url === '/moved') response.writeHead(302, { location: inside.url(PRIVATE) })
    response.end()
  })

  return {
    require: requireOn({ lookup: fakeLookup(NAMES), allowAddresses: [PUBLIC], ca: cert }),
    withPorts: code =>
      code
        .replaceAll(':3000', `:${inside.port}`)
        .replace(/(?<=await \w+\('https:\/\/\w+\.example\.com)(?=\/)/g, `:${outside.port}`)
  }
}

module.exports = { requireOn, startNetwork }
