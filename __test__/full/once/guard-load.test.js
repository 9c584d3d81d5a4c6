'use strict'

// Many requests at once, with aborts and failing lookups. ava fails the file on any uncaught error. The ecosystem suite
// runs it on each Node with each undici, and with Squid.

const http = require('node:http')
const https = require('node:https')
const net = require('node:net')
const { text } = require('node:stream/consumers')
const { setTimeout: sleep } = require('node:timers/promises')
const test = require('ava')
const { createFetch } = require('is-url-http/fetch')
const { createAgents } = require('is-url-http/guard')
const { NAMES, guardOptions, send } = require('../../helpers/clients')
const { startProxy } = require('../../helpers/proxy')
const { createRandom } = require('../../helpers/random')
const { ALLOWED, FORBIDDEN, startServers } = require('../../helpers/servers')

const REQUESTS = 2000

const CLIENTS = {
  createFetch(options) {
    const fetch = createFetch({ ...options, connections: 100 })
    return { get: async (url, signal) => (await fetch(url, { signal })).text(), close: fetch.close }
  },
  createAgents(options) {
    const agents = createAgents({ ...options, keepAlive: true, maxSockets: 100 })
    return {
      async get(url, signal) {
        const [module, agent] = url.startsWith('https') ? [https, agents.https] : [http, agents.http]
        const response = await send(module, url, { agent, signal })
        // An abort in the middle of the body is emitted on the request too.
        response.req.on('error', () => {})
        return text(response)
      },
      close: () => Object.values(agents).forEach(agent => agent.destroy())
    }
  }
}

// Each kind of request has a host, and the outcome that it must have unless it is aborted.
const KINDS = [
  ['good.example.com', ALLOWED],
  ['good.example.com', ALLOWED],
  [ALLOWED, ALLOWED],
  [FORBIDDEN, 'NOT_PUBLIC'],
  ['bad.example.com', 'NOT_PUBLIC'],
  ['mixed.example.com', 'NOT_PUBLIC'],
  ['unknown.example.com', 'ENOTFOUND'],
  ['failing.example.com', 'EAI_AGAIN']
]

// Gives the set of the sockets that any client in this process has opened, and that are still open.
function watchSockets(t) {
  const open = new Set()
  const { connect } = net.Socket.prototype
  net.Socket.prototype.connect = function (...args) {
    open.add(this.once('close', () => open.delete(this)))
    return connect.apply(this, args)
  }
  t.teardown(() => (net.Socket.prototype.connect = connect))
  return open
}

for (const [name, createClient] of Object.entries(CLIENTS)) {
  for (const scheme of ['http', 'https']) {
    for (const route of ['direct', 'through a proxy', 'through a proxy that resolves']) {
      test.serial(`${name}, ${scheme}, ${route}`, async t => {
        const proxyResolves = route.endsWith('resolves')
        const { url, port, forbidden } = await startServers(t, scheme)
        const proxy = route === 'direct' ? undefined : await startProxy(t, { names: NAMES })
        const open = watchSockets(t)
        const { below, chance, pick } = createRandom()
        async function lookup(hostname) {
          await sleep(below(50))
          if (hostname === 'failing.example.com') throw Object.assign(new Error('Try again'), { code: 'EAI_AGAIN' })
          return NAMES[hostname]
        }
        const client = createClient(guardOptions({ proxy: proxy?.url, proxyResolves, lookup, timeout: 60_000 }))

        const counts = { aborted: 0, answered: 0, failed: 0 }
        async function request() {
          const [host, expected] = pick(KINDS)
          const controller = new AbortController()
          if (chance(40)) setTimeout(() => controller.abort(), below(pick([10, 100, 3000])))
          const outcome = await client.get(url(host), controller.signal).catch(error => {
            const { reason, code } = error.cause ?? error
            return reason ?? code
          })
          if (outcome === expected) counts[expected === ALLOWED ? 'answered' : 'failed']++
          else if (controller.signal.aborted && outcome !== FORBIDDEN) counts.aborted++
          else t.fail(`${host} gave ${outcome}`)
        }
        await Promise.all(Array.from({ length: REQUESTS }, request))
        await client.close()
        for (let waited = 0; open.size > 0 && waited < 100; waited++) await sleep(100)

        t.log(JSON.stringify(counts))
        t.true(Object.values(counts).every(count => count > 100))
        t.deepEqual({ leaked: open.size, forbidden: forbidden.seen }, { leaked: 0, forbidden: 0 })
        const heard = (proxyResolves ? [ALLOWED, 'good.example.com'] : [ALLOWED]).map(host => `${host}:${port}`)
        if (proxy) t.deepEqual(await proxy.targets(), heard)
      })
    }
  }
}
