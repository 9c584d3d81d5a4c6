'use strict'

// `createFetch` as a stand-in for the global `fetch`. guard.test.js has its verdicts. The ecosystem suite runs this
// file on each Node with each undici.

const { once } = require('node:events')
const { buffer } = require('node:stream/consumers')
const { inspect } = require('node:util')
const { gzipSync } = require('node:zlib')
const test = require('ava')
const { Agent } = require('undici')
const { createFetch, getRefusal } = require('is-url-http/fetch')
const { NAMES, guardOptions, refuses } = require('../helpers/clients')
const { root, run } = require('../helpers/project')
const { startProxy } = require('../helpers/proxy')
const { ALLOWED, FORBIDDEN, fakeLookup, startServers } = require('../helpers/servers')
const { sized } = require('../helpers/size')

// It echoes a request's body, and gives its method and headers in headers.
async function respond(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost')
  if (pathname === '/never') return
  const body = await buffer(request)
  if (pathname === '/307') return response.writeHead(307, { location: searchParams.get('to') }).end()
  if (pathname === '/gzip') return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('unpacked'))
  const { 'content-type': type = 'text/plain', 'x-mark': mark = '', referer = '' } = request.headers
  response.writeHead(200, { 'content-type': type, 'x-method': request.method, 'x-mark': mark, 'x-referer': referer })
  if (pathname === '/stall') response.write('start')
  else response.end(body)
}

const ROUTES = [
  'https',
  'http through a proxy that resolves',
  ...sized([], ['http', 'http through a proxy', 'https through a proxy'])
]

for (const route of ROUTES) {
  const scenario = (title, body) =>
    test.serial(`${route}: ${title}`, async t => {
      const servers = await startServers(t, route.split(' ')[0], respond)
      const proxy = route.includes('proxy') ? (await startProxy(t, { names: NAMES })).url : undefined
      const routing = { proxy, proxyResolves: route.endsWith('resolves') }
      const fetch = createFetch(guardOptions(routing))
      await body(t, { ...servers, fetch, routing, good: servers.url('good.example.com') })
      t.is(servers.forbidden.seen, 0)
    })

  scenario("it takes the runtime's classes, and gives its Response", async (t, { fetch, good, url }) => {
    const form = new FormData()
    form.set('purpose', 'test')
    form.set('file', new Blob(['contents']), 'a.txt')
    const response = await fetch(new URL(good), { method: 'POST', body: form, headers: new Headers({ 'x-mark': 'a' }) })
    t.true(response instanceof Response)
    t.is(response.headers.get('x-mark'), 'a')
    const echoed = await response.formData()
    t.deepEqual([echoed.get('purpose'), await echoed.get('file').text()], ['test', 'contents'])

    const put = () => new Request(good, { method: 'PUT', body: 'body', referrer: `${good}from` })
    const answer = await fetch(put())
    t.deepEqual(
      [answer.headers.get('x-method'), answer.headers.get('x-referer'), await answer.text()],
      ['PUT', `${good}from`, 'body']
    )
    t.is(await (await fetch(put(), { method: 'POST', body: 'other' })).text(), 'other')
    t.is((await fetch(good, new Request(good, { method: 'DELETE' }))).headers.get('x-method'), 'DELETE')
    await refuses(t, fetch(new Request(url(FORBIDDEN))), 'NOT_PUBLIC')
  })

  scenario('a streamed body, a 307 with a body, and gzip', async (t, { fetch, good, url }) => {
    const parts = Array.from({ length: 40 }, (_, index) => `${index}`.repeat(4096))
    const streamed = await fetch(good, { method: 'POST', body: new Blob(parts).stream(), duplex: 'half' })
    t.true((await streamed.text()) === parts.join(''))

    const redirect = to => fetch(`${good}307?to=${to}`, { method: 'POST', body: 'kept' })
    const followed = await redirect('/end')
    t.deepEqual([followed.url, followed.redirected, await followed.text()], [`${good}end`, true, 'kept'])
    await refuses(t, redirect(url('bad.example.com')), 'NOT_PUBLIC')

    t.is(await (await fetch(new Request(`${good}307?to=/end`, { method: 'PUT', body: 'kept' }))).text(), 'kept')

    t.is(await (await fetch(`${good}gzip`)).text(), 'unpacked')
  })

  scenario("a Request's stream is sent as it comes", async (t, { fetch, good, allowed }) => {
    async function* parts() {
      const arrived = once(allowed, 'request')
      yield Buffer.from('first ')
      await arrived
      yield Buffer.from('second')
    }
    const response = await fetch(new Request(good, { method: 'POST', body: parts(), duplex: 'half' }))
    t.is(await response.text(), 'first second')
  })

  scenario('an abort ends a request at each stage', async (t, { fetch, good, allowed, routing }) => {
    const aborted = { any: true, name: 'AbortError' }
    await t.throwsAsync(fetch(good, { signal: AbortSignal.abort() }), aborted)

    const inLookup = new AbortController()
    const stalling = createFetch(
      guardOptions({ ...routing, timeout: 500, lookup: () => setImmediate(() => inLookup.abort()) })
    )
    await t.throwsAsync(stalling(good, { signal: inLookup.signal }), aborted)

    const beforeAnswer = new AbortController()
    allowed.once('request', () => beforeAnswer.abort())
    await t.throwsAsync(fetch(new Request(`${good}never`, { signal: beforeAnswer.signal })), aborted)

    const inBody = new AbortController()
    const text = (await fetch(`${good}stall`, { signal: inBody.signal })).text()
    inBody.abort()
    await t.throwsAsync(text, aborted)
    t.is((await fetch(good)).status, 200)
  })

  scenario('close waits for a request and its redirects', async (t, { fetch, good }) => {
    const underWay = fetch(`${good}307?to=/end`, { method: 'POST', body: 'last' })
    const closed = fetch.close()
    t.is(await (await underWay).text(), 'last')
    await Promise.all([closed, fetch.close()])
    await t.throwsAsync(fetch(good), { message: /closed/ })
  })

  scenario("undici's limits hold", async (t, { good, routing }) => {
    const limited = createFetch(guardOptions({ ...routing, maxHeaderSize: 1000 }))
    t.is((await limited(good)).status, 200)
    const { cause } = await t.throwsAsync(limited(good, { headers: { 'x-mark': 'long'.repeat(500) } }))
    t.is(cause.code, 'UND_ERR_HEADERS_OVERFLOW')
  })
}

test.serial('it reads its arguments at the call, so the caller may use them again', async t => {
  const { url } = await startServers(t, 'http', respond)
  const fetch = createFetch(guardOptions())
  const [headers, request] = [new Headers(), new Request(url('good.example.com'))]
  const calls = ['a', 'b'].flatMap(mark => {
    for (const changed of [headers, request.headers]) changed.set('x-mark', mark)
    return [fetch(request.url, { headers }), fetch(request)]
  })
  t.is((await Promise.all(calls)).map(response => response.headers.get('x-mark')).join(''), 'aabb')
})

test.serial('it keeps a connection open, until close', async t => {
  const { url, allowed } = await startServers(t, 'http')
  const fetch = createFetch(guardOptions({ connections: 1 }))
  const closed = once(allowed, 'connection').then(([socket]) => once(socket, 'close'))
  for (let count = 0; count < 3; count++) await (await fetch(url('good.example.com'))).text()
  await fetch.close()
  await closed
  t.is(allowed.seen, 1)
})

test.serial("the caller's own dispatcher is never used", async t => {
  const { url, forbidden } = await startServers(t, 'http')
  const fetch = createFetch()
  const dispatcher = new Agent()
  for (const init of [{ dispatcher }, Object.create({ dispatcher })]) {
    await t.throwsAsync(fetch(url(FORBIDDEN), init), { instanceOf: TypeError, message: /takes no dispatcher/ })
  }
  await refuses(t, fetch(new Request(url(FORBIDDEN), { dispatcher })), 'NOT_PUBLIC')
  await refuses(t, fetch(url(FORBIDDEN), { dispatcher: undefined }), 'NOT_PUBLIC')
  t.is(forbidden.seen, 0)
})

test.serial('it can replace the global fetch, and a later one still has its own policy', async t => {
  const { url } = await startServers(t, 'http')
  const original = globalThis.fetch
  t.teardown(() => (globalThis.fetch = original))
  globalThis.fetch = createFetch()
  await refuses(t, fetch(url(FORBIDDEN)), 'NOT_PUBLIC')
  t.is(await (await createFetch({ network: 'any' })(url(FORBIDDEN))).text(), FORBIDDEN)
})

test.serial('a global fetch that ignores dispatchers gets no request', async t => {
  const original = globalThis.fetch
  t.teardown(() => (globalThis.fetch = original))
  const asked = []
  globalThis.fetch = async url => {
    asked.push(url)
    return new Response()
  }
  await t.throwsAsync(createFetch()(`http://${FORBIDDEN}/`), { message: /ignores dispatchers/ })
  t.deepEqual(asked, ['http://is-url-http.invalid/'])
})

test.serial('a wrapper that drops the options of a Request, as that of Next.js does, is still guarded', async t => {
  const { url, forbidden } = await startServers(t, 'http')
  const original = globalThis.fetch
  t.teardown(() => (globalThis.fetch = original))
  globalThis.fetch = (input, init) => (typeof input === 'string' ? original(input, init) : original(input.url ?? input))
  const target = url(FORBIDDEN)
  const lookalike = { url: target, method: 'GET', toString: () => target }
  for (const input of [new URL(target), new Request(target, { method: 'POST', body: 'a' }), lookalike]) {
    await refuses(t, createFetch()(input), 'NOT_PUBLIC')
  }
  t.is(forbidden.seen, 0)
})

test.serial("a Request's body keeps its length and can follow a 307, also under a wrapper of fetch", async t => {
  const { url, allowed } = await startServers(t, 'http', respond)
  const lengths = []
  allowed.on('request', request => lengths.push(request.headers['content-length']))
  const original = globalThis.fetch
  t.teardown(() => (globalThis.fetch = original))
  for (const send of [original, (input, init) => original(input, init)]) {
    globalThis.fetch = send
    const request = new Request(`${url(ALLOWED)}307?to=/end`, { method: 'PUT', body: new Blob(['kept']) })
    t.is(await (await createFetch(guardOptions())(request)).text(), 'kept')
  }
  t.deepEqual(lengths, ['4', '4', '4', '4'])
})

test.serial('a URL that fetch would not dispatch is refused like any other', async t => {
  const { url } = await startServers(t, 'http')
  const fetch = createFetch(guardOptions())
  const blob = URL.createObjectURL(new Blob(['a']))
  for (const target of ['data:,a', ' DATA:,a', blob, 'file:///etc/hosts', 'about:blank', `ws://${ALLOWED}`]) {
    await refuses(t, fetch(target), 'UNSUPPORTED_SCHEME')
    await refuses(t, fetch(new Request(target)), 'UNSUPPORTED_SCHEME')
    await refuses(t, fetch(`${url(ALLOWED)}?to=${target}`), 'UNSUPPORTED_SCHEME')
  }
  await refuses(t, fetch('example.com'), 'MISSING_SCHEME')
  await refuses(t, fetch(`http://${ALLOWED}:99999/`), 'INVALID_PORT')
  for (const [host, reason] of [
    [ALLOWED, 'CREDENTIALS'],
    ['[', 'INVALID_IPV6']
  ]) {
    const error = await t.throwsAsync(fetch(url(`me:hunter2@${host}`)))
    t.is(getRefusal(error).reason, reason)
    t.notRegex(inspect(error), /hunter2/)
  }
})

test.serial('a redirect is trusted only while every URL before it is', async t => {
  const { url, port, forbidden } = await startServers(t, 'http', respond)
  const paths = []
  forbidden.on('request', request => paths.push(request.url.split('?')[0]))
  const names = ['good.example.com', 'bad.example.com', 'other.example.com']
  const [stranger, service, other] = names.map(url)
  const lookup = fakeLookup({ ...NAMES, 'other.example.com': [ALLOWED] })
  const trustHosts = [`bad.example.com:${port}`, `other.example.com:${port}`]
  const fetch = createFetch(guardOptions({ lookup, trustHosts }))
  const post = async (...hops) => (await fetch(hops.join('307?to='), { method: 'POST', body: 'order' })).text()

  // This leaves a connection to the service in the pool.
  t.is(await post(other, service, `${service}pay`), 'order')
  t.is(await post(service, stranger), 'order')
  await refuses(t, post(stranger, `${service}refund`), 'NOT_PUBLIC')
  await refuses(t, post(other, stranger, `${service}refund`), 'NOT_PUBLIC')
  // A trusted host that needs no trust is still reached, and gives none back.
  t.is(await post(stranger, other), 'order')
  await refuses(t, post(stranger, other, `${service}refund`), 'NOT_PUBLIC')
  t.deepEqual(paths, ['/307', '/pay', '/307'])

  const byPath = createFetch(guardOptions({ network: 'any', allowHosts: [names[0]], trustHosts: [`${names[1]}/api`] }))
  t.is((await byPath(`${service}api`)).status, 200)
  await refuses(t, byPath(`${stranger}307?to=${service}api`), 'HOST_NOT_ALLOWED')
})

test('a bad limit throws at creation', t => {
  const cases = [{ timeout: '1s' }, { connectTimeout: -1 }, { maxResponseSize: '5mb' }, { connections: '10' }]
  cases.push({ totalTimeout: 0 }, { totalTimeout: NaN }, { maxResponseSize: -1 }, { maxOrigins: 0 })
  cases.push(...[21, Infinity, -1, 1.5, '1'].map(maxRedirects => ({ maxRedirects })))
  for (const options of [...cases, { headersTimeout: '5s' }, { allowH2: 'true' }, { timeout: 1, connectTimeout: 2 }]) {
    t.throws(() => createFetch(options), { instanceOf: TypeError, message: new RegExp(Object.keys(options)[0]) })
  }
})

test('an option that belongs to each call throws', t => {
  for (const options of [{ signal: AbortSignal.abort() }, { maxRedirections: 0 }]) {
    t.throws(() => createFetch(options), { instanceOf: TypeError, message: /each call of fetch/ })
  }
})

test('an option that this undici or this Node cannot apply throws', t => {
  const [major, minor] = require('undici/package.json').version.split('.').map(Number)
  const tries = (options, isApplied) =>
    isApplied ? t.notThrows(() => createFetch(options)) : t.throws(() => createFetch(options), { message: /undici/ })
  tries({ h2Options: {} }, major === 8 && minor >= 10)
  tries({ allowH2: true }, major < 8 || Number.parseInt(process.versions.undici) >= 8)
})

test('it throws on Bun and Deno', t => {
  for (const name of ['bun', 'deno']) {
    const script = `process.versions.${name} = '1'; require('is-url-http/fetch').createFetch()`
    t.throws(() => run(root, process.execPath, ['-e', script]), { message: /createFetch needs Node/ })
  }
})
