'use strict'

// A proxy on loopback: a mock, or Squid where TEST_PROXY says so. Both take names from a table, and resolve none.
//
// `startProxy` gives its `url`, and `stop`, which ends it and gives its log: `GET host:port` for each request.
// `targets` ends it too, and gives each `host:port` once, in order. With `isSecure` its URL is https, and with
// `refusesTunnels` it answers each CONNECT with 403, as Squid does by default for any port but 443.

const { once } = require('node:events')
const http = require('node:http')
const net = require('node:net')
const { pipeline } = require('node:stream')
const tls = require('node:tls')
const { ALLOWED, FORBIDDEN, cert, key } = require('./servers')
const { startSquid } = require('./squid')

// The tests' guards do not allow this address, so they show that a proxy needs no trust.
const ADDRESS = FORBIDDEN

async function startMock(t, { names, credentials, refusesTunnels }) {
  const heard = []
  const sockets = new Set()
  const expected = credentials && `Basic ${Buffer.from(credentials.join(':')).toString('base64')}`

  // Gives where to connect, or the status to answer with.
  function route(request, url) {
    const { hostname, port, pathname, search } = new URL(url)
    heard.push(`${request.method} ${hostname}:${port}`)
    if (request.headers['proxy-authorization'] !== expected) return { status: 407 }
    if (refusesTunnels && request.method === 'CONNECT') return { status: 403 }
    const host = names[hostname]?.[0] ?? hostname
    return [ALLOWED, FORBIDDEN].includes(host) ? { host, port, path: pathname + search } : { status: 403 }
  }

  const server = http.createServer((request, response) => {
    if (request.url.startsWith('/')) return response.writeHead(400).end()
    const { status, ...target } = route(request, request.url)
    if (status) return response.writeHead(status).end()
    const { 'proxy-authorization': _, ...headers } = request.headers
    const onward = http.request({ ...target, method: request.method, headers, agent: false }, answer =>
      pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => {})
    )
    request.pipe(onward).on('error', () => response.destroy())
    response.on('close', () => onward.destroy())
  })
  server.on('connect', (request, socket) => {
    socket.on('error', () => {})
    const { status, host, port } = route(request, `http://${request.url}`)
    if (status) return socket.resume().end(`HTTP/1.1 ${status} Refused\r\ncontent-length: 0\r\n\r\n`)
    const onward = net.connect(port, host, () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    pipeline(socket, onward, socket, () => {})
  })
  server.on('connection', socket => sockets.add(socket.on('close', () => sockets.delete(socket))))
  await once(server.listen({ port: 0, host: ADDRESS, backlog: 4096 }), 'listening')

  async function stop() {
    server.close()
    for (const socket of sockets) socket.destroy()
    return heard
  }
  t.teardown(stop)
  return { port: server.address().port, stop }
}

// Gives the port of a server that takes TLS off, and passes the rest on.
async function startTlsFront(t, port) {
  const server = tls.createServer({ cert, key }, socket =>
    pipeline(socket, net.connect(port, ADDRESS), socket, () => {})
  )
  await once(server.listen(0, ADDRESS), 'listening')
  t.teardown(() => server.close())
  return server.address().port
}

async function startProxy(t, options) {
  const start = process.env.TEST_PROXY === 'squid' ? startSquid : startMock
  const { port, stop } = await start(t, { ...options, address: ADDRESS })
  const login = options.credentials ? `${options.credentials.filter(Boolean).map(encodeURIComponent).join(':')}@` : ''
  const url = options.isSecure
    ? `https://${login}${ADDRESS}:${await startTlsFront(t, port)}`
    : `http://${login}${ADDRESS}:${port}`
  const targets = async () => [...new Set((await stop()).map(line => line.split(' ')[1]))].toSorted()
  return { url, stop, targets }
}

// A machine that reaches its registry through a proxy has some of these set.
for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY', 'NODE_USE_ENV_PROXY']) {
  delete process.env[name]
  delete process.env[name.toLowerCase()]
}

function setProxyVariables(t, variables) {
  Object.assign(process.env, variables)
  t.teardown(() => Object.keys(variables).forEach(name => delete process.env[name]))
}

module.exports = { setProxyVariables, startProxy }
