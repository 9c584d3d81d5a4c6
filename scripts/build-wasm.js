'use strict'

// Builds the WebAssembly engine into npm/: as a file for speed, and as text for bundles, for size.

const fs = require('node:fs')
const path = require('node:path')
const { unpack } = require('../lib/engine/wasm/unpack')
const { buildLibrary, writeModule, writeIfChanged } = require('./cargo')
const { fail, root, run } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

const WASM_FILE = path.join(root, 'npm/is-url-http.wasm')
/** The build writes this too, because a bundler would fail on an import of a file that was not built. */
const IMPORTER_FILE = path.join(root, 'npm/wasm-import.mjs')
const IMPORTER = `import compiled from './is-url-http.wasm'
import bind from './wasm-glue.js'
export const loadBuild = () => ({ module: compiled, bind })
`
/**
 * The glue copies ASCII one character at a time, and leaves the rest to `encodeInto`. Leaving all of a long string to
 * that makes a long list a quarter quicker to compile.
 */
const COPY_LOOP = 'offset < len; offset++'

/**
 * Gives the module's file, and the source of its `bind`: see `Build` in lib/engine/types.d.ts.
 * @type {(env: NodeJS.ProcessEnv, profile: string, flags: string, ...args: string[]) => { file: string, bind: string }}
 */
function compile(env, profile, flags, ...args) {
  // wasm-bindgen needs a section that stripping would take out, and strips the rest itself.
  const RUSTFLAGS = `${flags} -C strip=debuginfo`
  const library = buildLibrary(WASM, [`--target=${WASM}`, '--features=wasm', ...args], {
    env: { ...env, RUSTFLAGS },
    profile
  })
  const folder = path.dirname(library)
  run('cargo', ['run', '--quiet', '--locked', '--package=bindgen', '--', library, folder], { env })
  const glue = fs.readFileSync(path.join(folder, 'engine.js'), 'utf8')
  if (!glue.includes(COPY_LOOP)) fail("wasm-bindgen's glue has changed how it copies a string.")
  // The package holds three copies of the glue, and its comments and indentation are a third of each.
  const code = glue.replace(/^ *\/\*\*[^]*?\*\/\n|^ +/gm, '')
  // The glue would read `document` to find the address of its script, which it does not need.
  const bind = `function (compiled, TextEncoder, TextDecoder, document) {
${code.replace(COPY_LOOP, `len <= 64 && ${COPY_LOOP}`)}
const { initSync, ...typed } = wasm_bindgen
return { typed, raw: initSync({ module: compiled }) }
}`
  return { file: path.join(folder, 'engine_bg.wasm'), bind }
}

/**
 * Writes a module with the text that lib/engine/wasm/unpack.js reads.
 * @type {(name: string, env: NodeJS.ProcessEnv, profile: string, ...args: string[]) => void}
 */
function writeEmbedded(name, env, profile, ...args) {
  // This has no SIMD, so it also serves processors on which V8 refuses the file. A little inlining adds 2% to the size,
  // and takes a third off a verdict's time.
  const { file, bind } = compile(env, profile, '-C llvm-args=-inline-threshold=60', ...args)
  const crate = ['--manifest-path=build/lzma/Cargo.toml', `--target-dir=${path.resolve(file, '../../../lzma')}`]
  run('cargo', ['run', '--quiet', '--release', '--locked', ...crate, '--features=pack', file, `${file}.lzma`], { env })
  const decoder = buildLibrary(WASM, [...crate, `--target=${WASM}`], { env })
  const packed = fs.readFileSync(`${file}.lzma`, 'base64')
  const text = `${fs.readFileSync(decoder, 'base64')} ${packed} ${fs.statSync(file).size}`
  if (!fs.readFileSync(file).equals(unpack(text))) fail('The embedded WebAssembly does not unpack to itself.')
  writeModule(name, `{ text: '${text}', bind: ${bind} }`)
}

/** Leaves modules that say there is no WebAssembly, so that the package still bundles. */
function writeWithoutWasm() {
  console.error(`Skipped the WebAssembly engine: Rust lacks the target ${WASM}.`)
  fs.rmSync(WASM_FILE, { force: true })
  writeIfChanged(IMPORTER_FILE, Buffer.from('export const loadBuild = () => undefined\n'))
  for (const name of ['wasm-glue.js', 'wasm.js', 'wasm-command.js']) writeModule(name, 'undefined')
}

/** @param {{ embeds: boolean }} options */
function buildWasm({ embeds }) {
  const env = findToolchain(WASM)
  if (!env) return writeWithoutWasm()

  const { file, bind } = compile(env, 'release', '-C target-feature=+simd128')
  writeIfChanged(WASM_FILE, fs.readFileSync(file))
  writeModule('wasm-glue.js', bind)
  writeIfChanged(IMPORTER_FILE, Buffer.from(IMPORTER))
  if (!embeds) return
  writeEmbedded('wasm.js', env, 'embedded', '--no-default-features')
  writeEmbedded('wasm-command.js', env, 'embedded-command')
}

module.exports = { buildWasm }
