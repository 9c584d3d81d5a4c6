'use strict'

// `createFetch` beside the global `fetch`, against a server in another process that does next to nothing.

const { fork } = require('node:child_process')
const { once } = require('node:events')
const http = require('node:http')
const { brotliCompressSync, gzipSync } = require('node:zlib')
const { createFetch } = require('../../entries/fetch')
const { median } = require('../measure')

const ADDRESS = '127.0.0.1'
const AT_ONCE = 16
const REQUESTS_EACH = 50
const ROUNDS = 41

function serve() {
  const page = JSON.stringify(Array.from({ length: 500 }, (_, id) => ({ id, name: `Item ${id}` })))
  const encoded = new Map([
    ['gzip', gzipSync(page)],
    ['br', brotliCompressSync(page)]
  ])
  const server = http.createServer((request, response) => {
    response.shouldKeepAlive = request.url !== '/close'
    const encoding = `${request.url}`.slice(1)
    if (encoded.has(encoding)) response.setHeader('content-encoding', encoding).end(encoded.get(encoding))
    else response.end('ok')
  })
  server.listen(0, ADDRESS, () => process.send?.(server.address()))
  process.on('disconnect', () => process.exit())
}

/** @type {(send: typeof fetch, url: string) => Promise<number>} */
async function requestsASecond(send, url) {
  async function sendInTurn() {
    for (let sent = 0; sent < REQUESTS_EACH; sent++) await (await send(url)).text()
  }
  const start = performance.now()
  await Promise.all(Array.from({ length: AT_ONCE }, sendInTurn))
  return (AT_ONCE * REQUESTS_EACH * 1000) / (performance.now() - start)
}

/**
 * A collection or the server can slow any round, so this takes the median of the ratios of neighbouring rounds.
 * @type {(title: string, guarded: typeof fetch, url: string) => Promise<void>}
 */
async function compare(title, guarded, url) {
  const rounds = []
  for (let round = 0; round < ROUNDS; round++) {
    const plain = await requestsASecond(fetch, url)
    rounds.push({ plain, ratio: (await requestsASecond(guarded, url)) / plain })
  }
  const ratio = median(rounds.map(round => round.ratio)).toFixed(2)
  const plain = median(rounds.map(round => round.plain)).toFixed(0)
  console.log(`  ${title.padEnd(28)}${ratio}x of ${plain} requests a second`)
}

module.exports = async () => {
  const server = fork(__filename)
  const [{ port }] = await once(server, 'message')
  const guarded = createFetch({ allowAddresses: [ADDRESS] })
  console.log('\ncreateFetch beside the global fetch')
  await compare('Pooled connections', guarded, `http://${ADDRESS}:${port}/`)
  await compare('A connection each', guarded, `http://${ADDRESS}:${port}/close`)
  await compare('14 kB in gzip', guarded, `http://${ADDRESS}:${port}/gzip`)
  await compare('14 kB in Brotli', guarded, `http://${ADDRESS}:${port}/br`)
  const listed = createFetch({ trustHosts: [`${ADDRESS}:${port}`], blockHosts: ['example.com/admin'] })
  await compare('A host entry with a path', listed, `http://${ADDRESS}:${port}/`)
  await Promise.all([guarded.close(), listed.close()])
  server.disconnect()
}

if (require.main === module) serve()
