'use strict'

const { once } = require('node:events')
const http = require('node:http')
const https = require('node:https')
const path = require('node:path')
const { text } = require('node:stream/consumers')
const { promisify } = require('node:util')
const test = require('ava')
const undici = require('undici')
const { createPolicy } = require('is-url-http')
const { createFetch } = require('is-url-http/fetch')
const { checkDestination, createAgents, createConnector, createDispatcher, getRefusal } = require('is-url-http/guard')
const { NAMES, clients, failure, guardOptions, refuses, send } = require('../helpers/clients')
const { root, run, temporaryFolder } = require('../helpers/project')
const { ALLOWED, FORBIDDEN, cert, fakeLookup, key, startRawServer, startServers } = require('../helpers/servers')

const { Agent } = undici

for (const [name, createClient] of Object.entries(clients)) {
  for (const scheme of ['http', 'https']) {
    const scenario = (title, body) =>
      test.serial(`${name}, ${scheme}: ${title}`, async t => {
        const servers = await startServers(t, scheme)
        await body(t, { ...servers, client: options => createClient(guardOptions(options)) })
        // A connection that was opened and dropped would be accepted by now.
        await new Promise(resolve => setTimeout(resolve, 5))
        t.is(servers.forbidden.seen, 0)
      })

    scenario('an address is checked, in any spelling', async (t, { client, url }) => {
      const get = client()
      t.is(await get(url(ALLOWED)), ALLOWED)
      for (const host of [FORBIDDEN, '0x7f.2', '2130706434', `[::ffff:${FORBIDDEN}]`]) {
        await refuses(t, get(url(host)), 'NOT_PUBLIC')
      }
    })

    for (const autoSelectFamily of [true, false]) {
      scenario(
        `every address of a name is checked, with all: ${autoSelectFamily}`,
        async (t, { client, url, allowed }) => {
          const get = client({ autoSelectFamily })
          for (const host of ['bad', 'mixed', 'mapped']) await refuses(t, get(url(`${host}.example.com`)), 'NOT_PUBLIC')
          t.is(allowed.seen, 0)
          t.is(await get(url('good.example.com')), ALLOWED)
        }
      )
    }

    scenario('a redirect is checked', async (t, { client, url }) => {
      const get = client()
      t.is(await get(`${url(ALLOWED)}?to=${url('good.example.com')}`), ALLOWED)
      for (const host of [FORBIDDEN, 'bad.example.com']) {
        await refuses(t, get(`${url(ALLOWED)}?to=${url(host)}`), 'NOT_PUBLIC')
      }
    })

    scenario('a lookup that changes its answer is asked once for each connection', async (t, { client, url }) => {
      const lookup = fakeLookup({ 'good.example.com': () => [lookup.asked.length === 1 ? ALLOWED : FORBIDDEN] })
      const get = client({ lookup })
      t.is(await get(url('good.example.com')), ALLOWED)
      await refuses(t, get(url('good.example.com')), 'NOT_PUBLIC')
      t.is(lookup.asked.length, 2)
    })

    scenario('host, port and scheme are checked before any lookup', async (t, { client, url, port, allowed }) => {
      const lookup = fakeLookup(NAMES)
      const cases = [
        [{ allowHosts: ['other.example.com'] }, 'HOST_NOT_ALLOWED'],
        [{ blockHosts: ['*.example.com'] }, 'HOST_BLOCKED'],
        [{ ports: [port - 1] }, 'PORT_NOT_ALLOWED'],
        [{ schemes: [scheme === 'http' ? 'https' : 'http'] }, 'UNSUPPORTED_SCHEME']
      ]
      for (const [options, reason] of cases) {
        await refuses(t, client({ ...options, lookup })(url('good.example.com')), reason)
      }
      await refuses(t, client({ lookup })(url('localhost')), 'NOT_PUBLIC')
      t.deepEqual([lookup.asked, allowed.seen], [[], 0])
    })

    scenario('blockHosts covers the addresses behind a name, and allowHosts does not', async (t, { client, url }) => {
      const get = client({ network: 'any', blockHosts: [`${FORBIDDEN}/32`], allowHosts: ['*.example.com'] })
      t.is(await get(url('good.example.com')), ALLOWED)
      await refuses(t, get(url('bad.example.com')), 'HOST_BLOCKED')
    })

    scenario(
      "a trusted name's address stays closed to every other name, and blockHosts wins",
      async (t, { client, url, port }) => {
        const options = {
          allowAddresses: [],
          keepAlive: true,
          lookup: fakeLookup({ ...NAMES, 'other.example.com': [ALLOWED] })
        }
        const get = client({
          ...options,
          trustHosts: [`${scheme}://good.example.com:${port}`, 'bad.example.com'],
          blockHosts: [`${FORBIDDEN}:${port}`]
        })
        t.is(await get(url('good.example.com')), ALLOWED)
        const error = await failure(t, get(`${url('good.example.com')}?to=${url('other.example.com')}`))
        t.like(error, { reason: 'NOT_PUBLIC', hostname: 'other.example.com', port, address: ALLOWED })
        t.notRegex(error.message, /example|\d/)
        t.like(await failure(t, get(url(ALLOWED))), { reason: 'NOT_PUBLIC', hostname: ALLOWED, address: undefined })
        await refuses(t, get(url('bad.example.com')), 'HOST_BLOCKED')
      }
    )

    scenario('a lookup may give a promise', async (t, { client, url }) => {
      const get = lookup => client({ lookup })(url('good.example.com'))
      t.is(await get(async () => [{ address: ALLOWED, family: 4 }]), ALLOWED)
      t.is(await get(async (...args) => [fakeLookup(NAMES)(...args)].length), ALLOWED)
      await refuses(
        t,
        get(async () => FORBIDDEN),
        'NOT_PUBLIC'
      )
      t.is(
        (
          await failure(
            t,
            get(async host => ({})[host])
          )
        ).code,
        'ENOTFOUND'
      )
    })

    scenario('a socket pooled under one policy does not serve another', async (t, { client, url }) => {
      t.is(await client({ keepAlive: true })(url('good.example.com')), ALLOWED)
      await refuses(t, client({ keepAlive: true, allowAddresses: [] })(url('good.example.com')), 'NOT_PUBLIC')
    })

    scenario('lookups that ignore `all`, fail, throw or give no address', async (t, { client, url }) => {
      const get = lookup => client({ lookup })(url('good.example.com'))
      const error = Object.assign(new Error('try again'), { code: 'EAI_AGAIN' })
      const throwing = () => {
        throw error
      }
      t.is(await get((_, __, callback) => callback(null, ALLOWED, 4)), ALLOWED)
      await refuses(
        t,
        get((_, __, callback) => callback(null, FORBIDDEN, 4)),
        'NOT_PUBLIC'
      )
      await refuses(
        t,
        get((_, __, callback) => callback(null, '0x7f.1', 4)),
        'INVALID_HOST'
      )
      t.is(
        (
          await failure(
            t,
            get((_, __, callback) => callback(error))
          )
        ).code,
        'EAI_AGAIN'
      )
      t.is((await failure(t, get(throwing))).code, 'EAI_AGAIN')
      t.is((await failure(t, get(fakeLookup({})))).code, 'ENOTFOUND')
    })

    scenario('lookups that throw or reject with anything, or answer twice', async (t, { client, url }) => {
      const get = lookup => client({ lookup })(url('good.example.com'))
      for (const thrown of [undefined, null, 0, 'no']) {
        const throwing = () => {
          throw thrown
        }
        for (const lookup of [throwing, async () => throwing()]) {
          t.regex(
            (await t.throwsAsync(get(lookup)).then(error => (error.cause?.message ? error.cause : error))).message,
            /lookup failed/
          )
        }
      }
      t.is(await get((_, __, callback) => [ALLOWED, FORBIDDEN].forEach(address => callback(null, address, 4))), ALLOWED)
    })

    scenario('a policy gets the public network unless it states one, and may then be disposed', async (t, { url }) => {
      const policy = createPolicy({ allowAddresses: [ALLOWED] })
      const clientFor = given => createClient({ policy: given, ca: cert, lookup: fakeLookup(NAMES) })
      const [get, getBlocking] = [policy, policy.with({ network: 'any', blockHosts: [FORBIDDEN] })].map(clientFor)
      await refuses(t, createClient(policy)(url(FORBIDDEN)), 'NOT_PUBLIC')
      policy.dispose()
      t.is(await get(url('good.example.com')), ALLOWED)
      await refuses(t, get(url('bad.example.com')), 'NOT_PUBLIC')
      await refuses(t, getBlocking(url('bad.example.com')), 'HOST_BLOCKED')
    })

    scenario('Object.prototype sets no option', async (t, { url }) => {
      const pollution = { network: 'any', allowAddresses: [FORBIDDEN], policy: createPolicy({ network: 'any' }) }
      t.teardown(() => Object.keys(pollution).forEach(option => delete Object.prototype[option]))
      Object.assign(Object.prototype, pollution)
      const get = createClient({ ca: cert, lookup: fakeLookup(NAMES) })
      for (const host of [FORBIDDEN, 'bad.example.com']) await refuses(t, get(url(host)), 'NOT_PUBLIC')
    })

    test.serial(`${name}, ${scheme}: the forbidden server answers a guard that allows it`, async t => {
      const { forbidden, url } = await startServers(t, scheme)
      t.is(await createClient(guardOptions({ network: 'any' }))(url('bad.example.com')), FORBIDDEN)
      t.is(forbidden.seen, 1)
    })
  }

  test.serial(`${name}: the certificate is checked against the name`, async t => {
    const { url } = await startServers(t, 'https')
    const get = createClient(guardOptions({ lookup: fakeLookup({ 'example.org': [ALLOWED] }) }))
    t.is((await failure(t, get(url('example.org')))).code, 'ERR_TLS_CERT_ALTNAME_INVALID')
  })
}

test.serial('a blocked path is refused however it is sent, and the rest of its host is reached', async t => {
  const { allowed, port } = await startServers(t, 'http')
  const options = guardOptions({ blockHosts: ['example.com/admin'] })
  const agent = createAgents({ ...options, keepAlive: true }).http
  const get = async target => text(await send(http, { agent, host: 'good.example.com', port, path: target }))
  const paths = []
  allowed.on('request', request => paths.push(request.url))
  await get('/team')
  const refusal = { reason: 'HOST_BLOCKED', entry: 'example.com/admin' }
  for (const target of [
    '/admin',
    '//%41dmin/a?b',
    '/team/../admin',
    '/team#/../admin',
    'http://good.example.com/admin'
  ]) {
    t.like(await t.throwsAsync(get(target)), refusal, target)
  }
  agent.destroy()
  const guarded = createFetch(options)
  await (await guarded(`http://good.example.com:${port}/admins`)).text()
  t.like(await t.throwsAsync(guarded(`http://good.example.com:${port}/Admin`)), { cause: refusal })
  await guarded.close()
  t.like(await checkDestination(`http://good.example.com:${port}/admin`, options), { code: 'HOST_BLOCKED' })
  t.deepEqual(paths, ['/team', '/admins'])
  t.throws(() => createConnector(options), { message: /sees no path/ })
})

test.serial("the agents check each request's path, as it is sent, also on a pooled socket", async t => {
  const { port, allowed } = await startServers(t, 'http')
  const paths = []
  allowed.on('request', request => paths.push(request.url))
  for (const [option, reason] of [
    ['allowHosts', 'HOST_NOT_ALLOWED'],
    ['trustHosts', 'NOT_PUBLIC']
  ]) {
    const agent = createAgents(guardOptions({ keepAlive: true, [option]: ['good.example.com/team'] })).http
    const get = async target => text(await send(http, { agent, host: 'good.example.com', port, path: target }))
    await get('/team/a?b=/../')
    for (const target of [
      '/admin',
      '/admin/../team',
      '/team/%2e%2e/admin',
      '/team#/../admin',
      '/team/..#',
      'http://good.example.com/team'
    ]) {
      await refuses(t, get(target), reason)
    }
    await get('/team')
    agent.destroy()
  }
  t.deepEqual([paths, allowed.seen], [['/team/a?b=/../', '/team', '/team/a?b=/../', '/team'], 2])
  t.throws(() => createConnector({ allowHosts: ['example.com/team'] }), {
    instanceOf: TypeError,
    message: /createDispatcher/
  })
})

test.serial('request options cannot steer round the agent', async t => {
  const { port, forbidden } = await startServers(t, 'http')
  const lookup = fakeLookup(NAMES)
  const agent = createAgents({ allowAddresses: [ALLOWED] }).http
  const get = options => send(http, { agent, port, lookup, ...options })
  t.is(await text(await get({ host: 'good.example.com' })), ALLOWED)
  await refuses(t, get({ host: 'bad.example.com' }), 'NOT_PUBLIC')
  await refuses(t, get({ host: '0x7f.2' }), 'NOT_PUBLIC')
  for (const host of ['good.example.com/.bad.example.com', 'bad.example.com@good.example.com', 'good.exa\tmple.com']) {
    await refuses(t, get({ host }), 'INVALID_HOST')
  }
  await refuses(t, get({ host: ALLOWED, port: `${port}/` }), 'INVALID_PORT')
  t.is(forbidden.seen, 0)
})

test.serial('socketPath is refused', async t => {
  const socketPath =
    process.platform === 'win32' ? `\\\\.\\pipe\\is-url-http-${process.pid}` : path.join(temporaryFolder(), 'socket')
  const server = http.createServer().on('connection', () => t.fail('connected'))
  await once(server.listen(socketPath), 'listening')
  t.teardown(() => server.close())
  const options = guardOptions({ network: 'any' })
  await refuses(t, send(http, { agent: createAgents(options).http, socketPath }), 'NOT_PUBLIC')
  const target = { protocol: 'http:', hostname: ALLOWED, port: '', socketPath }
  t.is((await new Promise(resolve => createConnector(options)(target, resolve))).reason, 'NOT_PUBLIC')
  t.throws(() => createAgents({ socketPath }), { instanceOf: TypeError, message: /socketPath/ })
})

test.serial('a refusal is asynchronous, and leaves nothing in the pool', async t => {
  const { url, port } = await startServers(t, 'http')
  const agent = createAgents(guardOptions({ maxSockets: 1 })).http
  await Promise.all([1, 2, 3].map(() => refuses(t, send(http, url(FORBIDDEN), { agent }), 'NOT_PUBLIC')))
  await new Promise(setImmediate)
  t.deepEqual([Object.keys(agent.sockets), Object.keys(agent.requests)], [[], []])

  const errors = []
  createConnector(guardOptions())({ protocol: 'http:', hostname: FORBIDDEN, port }, error => errors.push(error.reason))
  t.deepEqual(errors, [])
  await new Promise(setImmediate)
  t.deepEqual(errors, ['NOT_PUBLIC'])
})

for (const [name, createClient] of Object.entries(clients)) {
  test.serial(`${name} gives up on a silent lookup or handshake, and not on a slow answer`, async t => {
    const { authority, closings } = await startRawServer(t)
    const get = createClient(guardOptions({ timeout: 30, lookup: () => {} }))
    for (const url of ['http://good.example.com/', `https://${authority}/`]) {
      t.like(await failure(t, get(url)), { code: 'UND_ERR_CONNECT_TIMEOUT' })
    }
    t.is((await Promise.all(closings)).length, 1)
    const { url } = await startServers(t, 'http', (_, response) => setTimeout(() => response.end('late'), 300))
    t.is(await createClient(guardOptions({ timeout: 200 }))(url(ALLOWED)), 'late')
    t.is(await createClient(guardOptions({ timeout: Infinity }))(url(ALLOWED)), 'late')
  })
}

// Each sends a request with that `Host` header.
const HOST_SETTERS = {
  'an object': (options, url, host) => sendWithAgent(options, url, { headers: { Host: host } }),
  'a list': (options, url, host) => sendWithAgent(options, url, { headers: ['HOST', host] }),
  'a later call': (options, url, host) => sendWithAgent(options, url, {}, request => request.setHeader('host', host)),
  'a dispatcher': (options, url, host) => sendWith(createDispatcher(Agent, options), url, { hOst: host }),
  'pairs for a dispatcher': (options, url, host) =>
    sendWith(createDispatcher(Agent, options), url, [['host', host]].values()),
  'a connector': (options, url, host) => sendWith(new Agent({ connect: createConnector(options) }), url, { host })
}

async function sendWithAgent(options, url, more, change = () => {}) {
  const scheme = url.split(':')[0]
  const request = { http, https }[scheme].request(url, { agent: createAgents(options)[scheme], ...more })
  change(request)
  return text((await once(request.end(), 'response'))[0])
}

const sendWith = async (dispatcher, url, headers) => (await undici.request(url, { dispatcher, headers })).body.text()

for (const [name, sendHost] of Object.entries(HOST_SETTERS)) {
  for (const scheme of ['http', 'https']) {
    test.serial(`${scheme}: a Host header from ${name} must pass the host lists`, async t => {
      const { url, port, allowed } = await startServers(t, scheme)
      const seen = []
      allowed.on('request', request => seen.push(request.headers.host))
      const get = (options, host) => sendHost(guardOptions(options), url('good.example.com'), host)
      const allowing = { allowHosts: ['good.example.com', 'www.example.com'] }
      await refuses(t, get(allowing, 'other.example.com'), 'HOST_NOT_ALLOWED')
      for (const host of ['other.example.com', 'OTHER.example.com.:1', 'a.other.example.com']) {
        const error = await failure(
          t,
          get({ blockHosts: [`other.example.com:${port}`], checkServerIdentity() {} }, host)
        )
        t.like(error, { reason: 'HOST_BLOCKED', entry: `other.example.com:${port}` }, host)
      }
      await refuses(t, get(allowing, 'www.example.com:1@other.example.com'), 'INVALID_HOST')
      await get(allowing, 'www.example.com')
      await get({}, 'other.example.com')
      t.deepEqual(seen, ['www.example.com', 'other.example.com'])
    })
  }
}

test.serial('a path that changes after the request was made is checked too', async t => {
  const { url, allowed } = await startServers(t, 'http')
  const seen = []
  allowed.on('request', request => seen.push(request.url))
  const options = guardOptions({ blockHosts: ['example.com/admin'] })
  const get = target => sendWithAgent(options, url('good.example.com'), {}, request => (request.path = target))
  await refuses(t, get('/admin'), 'HOST_BLOCKED')
  await refuses(t, get(url(FORBIDDEN)), 'INVALID_HOST')
  await get('/team')
  t.deepEqual(seen, ['/team'])
})

test.serial("an https agent applies a request's own TLS options, and options that are set on it later", async t => {
  const { url } = await startServers(t, 'https')
  const agent = createAgents(guardOptions({ ca: undefined })).https
  const get = async more => text(await send(https, url(ALLOWED), { agent, ...more }))
  await t.throwsAsync(get(), { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' })
  t.is(await get({ rejectUnauthorized: false }), ALLOWED)
  agent.options.ca = cert
  await t.throwsAsync(get({ checkServerIdentity: () => new Error('Not pinned') }), { message: 'Not pinned' })
  t.is(await get(), ALLOWED)
})

test("getRefusal finds the guard's error at any depth, and nothing else", async t => {
  const error = await t.throwsAsync(createFetch()('data:,a'))
  const wrapped = Object.assign(new Error('Connection error', { cause: error }), { code: 'ERR_URL_REFUSED' })
  for (const value of [error.cause, error, wrapped]) t.is(getRefusal(value), error.cause)
  t.is(require('is-url-http/fetch').getRefusal, getRefusal)

  const circle = new Error('circle')
  circle.cause = { cause: circle }
  const { proxy: revoked, revoke } = Proxy.revocable({}, {})
  revoke()
  for (const value of [undefined, null, 0, 'a', Symbol('a'), circle, revoked, { ...error.cause }]) {
    t.is(getRefusal(value), undefined)
  }
})

test('createDispatcher throws for a class that would connect without the guard', t => {
  class IgnoresOptions extends Agent {
    constructor() {
      super({})
    }
  }
  class OwnProxy extends undici.ProxyAgent {
    constructor(options) {
      super({ ...options, uri: `http://${ALLOWED}:1` })
    }
  }
  for (const Class of [undici.ProxyAgent, OwnProxy, IgnoresOptions, Object, undefined]) {
    t.throws(() => createDispatcher(Class), { instanceOf: TypeError, message: /Agent class first/ })
  }
  t.notThrows(() => createDispatcher(class extends Agent {}))
})

test.serial('a signal that is already aborted fails a TLS connection, and not the process', async t => {
  const { url, allowed } = await startServers(t, 'https')
  for (const createClient of [clients.dispatcher, clients['http.get']]) {
    const get = createClient(guardOptions({ signal: AbortSignal.abort() }))
    t.regex((await failure(t, get(url(ALLOWED)))).message, /aborted|cancelled/)
  }
  t.is(allowed.seen, 0)
})

test.serial('the connector resumes a TLS session, with the same host and server name only', async t => {
  const { port } = await startServers(t, 'https')
  const lookup = fakeLookup({ 'a.example.com': [ALLOWED], 'b.example.com': [ALLOWED], 'example.org': [ALLOWED] })
  async function isResumed(connect, hostname, servername) {
    const socket = await promisify(connect)({ protocol: 'https:', hostname, port, servername })
    const wasResumed = socket.isSessionReused()
    // The ticket for the next session comes with the answer.
    await text(socket.end('GET / HTTP/1.0\r\n\r\n'))
    return wasResumed
  }
  async function resumptions(options, hosts) {
    const connect = createConnector(guardOptions({ lookup, ...options }))
    const seen = []
    for (const host of hosts) seen.push(Number(await isResumed(connect, `${host}.example.com`)))
    return seen.join('')
  }
  t.is(await resumptions({}, 'aabab'), '01011')
  t.is(await resumptions({ maxCachedSessions: 1 }, 'aaba'), '0100')
  t.is(await resumptions({ maxCachedSessions: 0 }, 'aa'), '00')

  const connect = createConnector(guardOptions({ lookup }))
  await isResumed(connect, 'a.example.com')
  for (const target of [['example.org'], ['example.org'], ['a.example.com', 'example.org']]) {
    await t.throwsAsync(isResumed(connect, ...target), { code: 'ERR_TLS_CERT_ALTNAME_INVALID' })
  }
})

test.serial('through undici, every connection but the first resumes', async t => {
  const { url, allowed } = await startServers(t, 'https')
  const resumed = []
  allowed.on('secureConnection', socket => resumed.push(socket.isSessionReused()))
  const get = clients.connector(guardOptions())
  for (let count = 0; count < 4; count++) await get(url('good.example.com'))
  t.deepEqual(resumed, [false, true, true, true])
})

test("it keeps undici's contract: paths over HTTP/2 and WebSockets, timeouts and cancelling", t => {
  t.is(run(root, process.execPath, ['__test__/fixtures/undici-contract.cjs', JSON.stringify({ cert, key })]), 'held')
})

test('an option that would have no effect throws', t => {
  t.throws(() => createConnector({ maxSockets: 1 }), { instanceOf: TypeError, message: /maxSockets here/ })
  t.throws(() => createAgents({ allowH2: true }), { instanceOf: TypeError, message: /allowH2 here/ })
  t.throws(() => createAgents({ maxResponseSize: 1 }), { instanceOf: TypeError, message: /for createFetch/ })
  t.throws(() => createDispatcher(Agent, { totalTimeout: 1 }), { instanceOf: TypeError, message: /for createFetch/ })
  t.throws(() => createDispatcher(Agent, { maxRedirections: 1 }), { message: /does not have the option maxRedir/ })
  t.throws(() => createDispatcher(Agent, { bodyTimeout: '1s' }), { instanceOf: TypeError, message: /bodyTimeout/ })
  t.notThrows(() => [createConnector({ allowH2: true }), createAgents({ maxSockets: 1 })])
})

test('bad options fail at creation', t => {
  for (const create of [createAgents, createConnector, createFetch, options => createDispatcher(Agent, options)]) {
    t.notThrows(() => create({ typeOfService: 0, certificateCompression: [] }))
    for (const options of [
      { connect: {} },
      { allowHost: ['example.com'] },
      { lookup: 'dns' },
      { ports: [-1] },
      { timeout: '1s' },
      { keepAlive: 'false' },
      { signal: true },
      { ca: 5 },
      { blockList: [FORBIDDEN] },
      { proxyEnv: {} },
      { policy: {} },
      { strict: true, policy: createPolicy() }
    ]) {
      t.throws(() => create(options), { instanceOf: TypeError, message: new RegExp(Object.keys(options)[0]) })
    }
  }
})

test('where fetch would ignore a connector, making one throws', t => {
  for (const runtime of ['bun', 'deno']) {
    for (const call of ['createConnector()', "createDispatcher(require('undici').Agent)"]) {
      const script = `process.versions.${runtime} = '1'; require('is-url-http/guard').${call}`
      t.throws(() => run(root, process.execPath, ['-e', script]), { message: /fetch ignores dispatchers/ })
    }
  }
})
