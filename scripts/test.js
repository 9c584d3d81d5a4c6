'use strict'

// Runs the quick tests, with --full the slow ones, or with --ecosystem those of the release with other packages. Under
// __test__/, a suite runs on each engine unless its folder is named `once`.

const fs = require('node:fs')
const path = require('node:path')
const { root, run } = require('./run')

/** @type {(folder: string) => string[]} */
const suitesIn = folder =>
  fs
    .readdirSync(path.join(root, '__test__', folder))
    .filter(name => name.endsWith('.test.js'))
    .map(name => path.posix.join('__test__', folder, name))

/**
 * Whether a suite has larger inputs for the full run.
 * @type {(file: string) => boolean}
 */
const isSized = file => fs.readFileSync(path.join(root, file), 'utf8').includes('/helpers/size')

/** @type {(engine: string, size: string, args: string[]) => void} */
function ava(engine, size, args) {
  if (engine === 'wasm' && require('../npm/wasm') === '') {
    console.log('Skipped the suites on the WebAssembly engine, which was not built.')
    return
  }
  console.log(`\nOn the ${engine} engine:`)
  const env = { ...process.env, IS_URL_HTTP_ENGINE: engine, TEST_SIZE: size }
  run('npm', ['exec', '--', 'ava', ...args], { stdio: 'inherit', env })
}

function testQuick() {
  run('cargo', ['test', '--locked'], { stdio: 'inherit' })
  ava('native', 'quick', [...suitesIn('once'), ...suitesIn('.')])
  ava('wasm', 'quick', suitesIn('.'))
}

function testFull() {
  run('cargo', ['test', '--locked'], { stdio: 'inherit', env: { ...process.env, TEST_SIZE: 'full' } })
  const onEach = ['--timeout=10m', ...suitesIn('full'), ...suitesIn('.').filter(isSized)]
  ava('native', 'full', [...onEach, ...suitesIn('full/once'), ...suitesIn('once').filter(isSized)])
  // These call the core, though they test the JavaScript around it, so the quick run leaves out their second engine.
  const aroundTheCore = ['command', 'guard', 'recipes'].map(name => `__test__/once/${name}.test.js`)
  ava('wasm', 'full', [...onEach, ...aroundTheCore])
}

function testEcosystem() {
  if (!process.env.RELEASE_FOLDER) run(process.execPath, ['scripts/release.js'], { stdio: 'inherit' })
  // One at a time, as they share the folders of the Nodes that they install.
  run('npm', ['exec', '--', 'ava', '--timeout=20m', '--concurrency=1', ...suitesIn('ecosystem')], { stdio: 'inherit' })
}

if (process.argv.includes('--ecosystem')) testEcosystem()
else if (process.argv.includes('--full')) testFull()
else testQuick()
