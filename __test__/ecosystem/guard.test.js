'use strict'

// The guard's examples, and the switches that its docs warn of, on each Node with each client.

const { execFile } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const http2 = require('node:http2')
const path = require('node:path')
const { promisify } = require('node:util')
const test = require('ava')
const { readExample } = require('../helpers/docs')
const { createProject, onNode, versionIn } = require('../helpers/ecosystem')
const { toCommonJs } = require('../helpers/examples')
const { ALLOWED, FORBIDDEN, cert, key, startServers } = require('../helpers/servers')

const nodes = Object.fromEntries([20, 22, 24, 26].map(major => [major, onNode(major)]))
const examples = {
  undici: toCommonJs(readExample('guard.md', 'With undici')),
  axios: toCommonJs(readExample('guard.md', 'With axios, got or node:http'))
}
const names = { 'good.example.com': ALLOWED, 'bad.example.com': FORBIDDEN }
const GUARDED = [ALLOWED, ALLOWED, 'NOT_PUBLIC', 'NOT_PUBLIC', 'NOT_PUBLIC', 'NOT_PUBLIC']

// Each is the package, its oldest Node here, and what its other ways of use give.
const undici = {
  request: GUARDED.slice(0, 4),
  allowH2: GUARDED,
  blockHosts: ['HOST_BLOCKED'],
  'blockHosts, interceptors.dns': ['HOST_BLOCKED']
}
const CLIENTS = [
  ['undici@6', 20, undici],
  ['undici@7', 20, undici],
  ['undici@latest', 22, undici],
  ['axios@latest', 20, { httpVersion: [FORBIDDEN], adapter: [FORBIDDEN] }],
  ['got@14', 20, { http2: [FORBIDDEN] }],
  ['got@latest', 22, { http2: ['NOT_PUBLIC'] }]
]

async function startForbiddenHttp2(t) {
  const server = http2.createSecureServer({ cert, key }, (_, response) => response.end(FORBIDDEN))
  await once(server.listen(0, FORBIDDEN), 'listening')
  t.teardown(() => server.close())
  return `https://${FORBIDDEN}:${server.address().port}/`
}

for (const [specifier, oldestNode, others] of CLIENTS) {
  test.serial(specifier, async t => {
    const [client] = specifier.split('@')
    const [source, contract] = ['guarded-clients.mjs', 'undici-contract.cjs'].map(name =>
      fs.readFileSync(path.join(__dirname, '../fixtures', name), 'utf8')
    )
    const project = createProject(nodes[24], [specifier], {
      'clients.mjs': source,
      'contract.cjs': contract,
      'cert.pem': cert
    })
    t.log(client, versionIn(project, client))
    const [plain, secure, overHttp2] = [
      await startServers(t, 'http'),
      await startServers(t, 'https'),
      await startForbiddenHttp2(t)
    ]
    const good = [plain, secure].map(({ url }) => url('good.example.com'))
    const bad = [plain.url(FORBIDDEN), secure.url('bad.example.com')]
    // The switches get only addresses, as they would look a name up by themselves.
    const urls = {
      any: [...good, ...bad, ...bad.map(url => `${good[0]}?to=${url}`)],
      request: [...good, ...bad],
      blockHosts: [good[0]],
      'blockHosts, interceptors.dns': [good[0]],
      httpVersion: [overHttp2],
      http2: [overHttp2],
      adapter: [plain.url(FORBIDDEN)]
    }
    const argument = JSON.stringify({ client, examples, names, urls, options: { allowAddresses: [ALLOWED] } })
    for (const major of Object.keys(nodes).filter(version => version >= oldestNode)) {
      const env = { ...nodes[major].env, NODE_EXTRA_CA_CERTS: 'cert.pem' }
      const { stdout } = await promisify(execFile)('node', ['clients.mjs', argument], { cwd: project, env })
      t.deepEqual(JSON.parse(stdout), { example: GUARDED, ...others }, `Node ${major}`)
      if (client !== 'undici') continue
      t.is(
        (await promisify(execFile)('node', ['contract.cjs', JSON.stringify({ cert, key })], { cwd: project, env }))
          .stdout,
        'held',
        `Node ${major}`
      )
    }
  })
}
