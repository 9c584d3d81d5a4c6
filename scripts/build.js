'use strict'

// Builds into npm/: the addon for this machine, the lists, and the WebAssembly if Rust has that target.

const fs = require('node:fs')
const path = require('node:path')
const { unpack } = require('../lib/engine/wasm/unpack')
const { buildLibrary, hostTarget, writeIfChanged } = require('./cargo')
const { describeData, suffixes, tlds, unicodeTlds } = require('./data')
const { SUFFIX_NOTICE, notices } = require('./notices')
const { fail, root, run } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

/**
 * As a module, which every bundler can follow.
 * @type {(name: string, text: string, heading?: string) => void}
 */
const writeText = (name, text, heading = '') =>
  writeIfChanged(path.join(root, 'npm', name), Buffer.from(`${heading}module.exports = '${text}'\n`))

/**
 * As lib/engine/wasm/unpack.js reads it.
 * @type {(file: string, env?: NodeJS.ProcessEnv) => string}
 */
function toEmbeddedText(file, env) {
  const crate = ['--manifest-path=build/lzma/Cargo.toml', `--target-dir=${path.resolve(file, '../../../lzma')}`]
  run('cargo', ['run', '--quiet', '--release', '--locked', ...crate, '--features=pack', '--', file, `${file}.lzma`], {
    env
  })
  const unpacker = buildLibrary(WASM, [...crate, `--target=${WASM}`], { env })
  const text = [
    ...[unpacker, `${file}.lzma`].map(part => fs.readFileSync(part, 'base64')),
    fs.statSync(file).size
  ].join(' ')
  if (!fs.readFileSync(file).equals(unpack(text))) fail('The embedded WebAssembly does not unpack to itself.')
  return text
}

const host = hostTarget()
const libc = process.platform === 'linux' ? (host.includes('-musl') ? '-musl' : '-gnu') : ''
const addon = path.join(root, 'npm', `${process.platform}-${process.arch}${libc}`, 'is-url-http.node')
writeIfChanged(addon, fs.readFileSync(buildLibrary(host, ['--features=node'])))

// The lists come from the addon that was just built, whichever engine the environment asks for.
process.env.IS_URL_HTTP_ENGINE = 'native'
writeText('tlds.js', tlds().join(' '))
writeText('unicode-tlds.js', unicodeTlds().join(' '))
writeText('suffixes.js', suffixes().join(' '), `/*! ${SUFFIX_NOTICE} */\n`)
writeText('data.js', describeData())

writeIfChanged(path.join(root, 'npm/THIRD-PARTY-NOTICES.txt'), Buffer.from(notices()))

const toolchain = findToolchain(WASM)
if (!toolchain) console.error(`Skipped the WebAssembly engine: Rust lacks the target ${WASM}.`)
/** @type {(profile: string, RUSTFLAGS: string) => string | undefined} */
const buildWasm = (profile, RUSTFLAGS) =>
  toolchain &&
  buildLibrary(WASM, [`--target=${WASM}`, '--features=wasm'], { env: { ...toolchain.env, RUSTFLAGS }, profile })
// The embedded one has no SIMD, so it also serves processors on which V8 refuses the other. A little inlining
// adds 2% to it, and takes a third off a verdict's time.
const [wasm, embedded] = [
  buildWasm('release', '-C target-feature=+simd128'),
  buildWasm('embedded', '-C llvm-args=-inline-threshold=60')
]
writeText('wasm.js', embedded ? toEmbeddedText(embedded, toolchain?.env) : '')

const wasmFile = path.join(root, 'npm/is-url-http.wasm')
if (wasm) writeIfChanged(wasmFile, fs.readFileSync(wasm))
else fs.rmSync(wasmFile, { force: true })

// Written here, since a bundler fails on the import of a file that was not built.
const importer = wasm
  ? "import compiled from './is-url-http.wasm'\nexport const loadModule = () => compiled\n"
  : 'export const loadModule = () => undefined\n'
writeIfChanged(path.join(root, 'npm/wasm-import.mjs'), Buffer.from(importer))
