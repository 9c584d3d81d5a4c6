'use strict'

// The guard behind a proxy. The ecosystem suite runs this file on each Node with each undici, and with Squid.

const { execFile } = require('node:child_process')
const dns = require('node:dns')
const { once } = require('node:events')
const http = require('node:http')
const { text } = require('node:stream/consumers')
const { inspect, promisify } = require('node:util')
const test = require('ava')
const axios = require('axios')
const undici = require('undici')
const { createFetch } = require('is-url-http/fetch')
const { checkDestination, createAgents, createConnector, createDispatcher } = require('is-url-http/guard')
const { NAMES, clients, failure, guardOptions, refuses, send } = require('../helpers/clients')
const { root } = require('../helpers/project')
const { setProxyVariables, startProxy } = require('../helpers/proxy')
const { ALLOWED, FORBIDDEN, fakeLookup, startRawServer, startServers } = require('../helpers/servers')
const { sized } = require('../helpers/size')

const PROXIED_CLIENTS = ['createFetch', 'http.get', ...sized([], ['axios', 'dispatcher', 'connector'])]
const GOOD = 'good.example.com'
// Squid takes no login without a password.
const LOGINS = [['me', 'hunter2@/:#'], ...(process.env.TEST_PROXY === 'squid' ? [] : [['hunter2', '']])]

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
  t.is(await get(`${url(first)}?to=${url(GOOD)}`), ALLOWED)
  for (const host of [FORBIDDEN, 'bad.example.com', 'mixed.example.com']) {
    await refuses(t, get(url(host)), 'NOT_PUBLIC')
    await refuses(t, get(`${url(first)}?to=${url(host)}`), 'NOT_PUBLIC')
  }
  t.is((await failure(t, get(url('unknown.example.com')))).code, 'ENOTFOUND')
}

// Everything that a log could show of a value.
const dump = value => inspect(value, { depth: Infinity, showHidden: true, maxStringLength: null })

for (const scheme of ['http', 'https']) {
  for (const name of PROXIED_CLIENTS) {
    // A connector sees no request, so it can only tunnel.
    for (const proxyResolves of name === 'connector' ? [false] : [false, true]) {
      const client = options => clients[name](guardOptions({ proxyResolves, ...options }))
      const withClient = (title, ...rest) =>
        scenario(`${name}, by ${proxyResolves ? 'name' : 'address'}: ${title}`, scheme, ...rest)
      const heard = proxyResolves ? GOOD : ALLOWED

      for (const isSecure of [false, true]) {
        withClient(
          `each request and redirect is judged before an ${isSecure ? 'https' : 'http'} proxy gets it`,
          async (t, { proxy, url }) => {
            await isGuarded(t, client({ proxy }), url)
            await refuses(t, client({ proxy })(`${scheme}://${new URL(proxy).host}`), 'NOT_PUBLIC')
            return [ALLOWED, heard]
          },
          { isSecure }
        )
      }

      withClient('the lists hold', async (t, { proxy, url, port }) => {
        const blocking = client({ proxy, network: 'any', blockHosts: [`${FORBIDDEN}/31`] })
        t.like(await failure(t, blocking(url('bad.example.com'))), { address: FORBIDDEN, entry: `${FORBIDDEN}/31` })
        if (name === 'connector') return []
        const get = client({ proxy, keepAlive: true, allowHosts: [`${GOOD}:${port}/team`] })
        t.is(await get(`${url(GOOD)}team/a`), ALLOWED)
        await refuses(t, get(`${url(GOOD)}team?to=/admin`), 'HOST_NOT_ALLOWED')
        return [heard]
      })

      withClient('each new connection is checked, and a silent lookup times out', async (t, { proxy, url }) => {
        const lookup = fakeLookup({ [GOOD]: () => [lookup.asked.length === 1 ? ALLOWED : FORBIDDEN] })
        const get = client({ proxy, lookup })
        t.is(await get(url(GOOD)), ALLOWED)
        await refuses(t, get(url(GOOD)), 'NOT_PUBLIC')
        t.is((await failure(t, client({ proxy, lookup: () => {}, timeout: 20 })(url(GOOD)))).code, 'ETIMEOUT')
        return [heard]
      })

      withClient('proxy: true reads the environment, and NO_PROXY is still guarded', async (t, { proxy, url }) => {
        setProxyVariables(t, { [`${scheme.toUpperCase()}_PROXY`]: proxy, NO_PROXY: `.example.com,${FORBIDDEN}` })
        await isGuarded(t, client({ proxy: true }), url)
        return [ALLOWED]
      })

      for (const credentials of LOGINS) {
        withClient(
          `a login ${credentials[1] ? 'with' : 'without'} a password goes to the proxy alone`,
          async (t, { proxy, url, allowed }) => {
            const headers = []
            allowed.on('request', request => headers.push(...Object.keys(request.headers)))
            const get = client({ proxy, keepAlive: true })
            t.is(await get(`${url(ALLOWED)}?to=/`), ALLOWED)
            t.notRegex(headers.join(), /authorization/)
            const wrong = client({ proxy: proxy.replace('hunter', 'wrong-hunter') })
            const outcome = await wrong(url(ALLOWED)).catch(dump)
            t.notRegex(outcome, /hunter|^127/)
            if (name === 'createFetch') t.regex(outcome, /asks for a login/)
            return [ALLOWED]
          },
          { credentials }
        )
      }
    }

    scenario(
      `${name}: the proxy cannot be given another answer, and the server still sees the name`,
      scheme,
      async (t, { proxy, url, port, allowed }) => {
        const seen = once(allowed, 'request')
        t.is(await clients[name](guardOptions({ proxy }))(url(GOOD)), ALLOWED)
        const [{ headers, socket }] = await seen
        t.deepEqual([headers.host, socket.servername ?? GOOD], [`${GOOD}:${port}`, GOOD])
        return [ALLOWED]
      },
      { names: { [GOOD]: [FORBIDDEN] } }
    )

    if (name === 'connector') continue
    scenario(`${name}: lookup: false leaves names to the proxy`, scheme, async (t, { proxy, url }) => {
      const get = clients[name](guardOptions({ proxy, lookup: false }))
      t.is(await get(url(GOOD)), ALLOWED)
      await refuses(t, get(url(FORBIDDEN)), 'NOT_PUBLIC')
      return [GOOD]
    })
  }

  for (const proxyResolves of [false, true]) {
    const credentials = ['me', 'hunter2']
    scenario(
      `an error of axios shows no login, with proxyResolves: ${proxyResolves}`,
      scheme,
      async (t, { proxy, url }) => {
        const { http: httpAgent, https: httpsAgent } = createAgents(guardOptions({ proxy, proxyResolves }))
        const options = { httpAgent, httpsAgent, proxy: false, validateStatus: () => false }
        const error = await t.throwsAsync(axios.get(url(ALLOWED), options))
        t.is(error.status, 200)
        t.notRegex(dump(error), new RegExp(`hunter2|${btoa(credentials.join(':'))}`))
        return [ALLOWED]
      },
      { credentials }
    )
  }

  scenario('axios takes a trusted proxy from the environment', scheme, async (t, { proxy, url }) => {
    setProxyVariables(t, { HTTP_PROXY: proxy, HTTPS_PROXY: proxy })
    const { http: httpAgent, https: httpsAgent } = createAgents(guardOptions({ trustHosts: [proxy] }))
    const get = async target => (await axios.get(target, { httpAgent, httpsAgent })).data
    // On Node 26, the tunnel of axios cannot reach an https URL whose host is an address.
    await isGuarded(t, get, url, GOOD)
    return [GOOD]
  })

  scenario("with EnvHttpProxyAgent, the guard's own tunnels are used", scheme, async (t, { proxy, url }) => {
    setProxyVariables(t, { HTTP_PROXY: proxy, HTTPS_PROXY: proxy })
    const dispatcher = createDispatcher(undici.EnvHttpProxyAgent, guardOptions())
    await isGuarded(t, async target => (await undici.fetch(target, { dispatcher })).text(), url)
    return [ALLOWED]
  })
}

// Asks for an https URL through a proxy that axios has been given.
function getWithProxyOfAxios(proxy, url, httpsAgent) {
  const { protocol, hostname, port } = new URL(proxy)
  return axios.get(url, { httpsAgent, proxy: { protocol, host: hostname, port } })
}

scenario(
  'an https proxy of axios, which the guard cannot screen, gets no request',
  'https',
  async (t, { proxy, url }) => {
    for (const rejectUnauthorized of [true, false]) {
      const agent = createAgents(guardOptions({ rejectUnauthorized })).https
      await t.throwsAsync(getWithProxyOfAxios(proxy, url(FORBIDDEN), agent), { message: /Set proxy: false in axios/ })
    }
    return []
  },
  { isSecure: true }
)

scenario('if axios passed on only TLS options, its tunnel would carry no request', 'https', async (t, servers) => {
  servers.allowed.on('request', () => t.fail('requested'))
  const agent = createAgents(guardOptions()).https
  delete agent.options.write
  const request = getWithProxyOfAxios(servers.proxy, servers.url(GOOD), agent)
  await t.throwsAsync(request, { message: /Set proxy: false in axios/ })
  return [GOOD]
})

scenario('a target in the request line of a trusted proxy is judged', 'http', async (t, { proxy, url, port }) => {
  const agent = createAgents(guardOptions({ trustHosts: [proxy] })).http
  const dispatcher = createDispatcher(undici.Agent, guardOptions({ trustHosts: [proxy] }))
  const ways = [
    async path => text(await send(http, proxy, { agent, path })),
    async path => (await dispatcher.request({ origin: proxy, method: 'GET', path })).body.text()
  ]
  for (const get of ways) {
    t.is(await get(url(GOOD)), ALLOWED)
    for (const host of [FORBIDDEN, 'bad.example.com']) await refuses(t, get(url(host)), 'NOT_PUBLIC')
    // A proxy may read each of these as another host than a browser does.
    for (const host of [`${GOOD}\\@${FORBIDDEN}`, '0177.0.0.1']) await refuses(t, get(url(host)), 'INVALID_HOST')
  }

  const connect = host =>
    once(http.request(proxy, { agent, method: 'CONNECT', path: `${host}:${port}` }).end(), 'connect')
  const [response, socket] = await connect(ALLOWED)
  socket.destroy()
  t.is(response.statusCode, 200)
  for (const host of [FORBIDDEN, 'bad.example.com']) await refuses(t, connect(host), 'NOT_PUBLIC')
  return [GOOD, ALLOWED]
})

scenario('with no tunnel, each request is checked, and its path names no host', 'http', async (t, servers) => {
  const { proxy, url, port } = servers
  const lookup = fakeLookup({ [GOOD]: () => [lookup.asked.length === 1 ? ALLOWED : FORBIDDEN] })
  const agent = createAgents(guardOptions({ proxy, proxyResolves: true, lookup, keepAlive: true })).http
  await refuses(t, send(http, url(GOOD), { agent, path: `@${FORBIDDEN}:${port}/` }), 'INVALID_HOST')
  t.is(await text(await send(http, url(GOOD), { agent })), ALLOWED)
  await refuses(t, send(http, url(GOOD), { agent }), 'NOT_PUBLIC')
  return [GOOD]
})

scenario('maxSockets counts a tunnel that is still opening', 'http', async (t, { proxy, url, allowed }) => {
  const get = clients['http.get'](guardOptions({ proxy, keepAlive: true, maxSockets: 2 }))
  await Promise.all(Array.from({ length: 10 }, () => get(url(GOOD))))
  t.is(allowed.seen, 2)
  return [ALLOWED]
})

const answering = status => socket => socket.write(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`)
const FAILURES = [
  ['hangs up', socket => socket.destroy(), { code: 'ERR_PROXY_TUNNEL' }],
  ['repeats the request', (socket, request) => socket.write(request), { code: 'ERR_PROXY_TUNNEL' }],
  ['refuses', answering(403), { code: 'ERR_PROXY_TUNNEL', statusCode: 403 }],
  ['asks for a password', answering(407), { code: 'ERR_PROXY_TUNNEL', statusCode: 407 }],
  ['never answers', () => {}, { code: 'UND_ERR_CONNECT_TIMEOUT' }],
  [
    'opens it to a silent server',
    (socket, request) => request.startsWith('CONNECT') && answering(200)(socket),
    { code: 'UND_ERR_CONNECT_TIMEOUT' }
  ]
]

for (const name of PROXIED_CLIENTS) {
  for (const [title, misbehave, expected] of FAILURES) {
    test.serial(`${name}: a tunnel fails once, and its socket closes, if the proxy ${title}`, async t => {
      const { authority, closings } = await startRawServer(t, misbehave, FORBIDDEN)
      const timeout = expected.code === 'ERR_PROXY_TUNNEL' ? undefined : 200
      const get = clients[name](guardOptions({ proxy: `http://me:hunter2@${authority}`, timeout }))
      const error = await failure(t, get(`https://${ALLOWED}/`))
      t.like(error, expected)
      t.notRegex(dump(error), new RegExp(`hunter2|${btoa('me:hunter2')}`))
      t.is((await Promise.all(closings)).length, 1)
    })
  }

  test.serial(`${name}: a tunnel is tried to each address, until one opens`, async t => {
    const asked = []
    const { authority } = await startRawServer(t, (socket, request) => {
      const [method, target] = request.split(' ')
      if (method !== 'CONNECT') return socket.end('HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok')
      asked.push(target)
      if (asked.length > 1) answering(asked.length === 2 ? 503 : 200)(socket)
    })
    const lookup = fakeLookup({ [GOOD]: ['::1', ALLOWED, `::ffff:${FORBIDDEN}`] })
    const get = clients[name]({ proxy: `http://${authority}`, network: 'any', lookup, timeout: 1000 })
    t.is(await get(`http://${GOOD}/`), 'ok')
    t.deepEqual(asked, [`${ALLOWED}:80`, `${FORBIDDEN}:80`, '[::1]:80'])
  })

  if (name === 'connector') continue
  for (const isSecure of [false, true]) {
    test.serial(
      `${name}: an ${isSecure ? 'https' : 'http'} proxy that refuses tunnels needs proxyResolves`,
      async t => {
        const { url, port } = await startServers(t, 'http')
        const proxy = await startProxy(t, { names: NAMES, refusesTunnels: true, isSecure })
        const get = options => clients[name](guardOptions({ proxy: new URL(proxy.url), ...options }))(url(GOOD))
        const error = await failure(t, get())
        t.like(error, { code: 'ERR_PROXY_TUNNEL', statusCode: 403 })
        t.regex(error.message, /proxyResolves: true. The proxy must then refuse private addresses itself/)
        t.deepEqual([await get({ proxyResolves: true }), await get({ lookup: false })], [ALLOWED, ALLOWED])
        const log = (await proxy.stop()).toSorted()
        t.deepEqual(log, [`CONNECT ${ALLOWED}:${port}`, `GET ${GOOD}:${port}`, `GET ${GOOD}:${port}`])
      }
    )
  }
}

test.serial('an aborted request, and a destroyed agent, close a tunnel that is still opening', async t => {
  let giveUp
  const { authority, closings } = await startRawServer(t, () => giveUp())
  const options = guardOptions({ proxy: `http://${authority}`, timeout: Infinity })
  const agent = createAgents(options).http
  for (const get of [(url, more) => send(http, url, { agent, ...more }), createFetch(options)]) {
    const controller = new AbortController()
    giveUp = () => controller.abort()
    await t.throwsAsync(get(`http://${ALLOWED}/`, { signal: controller.signal }), { any: true, name: 'AbortError' })
  }
  giveUp = () => agent.destroy()
  await t.throwsAsync(send(http, `http://${ALLOWED}/`, { agent }), { code: 'ECONNRESET' })
  await Promise.all(closings)
  await new Promise(setImmediate)
  t.deepEqual([closings.length, Object.keys(agent.sockets), agent.totalSocketCount], [3, [], 0])
})

test.serial('bad uses of proxy throw at creation', async t => {
  const proxy = `http://${FORBIDDEN}:3128`
  const cases = [
    [() => createFetch({ lookup: false }), /only beside the option proxy/],
    [() => createAgents({ proxy: false, proxyResolves: true }), /only beside the option proxy/],
    [() => createFetch({ proxy, lookup: false, proxyResolves: false }), /lookup cannot be false/],
    [() => createFetch({ proxy, proxyResolves: 'yes' }), /proxyResolves must be true or false/],
    [() => createAgents({ proxyEnv: {} }), /proxy: true/],
    [() => createFetch({ proxy, noProxy: 'example.com' }), /reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY/],
    [() => createConnector({ proxy, proxyResolves: true }), /Use createDispatcher/],
    ...['', 'proxy.internal:3128', 'socks5://proxy.internal', 'http://me:1/2@proxy.internal', {}, null].map(value => [
      () => createFetch({ proxy: value }),
      /Option proxy must be/
    ])
  ]
  for (const [create, message] of cases) t.throws(create, { instanceOf: TypeError, message })

  setProxyVariables(t, { HTTPS_PROXY: 'proxy.internal:3128' })
  t.throws(() => createFetch({ proxy: true }), { message: /reads HTTPS_PROXY/ })
})

test.serial('lookup: false still checks the addresses of a host that does not go through the proxy', async t => {
  const { lookup } = dns
  t.teardown(() => (dns.lookup = lookup))
  dns.lookup = fakeLookup(NAMES)
  const isDirect = async () =>
    (await checkDestination('http://bad.example.com', { proxy: true, lookup: false })).address === FORBIDDEN
  t.true(await isDirect())

  setProxyVariables(t, { HTTP_PROXY: `http://${FORBIDDEN}:3128`, no_proxy: '' })
  const direct = ['*', 'Example.com', 'a, .example.com', 'a *.example.com', 'bad.example.com.', 'bad.example.com:80']
  const proxied = ['', ',', 'ad.example.com', '*.bad.example.com', 'bad.example.com:443', FORBIDDEN, '<local>']
  for (const value of [...direct, ...proxied]) {
    process.env.no_proxy = value
    t.is(await isDirect(), direct.includes(value), value)
  }
})

test.serial("without the option, each guard uses the environment's proxy if Node is told to", async t => {
  const { url } = await startServers(t, 'http')
  // Only a request that goes through the proxy fails.
  const { authority } = await startRawServer(t, answering(403))
  const proxyVariables = { HTTP_PROXY: `http://${authority}` }
  const outcomes = async (env, { flags = [], first = '', options } = {}) => {
    const script = `${first}
      const gets = Object.values(require('./__test__/helpers/clients').clients)
        .map(create => create(${JSON.stringify({ allowAddresses: [ALLOWED], ...options })})('${url(ALLOWED)}'))
        .map(get => get.then(() => 'direct', error => error.cause?.code ?? error.code))
      Promise.all(gets).then(all => process.stdout.write([...new Set(all)].join()))`
    const settings = { cwd: root, env: { ...process.env, ...env } }
    return (await promisify(execFile)(process.execPath, [...flags, '-e', script], settings)).stdout
  }
  const told = { ...proxyVariables, NODE_USE_ENV_PROXY: '1' }
  t.is(await outcomes(told), 'ERR_PROXY_TUNNEL')
  t.is(await outcomes(told, { options: { proxy: false } }), 'direct')
  t.is(await outcomes(proxyVariables), 'direct')
  const guardingAll = "require('node:http').globalAgent = require('is-url-http/guard').createAgents().http"
  t.is(await outcomes(told, { first: guardingAll }), 'ERR_PROXY_TUNNEL')
  if (process.allowedNodeEnvironmentFlags.has('--use-env-proxy')) {
    t.is(await outcomes(proxyVariables, { flags: ['--use-env-proxy'] }), 'ERR_PROXY_TUNNEL')
    t.is(await outcomes(told, { flags: ['--no-use-env-proxy'] }), 'direct')
  }
  if (http.setGlobalProxyFromEnv) {
    const first = `require('node:http').setGlobalProxyFromEnv(${JSON.stringify(proxyVariables)})`
    t.is(await outcomes({}, { first }), 'ERR_PROXY_TUNNEL')
  }
})
