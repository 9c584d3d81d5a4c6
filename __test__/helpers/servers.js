'use strict'

const { once } = require('node:events')
const http = require('node:http')
const https = require('node:https')
const net = require('node:net')
const selfsigned = require('selfsigned')

// Linux answers on all of 127/8. macOS needs `ifconfig lo0 alias 127.0.0.2`.
const ALLOWED = '127.0.0.1'
const FORBIDDEN = '127.0.0.2'

const altNames = [
  { type: 2, value: '*.example.com' },
  { type: 7, ip: ALLOWED },
  { type: 7, ip: FORBIDDEN }
]
const { cert, private: key } = selfsigned.generate([{ name: 'commonName', value: 'test' }], {
  keySize: 2048,
  algorithm: 'sha256',
  extensions: [{ name: 'subjectAltName', altNames }]
})

// Redirects to its `to` parameter, or gives a page with its `title`, or else says which address it is.
function describe(request, response) {
  const { to: location, title } = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams)
  response.writeHead(location ? 302 : 200, location ? { location } : { 'content-type': 'text/html' })
  response.end(title ? `<title>${title}</title>` : request.socket.localAddress)
}

async function listen(t, scheme, address, port, respond) {
  const server = scheme === 'https' ? https.createServer({ cert, key }, respond) : http.createServer(respond)
  server.seen = 0
  server.on('connection', () => server.seen++)
  await once(server.listen({ port, host: address, backlog: 4096 }), 'listening')
  t.teardown(() => server.close().closeAllConnections())
  return server
}

// Two servers on one port, so that only the address tells them apart.
async function startServers(t, scheme, respond = describe) {
  const allowed = await listen(t, scheme, ALLOWED, 0, respond)
  const { port } = allowed.address()
  try {
    const forbidden = await listen(t, scheme, FORBIDDEN, port, respond)
    return { allowed, forbidden, port, url: host => `${scheme}://${host}:${port}/` }
  } catch (error) {
    // A port that is free on one address may be taken on the other, such as by another test's proxy.
    if (error.code !== 'EADDRINUSE') throw error
    return startServers(t, scheme, respond)
  }
}

// A server that speaks no protocol but what `onData` writes. `closings` has a promise for each of its connections.
async function startRawServer(t, onData = () => {}, address = ALLOWED) {
  const closings = []
  const server = net.createServer(socket => {
    closings.push(new Promise(resolve => socket.on('error', () => {}).on('close', resolve)))
    socket.on('data', chunk => onData(socket, String(chunk)))
  })
  await once(server.listen(0, address), 'listening')
  t.teardown(() => server.close())
  return { closings, authority: `${address}:${server.address().port}` }
}

// A lookup that answers from a table of names, each with a list of addresses or a function that gives one.
function fakeLookup(table) {
  const lookup = (hostname, options, callback) => {
    lookup.asked.push(hostname)
    const entry = table[hostname] ?? []
    const all = (typeof entry === 'function' ? entry() : entry).map(address => ({
      address,
      family: address.includes(':') ? 6 : 4
    }))
    setImmediate(() => (options.all ? callback(null, all) : callback(null, all[0]?.address, all[0]?.family)))
  }
  lookup.asked = []
  return lookup
}

module.exports = { ALLOWED, FORBIDDEN, cert, fakeLookup, key, startRawServer, startServers }
