'use strict'

// The limits of `createFetch`. The ecosystem suite runs this file on each Node with each undici.

const { createHash } = require('node:crypto')
const { once } = require('node:events')
const http2 = require('node:http2')
const { setTimeout: sleep } = require('node:timers/promises')
const zlib = require('node:zlib')
const test = require('ava')
const { createFetch } = require('is-url-http/fetch')
const { NAMES, guardOptions } = require('../helpers/clients')
const { root, run } = require('../helpers/project')
const { startProxy } = require('../helpers/proxy')
const { ALLOWED, cert, key, startRawServer, startServers } = require('../helpers/servers')

const ENCODERS = {
  identity: body => body,
  gzip: zlib.gzipSync,
  deflate: zlib.deflateSync,
  br: zlib.brotliCompressSync,
  'gzip, br': body => zlib.brotliCompressSync(zlib.gzipSync(body))
}

// `hops` redirects come first, and then `size` bytes. With `stall` the body never ends, and with `delay` all is late.
async function respond(request, response) {
  const url = new URL(request.url, 'http://localhost')
  const { hops = 0, size = 0, status = 200, delay = 0, encoding, stall } = Object.fromEntries(url.searchParams)
  await sleep(Number(delay))
  if (hops > 0) {
    url.searchParams.set('hops', hops - 1)
    return response.writeHead(302, { location: url.search }).end('This body does not count.')
  }
  const body = ENCODERS[encoding ?? 'identity'](Buffer.alloc(Number(size), 'a'))
  response.writeHead(Number(status), {
    'content-type': 'text/plain',
    ...(encoding && { 'content-encoding': encoding })
  })
  if (stall) response.write(body)
  else response.end(body)
}

// Gives a function that asks `respond` for an answer, and a promise for each connection that its server has had.
async function start(t, options) {
  const { url, allowed } = await startServers(t, 'http', respond)
  const closings = []
  allowed.on('connection', socket => closings.push(new Promise(resolve => socket.on('close', resolve))))
  const fetch = createFetch(guardOptions(options))
  return { fetch, closings, get: (answer, init) => fetch(`${url(ALLOWED)}?${new URLSearchParams(answer)}`, init) }
}

const textOf = async response => (await response).text()

async function passesLimit(t, promise, option) {
  const { cause } = await t.throwsAsync(promise, { instanceOf: TypeError })
  t.regex(cause.message, new RegExp(`of ${option}$`))
}

for (const encoding of [undefined, ...Object.keys(ENCODERS)]) {
  test.serial(`maxResponseSize counts to the byte, with the encoding ${encoding}`, async t => {
    const encoded = encoding && { encoding }
    for (const size of [5, 300_000]) {
      const { get, closings } = await start(t, { maxResponseSize: size })
      await passesLimit(t, textOf(get({ size: size + 1, stall: true, ...encoded })), 'maxResponseSize')
      await closings[0]
      await passesLimit(t, textOf(get({ size: size + 1, ...encoded })), 'maxResponseSize')
      t.is((await textOf(get({ size, hops: 1, ...encoded }))).length, size)
    }
  })
}

test.serial('the limits hold over HTTP/2, and through a proxy', async t => {
  const server = http2.createSecureServer({ cert, key }, respond)
  await once(server.listen(0, ALLOWED), 'listening')
  server.on('session', session => t.teardown(() => session.destroy()))
  t.teardown(() => server.close())
  const { url } = await startServers(t, 'http', respond)
  const proxy = (await startProxy(t, { names: NAMES })).url
  const routes = [
    [url(ALLOWED), { proxy }],
    [url(ALLOWED), { proxy, proxyResolves: true }]
  ]
  const major = Number.parseInt(require('undici/package.json').version)
  if (major < 8 || Number.parseInt(process.versions.undici) >= 8) {
    routes.push([`https://${ALLOWED}:${server.address().port}/`, { allowH2: true }])
  }
  for (const [origin, options] of routes) {
    const get = (query, limits) => textOf(createFetch(guardOptions({ ...options, ...limits }))(`${origin}?${query}`))
    await passesLimit(t, get('size=101', { maxResponseSize: 100 }), 'maxResponseSize')
    await passesLimit(t, get('size=101&encoding=gzip', { maxResponseSize: 100 }), 'maxResponseSize')
    await passesLimit(t, get('size=1&stall=1', { totalTimeout: 100 }), 'totalTimeout')
    await passesLimit(t, get('hops=2', { maxRedirects: 1 }), 'maxRedirects')
    t.is(await get('hops=1&size=2', { maxResponseSize: 2, maxRedirects: 1 }), 'aa')
  }
})

test.serial('a compressed response behaves as that of the global fetch', async t => {
  const { get } = await start(t)
  const describe = async response => {
    const { ok, redirected, status, statusText, type, url, headers } = response
    t.true(response instanceof Response)
    t.throws(() => headers.set('a', 'b'), { instanceOf: TypeError })
    const blob = await response.blob()
    const body = [blob.type, await blob.text(), response.bodyUsed]
    return { ok, redirected, status, statusText, type, url, encoding: headers.get('content-encoding'), body }
  }
  for (const status of [200, 404, 999]) {
    const response = await get({ hops: 1, size: 3, encoding: 'gzip', status })
    const expected = await describe(await fetch(response.url.replace('hops=0', 'hops=1')))
    const copy = response.clone()
    t.deepEqual([await describe(copy.clone()), await describe(response)], [expected, expected])
  }
  t.is((await get({ size: 3, encoding: 'gzip' }, { method: 'HEAD' })).body, null)

  const reader = (await get({ size: 3, encoding: 'gzip' })).body.getReader({ mode: 'byob' })
  t.is((await reader.read(new Uint8Array(8))).value.length, 3)
  t.true((await reader.read(new Uint8Array(8))).done)
})

test.serial('cancelling or aborting a compressed body closes its connection', async t => {
  const { get, closings } = await start(t)
  const answer = { size: 3, encoding: 'gzip', stall: true }
  await (await get(answer)).body.cancel()
  await closings[0]
  const controller = new AbortController()
  const text = (await get(answer, { signal: controller.signal })).text()
  controller.abort()
  await t.throwsAsync(text, { any: true, name: 'AbortError' })
})

test.serial('integrity is checked, within maxResponseSize', async t => {
  const { get } = await start(t, { maxResponseSize: 100 })
  const integrity = `sha256-${createHash('sha256').update('aaa').digest('base64')}`
  for (const encoding of ['identity', 'gzip']) {
    t.is(await textOf(get({ size: 3, encoding }, { integrity })), 'aaa')
    t.regex((await t.throwsAsync(get({ size: 4, encoding }, { integrity }))).cause.message, /integrity/)
    await passesLimit(t, get({ size: 101, encoding }, { integrity }), 'maxResponseSize')
  }
})

test.serial('maxRedirects counts the redirects that are followed', async t => {
  for (const maxRedirects of [0, 1, undefined]) {
    const { get } = await start(t, { maxRedirects })
    const hops = maxRedirects ?? 20
    t.is((await get({ hops })).redirected, hops > 0)
    await passesLimit(t, get({ hops: hops + 1 }), 'maxRedirects')
    t.is((await get({ hops: 30 }, { redirect: 'manual' })).status, 302)
    t.is((await get({ status: 302 })).status, 302)
  }
})

test.serial('totalTimeout ends a call at each stage, and closes its connection', async t => {
  const options = { totalTimeout: 150, timeout: Infinity }
  const silent = await startRawServer(t)
  const fetch = createFetch(guardOptions({ ...options, lookup: () => {} }))
  const stalledUpload = { method: 'POST', body: new ReadableStream(), duplex: 'half' }
  const { get, closings } = await start(t, options)
  const calls = [
    fetch('http://good.example.com/'),
    fetch(`https://${silent.authority}/`),
    fetch(`http://${silent.authority}/`),
    fetch(`http://${silent.authority}/`, stalledUpload),
    textOf(get({ size: 1, stall: true })),
    textOf(get({ size: 1, stall: true, encoding: 'gzip' }))
  ]
  await Promise.all(calls.map(call => passesLimit(t, call, 'totalTimeout')))
  await Promise.all([...silent.closings, ...closings, fetch.close()])
  // No one of these redirects is too slow.
  await passesLimit(t, get({ hops: 10, delay: 50 }), 'totalTimeout')
})

test.serial('calls to one origin connect at once, and those that gave up in its queue never do', async t => {
  for (const [connections, expected] of [
    [undefined, 10],
    [2, 2]
  ]) {
    const { authority, closings } = await startRawServer(t)
    const fetch = createFetch(guardOptions({ connections, totalTimeout: 200 }))
    await Promise.all(Array.from({ length: 10 }, () => passesLimit(t, fetch(`https://${authority}/`), 'totalTimeout')))
    await Promise.all([...closings, fetch.close()])
    await sleep(50)
    t.is(closings.length, expected)
  }
})

test.serial('a body that has arrived can be read later, and Infinity lifts the limits', async t => {
  const response = await (await start(t, { totalTimeout: 300 })).get({ size: 1 })
  await sleep(350)
  t.is(await response.text(), 'a')
  const { get } = await start(t, { totalTimeout: Infinity, maxResponseSize: Infinity })
  t.is(await textOf(get({ size: 1, delay: 20, encoding: 'gzip' })), 'a')
})

test.serial('the defaults are 10 seconds to connect and 300 in all, and no timer outlives a call', t => {
  const script = `
    const delays = []
    const original = setTimeout
    globalThis.setTimeout = (run, delay, ...rest) => {
      delays.push(Math.round(delay / 5000) * 5)
      return original(run, delay, ...rest)
    }
    const server = require('node:http').createServer((_, response) => response.end('unread')).unref()
    server.on('connection', socket => socket.unref()).listen(0, '${ALLOWED}', async () => {
      await require('is-url-http/fetch').createFetch({ network: 'any' })('http://${ALLOWED}:' + server.address().port)
      console.log(delays.includes(10), delays.includes(300), process.getActiveResourcesInfo().includes('Timeout'))
    })`
  t.is(run(root, process.execPath, ['-e', script]), 'true true false\n')
})

test.serial('maxOrigins counts the origins with a request under way', async t => {
  const { url } = await startServers(t, 'http', respond)
  const fetch = createFetch(guardOptions({ maxOrigins: 2, lookup: async () => ALLOWED }))
  const get = (index, query) => fetch(`${url(`host${index}.example.com`)}?size=1&${query}`)
  for (let index = 0; index < 5; index++) t.is(await textOf(get(index)), 'a')
  const [first, second] = [await get(5, 'stall=1'), await get(6, 'stall=1')]
  await passesLimit(t, get(7), 'maxOrigins')
  await first.body.cancel()
  t.is(await textOf(get(7)), 'a')
  await second.body.cancel()
})
