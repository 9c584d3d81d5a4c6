'use strict'

// Builds the WebAssembly engine into npm/: as a file for speed, and as text for bundles, for size.

const fs = require('node:fs')
const path = require('node:path')
const { unpack } = require('../lib/engine/wasm/unpack')
const { buildLibrary, writeIfChanged, writeTextModule } = require('./cargo')
const { fail, root, run } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

const WASM_FILE = path.join(root, 'npm/is-url-http.wasm')
/** The build writes this too, because a bundler would fail on an import of a file that was not built. */
const IMPORTER_FILE = path.join(root, 'npm/wasm-import.mjs')

/** Without this, the linker pads every index and address in the code to five bytes. */
const SHORT_NUMBERS = '-C link-arg=--compress-relocations'

/** @type {(env: NodeJS.ProcessEnv, profile: string, flags: string, features: string) => string} */
const compile = (env, profile, flags, features) =>
  buildLibrary(WASM, [`--target=${WASM}`, '--no-default-features', `--features=${features}`], {
    env: { ...env, RUSTFLAGS: `${flags} ${SHORT_NUMBERS}` },
    profile
  })

/**
 * Writes the two texts that lib/engine/wasm/unpack.js reads: the engine without the command, and how the engine with it
 * differs. A second whole module would take the install past 3 MB.
 * @param {NodeJS.ProcessEnv} env
 */
function writeEmbedded(env) {
  // These have no SIMD, so they also serve processors on which V8 refuses the file. A little inlining adds 2% to the
  // size, and takes a third off a verdict's time.
  const flags = '-C llvm-args=-inline-threshold=60'
  const library = compile(env, 'embedded', flags, 'wasm')
  const withCommand = compile(env, 'embedded-command', flags, 'wasm,command')

  const crate = ['--manifest-path=build/lzma/Cargo.toml', `--target-dir=${path.resolve(library, '../../../lzma')}`]
  /** @type {(file: string, ...against: string[]) => string} */
  function pack(file, ...against) {
    const packed = `${file}.lzma`
    const packer = ['run', '--quiet', '--release', '--locked', ...crate, '--features=pack']
    run('cargo', [...packer, '--', file, packed, ...against], { env })
    return `${fs.readFileSync(packed, 'base64')} ${fs.statSync(file).size}`
  }
  const decoder = buildLibrary(WASM, [...crate, `--target=${WASM}`], { env })
  const text = `${fs.readFileSync(decoder, 'base64')} ${pack(library)}`
  const difference = pack(withCommand, library)
  const unpacksWhole =
    fs.readFileSync(library).equals(unpack(text)) && fs.readFileSync(withCommand).equals(unpack(text, difference))
  if (!unpacksWhole) fail('The embedded WebAssembly does not unpack to itself.')
  writeTextModule('wasm.js', text)
  writeTextModule('wasm-command.js', difference)
}

/** Leaves modules that say there is no WebAssembly, so that the package still bundles. */
function writeWithoutWasm() {
  console.error(`Skipped the WebAssembly engine: Rust lacks the target ${WASM}.`)
  fs.rmSync(WASM_FILE, { force: true })
  writeIfChanged(IMPORTER_FILE, Buffer.from('export const loadModule = () => undefined\n'))
  writeTextModule('wasm.js', '')
  writeTextModule('wasm-command.js', '')
}

function buildWasm() {
  const toolchain = findToolchain(WASM)
  if (!toolchain) return writeWithoutWasm()

  const forSpeed = compile(toolchain.env, 'release', '-C target-feature=+simd128', 'wasm,command')
  writeIfChanged(WASM_FILE, fs.readFileSync(forSpeed))
  const importer = "import compiled from './is-url-http.wasm'\nexport const loadModule = () => compiled\n"
  writeIfChanged(IMPORTER_FILE, Buffer.from(importer))
  writeEmbedded(toolchain.env)
}

module.exports = { buildWasm }
