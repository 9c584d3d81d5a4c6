'use strict'

// The guard behind a proxy. The ecosystem suite runs this file with Squid, on each Node with each undici.

const dns = require('node:dns')
const { once } = require('node:events')
const http = require('node:http')
const net = require('node:net')
const { text } = require('node:stream/consumers')
const { inspect } = require('node:util')
const test = require('ava')
const axios = require('axios')
const undici = require('undici')
const { createFetch } = require('is-url-http/fetch')
const { checkDestination, createAgents, createConnector, createDispatcher } = require('is-url-http/guard')
const { NAMES, clients, failure, guardOptions, refuses, send } = require('../helpers/clients')
const { root, run } = require('../helpers/project')
const { AGENTS_TAKE_PROXY, setProxyVariables, startProxy } = require('../helpers/proxy')
const { ALLOWED, FORBIDDEN, fakeLookup, startServers } = require('../helpers/servers')

const PROXIED_CLIENTS = AGENTS_TAKE_PROXY ? ['createFetch', 'http.get', 'axios'] : ['createFetch']

// After the body, it checks that the proxy has heard of the hosts that the body returns, and of no other.
function scenario(title, scheme, body, proxyOptions) {
  test.serial(`${scheme}: ${title}`, async t => {
    const servers = await startServers(t, scheme)
    const proxy = await startProxy(t, { names: NAMES, ...proxyOptions })
    const hosts = await body(t, { ...servers, proxy: proxy.url })
    t.deepEqual(await proxy.targets(), [...new Set(hosts)].map(host => `${host}:${servers.port}`).toSorted())
    t.is(servers.forbidden.seen, 0)
  })
}

// It shows that a client reaches the allowed server through the proxy, and nothing that is forbidden.
async function isGuarded(t, get, url, first = ALLOWED) {
  t.is(await get(url(first)), ALLOWED)
  t.is(await get(`${url(first)}?to=${url('good.example.com')}`), ALLOWED)
  for (const host of [FORBIDDEN, 'bad.example.com', 'mixed.example.com']) {
    await refuses(t, get(url(host)), 'NOT_PUBLIC')
    await refuses(t, get(`${url(first)}?to=${url(host)}`), 'NOT_PUBLIC')
  }
  t.is((await failure(t, get(url('unknown.example.com')))).code, 'ENOTFOUND')
  return [first, 'good.example.com']
}

for (const scheme of ['http', 'https']) {
  for (const name of PROXIED_CLIENTS) {
    const client = options => clients[name](guardOptions(options))
    const withClient = (title, ...rest) => scenario(`${name}: ${title}`, scheme, ...rest)

    withClient('each request and redirect is judged first', (t, { proxy, url }) => isGuarded(t, client({ proxy }), url))

    withClient('the lists hold, paths too', async (t, { proxy, url, port }) => {
      const get = client({ proxy, keepAlive: true, allowHosts: [`good.example.com:${port}/team`] })
      t.is(await get(`${url('good.example.com')}team/a`), ALLOWED)
      await refuses(t, get(`${url('good.example.com')}team?to=/admin`), 'HOST_NOT_ALLOWED')
      const blocking = client({ proxy, network: 'any', blockHosts: [`${FORBIDDEN}/31`] })
      t.like(await failure(t, blocking(url('bad.example.com'))), { address: FORBIDDEN, entry: `${FORBIDDEN}/31` })
      return ['good.example.com']
    })

    withClient('an open tunnel does not spare a name its lookup', async (t, { proxy, url }) => {
      const lookup = fakeLookup({ 'good.example.com': () => [lookup.asked.length === 1 ? ALLOWED : FORBIDDEN] })
      const get = client({ proxy, lookup, keepAlive: true })
      t.is(await get(url('good.example.com')), ALLOWED)
      await refuses(t, get(url('good.example.com')), 'NOT_PUBLIC')
      return ['good.example.com']
    })

    withClient("a URL cannot reach the proxy's own address", async (t, { proxy }) => {
      await refuses(t, client({ proxy })(proxy.replace('http', scheme)), 'NOT_PUBLIC')
      return []
    })

    withClient('lookup: false leaves names to the proxy, and still judges addresses', async (t, { proxy, url }) => {
      const get = client({ proxy, lookup: false })
      t.is(await get(url('good.example.com')), ALLOWED)
      await refuses(t, get(url(FORBIDDEN)), 'NOT_PUBLIC')
      return ['good.example.com']
    })

    withClient('a lookup that never answers times out', async (t, { proxy, url }) => {
      const error = await failure(t, client({ proxy, lookup: () => {}, timeout: 20 })(url('good.example.com')))
      t.is(error.code, 'ETIMEOUT')
      return []
    })

    withClient('proxy: true reads the environment, and NO_PROXY goes direct and guarded', async (t, { proxy, url }) => {
      setProxyVariables(t, {
        [`${scheme.toUpperCase()}_PROXY`]: proxy,
        NO_PROXY: `.example.com,${FORBIDDEN}`
      })
      await isGuarded(t, client({ proxy: true }), url)
      return [ALLOWED]
    })

    withClient('without the option, the environment is ignored', async (t, { proxy, url }) => {
      setProxyVariables(t, { HTTP_PROXY: proxy, HTTPS_PROXY: proxy })
      t.is(await client()(url(ALLOWED)), ALLOWED)
      return []
    })

    withClient(
      "the proxy's password goes to the proxy alone",
      async (t, { proxy, url, allowed }) => {
        const headers = []
        allowed.on('request', request => headers.push(...Object.keys(request.headers)))
        t.is(await client({ proxy })(url(ALLOWED)), ALLOWED)
        t.notRegex(headers.join(), /authorization/)

        const outcome = await client({ proxy: proxy.replace('hunter', 'wrong-hunter') })(url(ALLOWED)).catch(
          error => `${error.stack} ${error.cause?.stack}`
        )
        t.notRegex(outcome, /hunter|^127/)
        return [ALLOWED]
      },
      { credentials: ['me', 'hunter2@/:#'] }
    )
  }

  scenario('axios takes a trusted proxy from the environment', scheme, (t, { proxy, url }) => {
    setProxyVariables(t, { HTTP_PROXY: proxy, HTTPS_PROXY: proxy })
    const { http: httpAgent, https: httpsAgent } = createAgents(guardOptions({ trustHosts: [proxy] }))
    const get = async target => (await axios.get(target, { httpAgent, httpsAgent })).data
    // On Node 26, the tunnel of axios cannot reach an https URL whose host is an address.
    return isGuarded(t, get, url, 'good.example.com')
  })

  scenario('createDispatcher takes EnvHttpProxyAgent', scheme, (t, { proxy, url }) => {
    setProxyVariables(t, { HTTP_PROXY: proxy, HTTPS_PROXY: proxy })
    const dispatcher = createDispatcher(undici.EnvHttpProxyAgent, guardOptions())
    return isGuarded(t, async target => (await undici.fetch(target, { dispatcher })).text(), url)
  })
}

scenario('a target in the request line of a trusted proxy is judged', 'http', async (t, { proxy, url, port }) => {
  const agent = createAgents(guardOptions({ trustHosts: [proxy] })).http
  const dispatcher = createDispatcher(undici.Agent, guardOptions({ trustHosts: [proxy] }))
  const ways = [
    async path => text(await send(http, proxy, { agent, path })),
    async path => (await dispatcher.request({ origin: proxy, method: 'GET', path })).body.text()
  ]
  for (const get of ways) {
    t.is(await get(url('good.example.com')), ALLOWED)
    for (const host of [FORBIDDEN, 'bad.example.com']) await refuses(t, get(url(host)), 'NOT_PUBLIC')
    // A proxy may read each of these as another host than a browser does.
    for (const host of [`good.example.com\\@${FORBIDDEN}`, '0177.0.0.1']) {
      await refuses(t, get(url(host)), 'INVALID_HOST')
    }
  }

  const connect = host =>
    once(http.request(proxy, { agent, method: 'CONNECT', path: `${host}:${port}` }).end(), 'connect')
  const [response, socket] = await connect(ALLOWED)
  socket.destroy()
  t.is(response.statusCode, 200)
  for (const host of [FORBIDDEN, 'bad.example.com']) await refuses(t, connect(host), 'NOT_PUBLIC')
  return ['good.example.com', ALLOWED]
})

const answering = status => socket => socket.write(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`)
const FAILURES = [
  ['hangs up', socket => socket.destroy(), { code: 'ERR_PROXY_TUNNEL' }],
  ['refuses', answering(403), { code: 'ERR_PROXY_TUNNEL', statusCode: 403 }],
  ['asks for a password', answering(407), { code: 'ERR_PROXY_TUNNEL', statusCode: 407 }]
]

for (const name of PROXIED_CLIENTS) {
  for (const [title, misbehave, expected] of FAILURES) {
    test.serial(`${name}: a tunnel fails once, and its socket closes, if the proxy ${title}`, async t => {
      const closings = []
      const server = net.createServer(socket => {
        closings.push(new Promise(resolve => socket.on('error', () => {}).on('close', resolve)))
        socket.on('data', () => misbehave(socket))
      })
      await once(server.listen(0, FORBIDDEN), 'listening')
      t.teardown(() => server.close())
      const { port } = server.address()
      const get = clients[name](guardOptions({ proxy: `http://me:hunter2@${FORBIDDEN}:${port}` }))
      const error = await failure(t, get(`https://${ALLOWED}:${port}/`))
      t.like(error, expected)
      t.notRegex(inspect(error), /hunter2/)
      t.is((await Promise.all(closings)).length, 1)
    })
  }
}

test.serial('createFetch asks for no tunnel to an http URL, which Squid refuses by default', async t => {
  const { url, port } = await startServers(t, 'http')
  const proxy = await startProxy(t, { names: NAMES })
  await clients.createFetch(guardOptions({ proxy: new URL(proxy.url) }))(url(ALLOWED))
  t.deepEqual(await proxy.stop(), [`GET ${ALLOWED}:${port}`])
})

test.serial('bad uses of proxy throw at creation', async t => {
  const proxy = `http://${FORBIDDEN}:3128`
  const cases = [
    [() => createFetch({ lookup: false }), /only beside the option proxy/],
    [() => createAgents({ lookup: false }), /only beside the option proxy/],
    [() => createAgents({ proxyEnv: {} }), /proxy: true/],
    [() => createFetch({ proxy, noProxy: 'example.com' }), /reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY/],
    [() => createConnector({ proxy }), /only for createFetch and createAgents/],
    [() => createDispatcher(undici.Agent, { proxy }), /only for createFetch and createAgents/],
    ...['', 'proxy.internal:3128', 'socks5://proxy.internal', 'http://me:1/2@proxy.internal', {}, null].map(value => [
      () => createFetch({ proxy: value }),
      /Option proxy must be/
    ])
  ]
  for (const [create, message] of cases) t.throws(create, { instanceOf: TypeError, message })
  if (!AGENTS_TAKE_PROXY) t.throws(() => createAgents({ proxy }), { message: /needs Node 22\.21, 24\.5 or later/ })

  setProxyVariables(t, { HTTPS_PROXY: 'proxy.internal:3128' })
  t.throws(() => createFetch({ proxy: true }), { message: /reads HTTPS_PROXY/ })
})

test.serial('with proxy: true and no proxy in the environment, lookup: false still checks addresses', async t => {
  const { lookup } = dns
  t.teardown(() => (dns.lookup = lookup))
  dns.lookup = fakeLookup(NAMES)
  t.is((await checkDestination('http://bad.example.com', { proxy: true, lookup: false })).address, FORBIDDEN)
})

test("a guard warns once if Node uses the environment's proxy and it does not", t => {
  const warnings = (options, env) =>
    run(
      root,
      process.execPath,
      [
        '-e',
        `process.on('warning', ({ code }) => code === 'IS_URL_HTTP_UNUSED_PROXY' && console.log('warned'))
        require('is-url-http/fetch').createFetch(${options})
        require('is-url-http/guard').createAgents(${options})`
      ],
      { HTTP_PROXY: `http://${FORBIDDEN}:3128`, ...env }
    )
  t.is(warnings('', { NODE_USE_ENV_PROXY: '1' }), 'warned\n')
  t.is(warnings('{ proxy: false }', { NODE_USE_ENV_PROXY: '1' }), '')
  t.is(warnings('', {}), '')
})
