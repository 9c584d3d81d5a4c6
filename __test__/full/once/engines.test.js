'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { addProbe } = require('../../helpers/probe')
const { install, pack, run } = require('../../helpers/project')
const { wasmTest } = require('../../helpers/wasm')

const tarball = pack()
const project = install('--ignore-scripts', tarball)

const LOAD = `const { engine, normalizeUrl } = require('is-url-http'); engine + ' ' + normalizeUrl('http://é.fr')`
const load = (folder, { choice = '', flags = [], before = '' } = {}) =>
  run(folder, process.execPath, [...flags, '-p', `${before};${LOAD}`], { IS_URL_HTTP_ENGINE: choice }).trim()
const on = engine => `${engine} http://xn--9ca.fr/`

wasmTest('the engines agree on generated input', t => {
  addProbe(project, Number(process.env.TEST_URLS ?? 100_000))
  const [native, wasm] = ['native', 'wasm'].map(name =>
    run(project, process.execPath, ['probe.js'], { IS_URL_HTTP_ENGINE: name })
  )
  t.regex(native, /^native [\da-f]{64}/)
  t.is(wasm, native.replace('native', 'wasm'))
})

test('the binary comes first, and a bad choice of engine is named', t => {
  t.is(load(project), on('native'))
  t.throws(() => load(project, { choice: 'rust' }), { message: /must be native or wasm; got "rust"/ })
})

wasmTest('it falls back on an unknown platform and under --no-addons', t => {
  t.is(load(project, { before: `Object.defineProperty(process, 'arch', { value: 'riscv64' })` }), on('wasm'))
  t.is(load(project, { flags: ['--no-addons'] }), on('wasm'))
  t.throws(() => load(project, { choice: 'native', flags: ['--no-addons'] }), {
    message: /allows only native[^]*disabled/
  })
})

wasmTest('WebAssembly runs on a processor without SIMD', t => {
  t.is(load(project, { choice: 'wasm', flags: process.arch === 'x64' ? ['--no-enable-sse4-1'] : [] }), on('wasm'))
})

wasmTest('the command runs on a processor without SIMD', t => {
  const flags = process.arch === 'x64' ? ['--no-enable-sse4-1'] : []
  const args = [...flags, 'node_modules/is-url-http/bin/is-url-http.js', '--site', 'http://www.é.fr']
  t.is(run(project, process.execPath, args, { IS_URL_HTTP_ENGINE: 'wasm' }), 'xn--9ca.fr\n')
})

wasmTest('it falls back from a binary that will not load', t => {
  const broken = install('--ignore-scripts', tarball)
  const folder = path.join(broken, 'node_modules/is-url-http/npm')
  const binaries = fs.readdirSync(folder, { recursive: true }).filter(file => file.endsWith('.node'))
  for (const binary of binaries) fs.writeFileSync(path.join(folder, binary), 'not a library')
  t.is(load(broken), on('wasm'))
  t.throws(() => load(broken, { choice: 'native' }), { message: /allows only native[^]*is-url-http\.node/ })
})

wasmTest('WebAssembly needs nothing of Node, and survives its memory growing', t => {
  const before = `delete globalThis.Buffer; require('is-url-http').findUrls('é.fr '.repeat(1e6))[999999].href.length`
  t.is(load(project, { choice: 'wasm', before }), on('wasm'))
})

wasmTest('Node reads the .wasm file, and the embedded one, which gives the same answers, only if that is gone', t => {
  const copy = install('--ignore-scripts', tarball)
  const usesEmbedded = `require('is-url-http').engine + ' ' + Object.keys(require.cache).some(file => /npm.wasm\\.js$/.test(file))`
  const ask = () => run(copy, process.execPath, ['-p', usesEmbedded], { IS_URL_HTTP_ENGINE: 'wasm' }).trim()
  t.is(ask(), 'wasm false')
  fs.rmSync(path.join(copy, 'node_modules/is-url-http/npm/is-url-http.wasm'))
  t.is(ask(), 'wasm true')
  addProbe(copy, 20_000)
  const [native, embedded] = ['native', 'wasm'].map(name =>
    run(copy, process.execPath, ['probe.js'], { IS_URL_HTTP_ENGINE: name })
  )
  t.is(embedded, native.replace('native', 'wasm'))
})

wasmTest('WebAssembly gives the same answers without TextEncoder and FinalizationRegistry', t => {
  const bare = install('--ignore-scripts', tarball)
  addProbe(bare, 2000)
  const probe = before =>
    run(bare, process.execPath, ['-e', `${before}; require('./probe.js')`], { IS_URL_HTTP_ENGINE: 'wasm' })
  t.is(
    probe(`for (const name of ['TextEncoder', 'TextDecoder', 'FinalizationRegistry']) delete globalThis[name]`),
    probe('')
  )
})
