'use strict'

// `createFetch` and the proxy, on each Node with each undici. The suites of the checkout run there against the release.

const { execFile } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { promisify } = require('node:util')
const test = require('ava')
const { devDependencies } = require('../../package.json')
const { createProject, onNode, versionIn } = require('../helpers/ecosystem')
const { startProxy } = require('../helpers/proxy')
const { cert, key } = require('../helpers/servers')

const nodes = Object.fromEntries([20, 22, 24, 26].map(major => [major, onNode(major)]))

const SUITES = ['once/fetch', 'once/fetch-limits', 'once/proxy', 'once/destination'].map(
  name => `__test__/${name}.test.js`
)
const SLOW_SUITES = ['load', 'memory'].map(name => `__test__/full/once/guard-${name}.test.js`)
const TOOLS = [`ava@${devDependencies.ava}`, `selfsigned@${devDependencies.selfsigned}`, 'axios@latest']

// Each is a version of undici, and the Nodes that it cannot serve. An exact version is the oldest that some Node accepts,
// or the newest that it refuses.
for (const [specifier, unserved, majors = Object.keys(nodes)] of [
  ['undici@6', ['26']],
  ['undici@7', []],
  ['undici@8', ['20']],
  ['undici@6.13.0', ['20'], ['20']],
  ['undici@6.14.0', [], ['20', '24']],
  ['undici@7.0.0', ['26'], ['20', '24', '26']],
  ['undici@7.27.0', ['26'], ['26']],
  ['undici@7.27.1', [], ['26']],
  ['undici@8.0.0', [], ['24', '26']]
]) {
  let project
  for (const major of majors) {
    const runOnNode = nodes[major]
    test.serial(`${specifier} on Node ${major}`, t => {
      project ??= createProject(nodes[24], [specifier, ...TOOLS])
      fs.cpSync(path.join(__dirname, '..'), path.join(project, '__test__'), {
        recursive: true,
        filter: source => path.basename(source) !== 'node_modules'
      })
      t.log('undici', versionIn(project, 'undici'))
      if (unserved.includes(major)) {
        const create = () => runOnNode(project, 'node', ['-e', "require('is-url-http/fetch').createFetch()"])
        t.throws(create, {
          message: new RegExp(`on Node ${major}.* Run: npm install undici@${major === '20' ? 6 : 8}`)
        })
        return
      }
      const isLatest = !specifier.includes('.')
      const suites = isLatest ? [...SUITES, ...SLOW_SUITES] : SUITES
      // Squid is slow to start, and the guard's tunnels do not depend on undici.
      const env = { TEST_SIZE: 'full', TEST_PROXY: specifier === 'undici@7' ? 'squid' : 'mock' }
      const args = ['node_modules/ava/entrypoints/cli.mjs', '--no-worker-threads', '--timeout=2m', ...suites]
      try {
        t.regex(runOnNode(project, 'node', args, env), /\d+ tests passed/)
      } catch (error) {
        t.fail(error.stdout?.replaceAll(/^.*✔.*\n/gm, '') ?? error.message)
      }
    })
  }
}

test.serial('the OpenAI SDK, ky, got and axios upload files and read streams, also through a proxy', async t => {
  const clients = ['openai', 'ky', 'got', 'axios']
  const project = createProject(
    nodes[24],
    ['undici', ...clients].map(name => `${name}@latest`),
    {
      'transfers.mjs': fs.readFileSync(path.join(__dirname, 'fixtures/transfers.mjs'), 'utf8'),
      'cert.pem': cert,
      'key.pem': key
    }
  )
  t.log(clients.map(name => `${name} ${versionIn(project, name)}`).join(', '))
  const outcome = {
    upload: { name: 'batch.jsonl', contents: '{"a":1}\n' },
    stream: 'firstsecond',
    untrusted: 'NOT_PUBLIC'
  }
  for (const major of [22, 24, 26]) {
    for (const isProxied of [false, true]) {
      const proxy = await startProxy(t, { names: {} })
      const env = { ...nodes[major].env, NODE_EXTRA_CA_CERTS: 'cert.pem', HTTPS_PROXY: proxy.url }
      if (isProxied) env.NODE_USE_ENV_PROXY = '1'
      const { stdout } = await promisify(execFile)('node', ['transfers.mjs'], { cwd: project, env })
      t.deepEqual(JSON.parse(stdout), { ...Object.fromEntries(clients.map(name => [name, outcome])), requests: 8 })
      t.is((await proxy.stop()).length > 0, isProxied)
    }
  }
})
