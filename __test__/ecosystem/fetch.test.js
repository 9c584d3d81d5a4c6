'use strict'

// `createFetch` and the proxy, on each Node with each undici. The suites of the checkout run there against the release,
// with Squid as their proxy.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { devDependencies } = require('../../package.json')
const { readExample } = require('../helpers/docs')
const { createProject, onNode, versionIn } = require('../helpers/ecosystem')
const { cert, key } = require('../helpers/servers')

const nodes = Object.fromEntries([20, 22, 24, 26].map(major => [major, onNode(major)]))

const SUITES = ['once/fetch', 'once/proxy', 'once/destination', 'full/once/guard-load'].map(
  name => `__test__/${name}.test.js`
)
const TOOLS = [`ava@${devDependencies.ava}`, `selfsigned@${devDependencies.selfsigned}`, 'axios@latest']

// Each is a version of undici, and the Node that it cannot serve.
for (const [specifier, unserved] of [
  ['undici@6', '26'],
  ['undici@7', undefined],
  ['undici@8', '20']
]) {
  let project
  for (const [major, runOnNode] of Object.entries(nodes)) {
    test.serial(`${specifier} on Node ${major}`, t => {
      project ??= createProject(nodes[24], [specifier, ...TOOLS])
      fs.cpSync(path.join(__dirname, '..'), path.join(project, '__test__'), {
        recursive: true,
        filter: source => path.basename(source) !== 'node_modules'
      })
      t.log('undici', versionIn(project, 'undici'))
      if (major === unserved) {
        const create = () => runOnNode(project, 'node', ['-e', "require('is-url-http/fetch').createFetch()"])
        t.throws(create, {
          message: new RegExp(`on Node ${major}.* Run: npm install undici@${major === '20' ? 6 : 8}`)
        })
        return
      }
      const args = ['node_modules/ava/entrypoints/cli.mjs', '--no-worker-threads', '--timeout=2m', ...SUITES]
      try {
        t.regex(runOnNode(project, 'node', args, { TEST_PROXY: 'squid', TEST_SIZE: 'full' }), /\d+ tests passed/)
      } catch (error) {
        t.fail(error.stdout?.replaceAll(/^.*✔.*\n/gm, '') ?? error.message)
      }
    })
  }
}

test.serial('ky and the recipe for an SDK upload a file', t => {
  const project = createProject(nodes[24], ['undici@latest', 'ky@latest', 'openai@latest'], {
    'recipe.cjs': `${readExample('recipes.md', 'An SDK whose address a customer gives')}\nmodule.exports = createUploader`,
    'uploads.mjs': fs.readFileSync(path.join(__dirname, 'fixtures/uploads.mjs'), 'utf8'),
    'cert.pem': cert,
    'key.pem': key
  })
  t.log(['ky', 'openai'].map(name => `${name} ${versionIn(project, name)}`).join(', '))
  const uploaded = { name: 'batch.jsonl', contents: '{"a":1}\n' }
  for (const major of [22, 24, 26]) {
    t.deepEqual(JSON.parse(nodes[major](project, 'node', ['uploads.mjs'], { NODE_EXTRA_CA_CERTS: 'cert.pem' })), {
      ky: [uploaded, 'NOT_PUBLIC'],
      openai: [uploaded, 'NOT_PUBLIC'],
      requests: 2
    })
  }
})

test.serial("the first Node whose agents take a proxy does not show the proxy's password", t => {
  const script = `
    const proxy = require('node:net').createServer(socket => socket.end('HTTP/1.1 407 No\\r\\n\\r\\n'))
    proxy.listen(0, '127.0.0.1', () => {
      const host = '127.0.0.1:' + proxy.address().port
      const agents = require('is-url-http/guard').createAgents({ proxy: 'http://me:hunter2@' + host, network: 'any' })
      require('node:https').get('https://' + host, { agent: agents.https }).on('error', error => {
        console.log(error)
        process.exit()
      })
    })`
  const printed = onNode('22.21.0')(createProject(nodes[24], []), 'node', ['-e', script])
  t.regex(printed, /via http:\/\/127\.0\.0\.1:\d+\/: HTTP\/1\.1 407/)
  t.notRegex(printed, /hunter2/)
})
