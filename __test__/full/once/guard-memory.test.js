'use strict'

// The memory that a guarded fetch takes. The ecosystem suite runs this file on each Node with each undici.

const { execFile } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const http = require('node:http')
const path = require('node:path')
const { Readable, pipeline } = require('node:stream')
const { promisify } = require('node:util')
const { gzipSync } = require('node:zlib')
const test = require('ava')
const { temporaryFolder } = require('../../helpers/project')
const { ALLOWED, startServers } = require('../../helpers/servers')

async function runJob(t, name, job) {
  const script = path.join(__dirname, '../../fixtures/fetch-memory.cjs')
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', script, name, JSON.stringify(job)])
  t.log(stdout)
  return JSON.parse(stdout)
}

function* repeated(chunk, times) {
  for (let count = 0; count < times; count++) yield chunk
}

const MEGABYTE = Buffer.alloc(1e6)
// A gzip file may have several members, one after another.
const TEN_GIGABYTES = Buffer.concat([...repeated(gzipSync(MEGABYTE), 10_000)])

for (const [title, encoding, chunk, times] of [
  ['expands to 10 GB', 'gzip', TEN_GIGABYTES, 1],
  ['expands twice, to 10 GB', 'gzip, gzip', gzipSync(TEN_GIGABYTES), 1],
  ['never ends', undefined, MEGABYTE, Infinity]
]) {
  test.serial(`with no options, a response that ${title} is refused in under 200 MB`, async t => {
    const { url } = await startServers(t, 'http', (_, response) => {
      if (encoding) response.setHeader('content-encoding', encoding)
      pipeline(Readable.from(repeated(chunk, times)), response, () => {})
    })
    for (const keepsBody of [false, true]) {
      const { message, before, peak } = await runJob(t, 'download', { url: url(ALLOWED), keepsBody })
      t.regex(message, /100000000 bytes of maxResponseSize/)
      // `text()` keeps the 100 MB that are allowed. With those, Node's own fetch takes the whole process to about 200.
      t.true((keepsBody ? peak - before : peak) < 200)
    }
  })
}

test.serial('a Request streams a file of 300 MB, as with the global fetch', async t => {
  const file = path.join(temporaryFolder(), 'upload')
  fs.writeFileSync(file, '')
  fs.truncateSync(file, 300e6)
  const { url } = await startServers(t, 'http', async (request, response) => {
    let size = 0
    for await (const chunk of request) size += chunk.length
    response.end(JSON.stringify([Number(request.headers['content-length']), size]))
  })
  const plain = await runJob(t, 'upload', { url: url(ALLOWED), file })
  const guarded = await runJob(t, 'upload', { url: url(ALLOWED), file, isGuarded: true })
  t.deepEqual(guarded.received, [300e6, 300e6])
  t.true(guarded.peak < plain.peak + 100)
})

// It is both the proxy and every host, and offers to keep each connection open for ten minutes.
async function startEveryHost(t) {
  const server = http.createServer({ keepAliveTimeout: 600_000 }, (_, response) => response.end('ok'))
  server.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
  })
  await once(server.listen(0, ALLOWED), 'listening')
  t.teardown(() => server.close().closeAllConnections())
  return server.address().port
}

for (const [route, optionsFor] of Object.entries({
  directly: () => ({}),
  'through tunnels': proxy => ({ proxy }),
  'through a proxy with lookup: false': proxy => ({ proxy, lookup: false })
})) {
  test.serial(`the heap stays flat over 12,000 hosts, ${route}`, async t => {
    const port = await startEveryHost(t)
    const { growth } = await runJob(t, 'crawl', {
      port,
      hosts: 12_000,
      options: optionsFor(`http://${ALLOWED}:${port}`)
    })
    // That would be 220 bytes for each of the last 9,000.
    t.true(growth < 2)
  })
}
