'use strict'

// Runs the quick tests, with --full the slow ones, or with --ecosystem those of the release with other packages.
// CONTRIBUTING.md says which suites each of them has.

const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { root, run } = require('./run')

/** @type {(folder: string) => string[]} */
const suitesIn = folder =>
  fs
    .readdirSync(path.join(root, '__test__', folder))
    .filter(name => name.endsWith('.test.js'))
    .map(name => path.posix.join('__test__', folder, name))

/** @type {(folder: string, names: string[]) => string[]} */
const named = (folder, names) => names.map(name => path.posix.join('__test__', folder, `${name}.test.js`))

/** Both engines have the same core, so the quick run tries WebAssembly only on what exercises its binding. */
const OF_THE_BINDING = named('.', ['find', 'lines', 'policy', 'policy-life'])
/** These test JavaScript, and so are in `once`. But they call the core, so the full run tries both engines. */
const AROUND_THE_CORE = named('once', ['command', 'destination', 'guard', 'recipes'])

const AVA = path.join(root, 'node_modules/ava/entrypoints/cli.mjs')

/** @type {(engine: 'native' | 'wasm', env: NodeJS.ProcessEnv, args: string[]) => void} */
function ava(engine, env, args) {
  if (engine === 'wasm' && require('../npm/wasm-glue') === undefined) {
    console.log('Skipped the suites on the WebAssembly engine, which was not built.')
    return
  }
  console.log(`\nOn the ${engine} engine:`)
  run(process.execPath, [AVA, ...args], { stdio: 'inherit', env: { ...env, IS_URL_HTTP_ENGINE: engine } })
}

function testQuick() {
  // These suites reach no server but their own. Loading extra certificates would slow the start of every process.
  const env = { ...process.env, TEST_SIZE: 'quick', NODE_EXTRA_CA_CERTS: undefined }
  run('cargo', ['test', '--locked'], { stdio: 'inherit', env })
  // One more than there are processors, as some suites spend much of their time waiting.
  const concurrency = `--concurrency=${os.availableParallelism() + 1}`
  ava('native', env, [concurrency, ...suitesIn('once'), ...suitesIn('.')])
  ava('wasm', env, OF_THE_BINDING)
}

function testFull() {
  const env = { ...process.env, TEST_SIZE: 'full' }
  run('cargo', ['test', '--locked'], { stdio: 'inherit', env })
  const onEach = ['--timeout=10m', ...suitesIn('full'), ...suitesIn('.')]
  ava('native', env, [...onEach, ...suitesIn('full/once'), ...suitesIn('once')])
  ava('wasm', env, [...onEach, ...AROUND_THE_CORE])
}

function testEcosystem() {
  if (!process.env.RELEASE_FOLDER) run(process.execPath, ['scripts/release.js'], { stdio: 'inherit' })
  // One at a time, as they share the folders of the Nodes that they install.
  run(process.execPath, [AVA, '--timeout=20m', '--concurrency=1', ...suitesIn('ecosystem')], { stdio: 'inherit' })
}

if (process.argv.includes('--ecosystem')) testEcosystem()
else if (process.argv.includes('--full')) testFull()
else testQuick()
