'use strict'

// The registry's form of the release, published to a Verdaccio on loopback and installed from there.

const fs = require('node:fs')
const net = require('node:net')
const path = require('node:path')
const test = require('ava')
const { blocksIn, readPage } = require('../helpers/docs')
const { onNode, tarballOf, writeFiles } = require('../helpers/ecosystem')
const { temporaryFolder } = require('../helpers/project')
const { withServer } = require('./runtimes')

const run = onNode(24)
const released = tarballOf('target/registry')
const STAND_INS = ['url-http', 'url-regex-safe'].map(name =>
  tarballOf(`${name}-${require(`../../npm/${name}/package.json`).version}.tgz`)
)
const USE = `console.log(require('is-url-http').engine, require('is-url-http/site').getSite('https://a.bücher.co.uk'))`
const on = engine => `${engine} xn--bcher-kva.co.uk\n`

const tools = writeFiles(temporaryFolder(), { 'package.json': { private: true } })
const MANAGERS = { pnpm: 'pnpm@latest', 'Yarn 1': 'yarn@1', 'Yarn 4': '@yarnpkg/cli-dist@latest' }
run(tools, 'npm', ['install', '--no-audit', '--no-fund', 'verdaccio@latest', 'npm@10'])

const freePort = () =>
  new Promise(resolve => {
    const server = net.createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address()
      server.close(() => resolve(port))
    })
  })

const filesIn = folder =>
  fs
    .readdirSync(folder, { recursive: true })
    .map(name => [name, fs.lstatSync(path.join(folder, name))])
    .filter(([, stats]) => stats.isFile())

async function withRegistry(use) {
  // It has no uplink, so nothing can come from anywhere else.
  const config = {
    storage: temporaryFolder(),
    max_body_size: '20mb',
    log: { type: 'stdout', level: 'warn' },
    packages: { '**': { access: '$all', publish: '$all' } }
  }
  writeFiles(tools, { 'config.yaml': config })
  const args = [
    'node_modules/verdaccio/bin/verdaccio',
    '--config=config.yaml',
    `--listen=127.0.0.1:${await freePort()}`
  ]
  await withServer(run, tools, { args }, registry => {
    const login = `--${registry.replace('http:', '')}/:_authToken=none`
    for (const file of fs.readdirSync(released)) {
      run(tools, 'npm', ['publish', path.join(released, file), `--registry=${registry}`, login])
    }
    use(registry)
  })
}

test('npm, pnpm and Yarn install a native engine, and WebAssembly stands in where it is left out', t =>
  withRegistry(registry => {
    const project = files =>
      writeFiles(temporaryFolder(), { 'package.json': { private: true }, 'use.js': USE, ...files })
    const npm = (folder, ...args) =>
      run(folder, 'npm', [...args, '--no-audit', '--no-fund', `--registry=${registry}`, `--cache=${temporaryFolder()}`])
    const use = folder => run(folder, 'node', ['use.js'], { IS_URL_HTTP_ENGINE: '' })
    const weigh = (name, folder) => {
      // pnpm links to each package from several places.
      const files = [...new Map(filesIn(path.join(folder, 'node_modules')).map(file => [file[1].ino, file])).values()]
      const [bytes, onDisk] = [stats => stats.size, stats => 512 * stats.blocks].map(size =>
        files.reduce((sum, [, stats]) => sum + size(stats), 0)
      )
      t.log(
        `${name}: ${bytes} bytes, ${onDisk} in blocks, ${files.filter(([file]) => file.endsWith('.node')).length} binaries`
      )
      return bytes
    }

    const plain = project()
    npm(plain, 'install', 'is-url-http')
    t.is(use(plain), on('native'))
    t.true(weigh('npm', plain) <= 5e6)
    npm(plain, 'install', ...STAND_INS)
    t.is(
      run(plain, 'node', [
        '-p',
        `require('url-http')('https://Example.web') + 'a.web'.match(require('url-regex-safe')())`
      ]),
      'https://example.web/a.web\n'
    )

    const bare = project()
    npm(bare, 'install', '--omit=optional', 'is-url-http')
    t.is(use(bare), on('wasm'))

    // The command of docs/platforms.md for AWS Lambda, on a lockfile that was made for this machine.
    const [, ...forLambda] = blocksIn(readPage('docs/platforms.md').split('## AWS Lambda')[1], 'sh')[0]
      .trim()
      .split(' ')
    npm(bare, ...forLambda)
    const binaries = filesIn(path.join(bare, 'node_modules')).filter(([file]) => file.endsWith('.node'))
    t.regex(binaries.map(([file]) => file).join(), /^[^,]*-linux-arm64-gnu[^,]*$/)

    // As npm/cli#4828 leaves a lockfile that was made on another platform. npm 11 mends it.
    const lock = JSON.parse(fs.readFileSync(path.join(bare, 'package-lock.json'), 'utf8'))
    for (const name of Object.keys(lock.packages)) {
      if (name.includes(`-${process.platform}-`)) delete lock.packages[name]
    }
    const foreign = project({
      'package.json': fs.readFileSync(path.join(bare, 'package.json'), 'utf8'),
      'package-lock.json': lock
    })
    run(foreign, 'node', [
      path.join(tools, 'node_modules/npm/bin/npm-cli.js'),
      'ci',
      '--no-audit',
      '--no-fund',
      `--registry=${registry}`
    ])
    t.is(use(foreign), on('wasm'))

    for (const [name, spec] of Object.entries(MANAGERS)) {
      const home = writeFiles(temporaryFolder(), { 'package.json': { private: true } })
      run(home, 'npm', ['install', '--no-audit', '--no-fund', spec])
      const folder = project(name === 'Yarn 4' && { 'yarn.lock': '' })
      const env = {
        'Yarn 1': { YARN_CACHE_FOLDER: temporaryFolder() },
        'Yarn 4': {
          YARN_NPM_REGISTRY_SERVER: registry,
          YARN_UNSAFE_HTTP_WHITELIST: '127.0.0.1',
          YARN_GLOBAL_FOLDER: temporaryFolder(),
          YARN_NPM_MINIMAL_AGE_GATE: '0'
        }
      }[name]
      const manager = (...args) =>
        run(folder, path.join(home, 'node_modules/.bin', name === 'pnpm' ? 'pnpm' : 'yarn'), args, {
          ...env,
          IS_URL_HTTP_ENGINE: ''
        })
      manager('add', 'is-url-http', ...(name === 'Yarn 4' ? [] : [`--registry=${registry}`]))
      t.is(name === 'Yarn 4' ? manager('node', 'use.js') : use(folder), on('native'), name)
      if (name !== 'Yarn 4') weigh(name, folder)
    }
  }))
