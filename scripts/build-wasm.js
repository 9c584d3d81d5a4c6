'use strict'

// Builds the WebAssembly engine into npm/, twice: as a file for speed, and as text for bundles, for size.

const fs = require('node:fs')
const path = require('node:path')
const { unpack } = require('../lib/engine/wasm/unpack')
const { buildLibrary, writeIfChanged, writeTextModule } = require('./cargo')
const { fail, root, run } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

const WASM_FILE = path.join(root, 'npm/is-url-http.wasm')
/** The build writes this too, because a bundler would fail on an import of a file that was not built. */
const IMPORTER_FILE = path.join(root, 'npm/wasm-import.mjs')

/** @type {(env: NodeJS.ProcessEnv, profile: string, RUSTFLAGS: string) => string} */
const compile = (env, profile, RUSTFLAGS) =>
  buildLibrary(WASM, [`--target=${WASM}`, '--features=wasm'], { env: { ...env, RUSTFLAGS }, profile })

/**
 * Packs a module into the text that lib/engine/wasm/unpack.js reads.
 * @type {(file: string, env: NodeJS.ProcessEnv) => string}
 */
function toEmbeddedText(file, env) {
  const packed = `${file}.lzma`
  const crate = ['--manifest-path=build/lzma/Cargo.toml', `--target-dir=${path.resolve(file, '../../../lzma')}`]
  run('cargo', ['run', '--quiet', '--release', '--locked', ...crate, '--features=pack', '--', file, packed], { env })
  const unpacker = buildLibrary(WASM, [...crate, `--target=${WASM}`], { env })
  const fields = [fs.readFileSync(unpacker, 'base64'), fs.readFileSync(packed, 'base64'), fs.statSync(file).size]
  const text = fields.join(' ')
  if (!fs.readFileSync(file).equals(unpack(text))) fail('The embedded WebAssembly does not unpack to itself.')
  return text
}

/** Leaves modules that say there is no WebAssembly, so that the package still bundles. */
function writeWithoutWasm() {
  console.error(`Skipped the WebAssembly engine: Rust lacks the target ${WASM}.`)
  fs.rmSync(WASM_FILE, { force: true })
  writeIfChanged(IMPORTER_FILE, Buffer.from('export const loadModule = () => undefined\n'))
  writeTextModule('wasm.js', '')
}

function buildWasm() {
  const toolchain = findToolchain(WASM)
  if (!toolchain) return writeWithoutWasm()

  const forSpeed = compile(toolchain.env, 'release', '-C target-feature=+simd128')
  writeIfChanged(WASM_FILE, fs.readFileSync(forSpeed))
  const importer = "import compiled from './is-url-http.wasm'\nexport const loadModule = () => compiled\n"
  writeIfChanged(IMPORTER_FILE, Buffer.from(importer))

  // This one has no SIMD, so it also serves processors on which V8 refuses the other. A little inlining adds 2% to its
  // size, and takes a third off a verdict's time.
  const forSize = compile(toolchain.env, 'embedded', '-C llvm-args=-inline-threshold=60')
  writeTextModule('wasm.js', toEmbeddedText(forSize, toolchain.env))
}

module.exports = { buildWasm }
