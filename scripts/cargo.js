'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { root, run } = require('./run')

/** The crates that are outside the workspace. */
const OTHER_MANIFESTS = ['fuzz', 'bench/floor', 'build/lzma'].map(folder => `--manifest-path=${folder}/Cargo.toml`)

/**
 * Builds an optimised shared library.
 * @param {string} target The Rust target that `args` select.
 * @param {string[]} args Further arguments for `cargo rustc`.
 * @param {{ program?: string, cwd?: string, env?: NodeJS.ProcessEnv, profile?: string }} [options]
 * @returns {string} Its path.
 */
function buildLibrary(target, args, { program = 'cargo', cwd = root, env = process.env, profile = 'release' } = {}) {
  const command = ['rustc', '--lib', `--profile=${profile}`, '--locked']
  // A static C runtime, musl's default, cannot go into a shared library.
  const flags = target.includes('-musl') ? { RUSTFLAGS: '-C target-feature=-crt-static' } : {}
  const messages = run(program, [...command, '--message-format=json-render-diagnostics', ...args], {
    cwd,
    env: { ...env, ...flags }
  })
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
  const { filenames } = messages.findLast(message => message.reason === 'compiler-artifact')
  return filenames.find((/** @type {string} */ name) => /\.(so|dylib|dll|wasm)$/.test(name))
}

/**
 * A crate, as `cargo metadata` describes it.
 * @typedef {object} Crate
 * @property {string} name
 * @property {string} version
 * @property {string} license
 * @property {string} manifest_path
 * @property {string[]} authors
 * @property {any} metadata
 */

/**
 * Every crate in that folder's Cargo.lock, downloaded.
 * @type {(folder?: string) => Crate[]}
 */
const lockedCrates = (folder = '.') =>
  JSON.parse(
    run('cargo', [
      'metadata',
      '--locked',
      '--all-features',
      '--format-version=1',
      `--manifest-path=${folder}/Cargo.toml`
    ])
  ).packages

/** The Rust target of this machine. */
const hostTarget = () => run('rustc', ['-vV']).match(/^host: (.*)/m)?.[1] ?? ''

/**
 * Replaces the file whole, since a process that has the old one loaded would crash if it were overwritten.
 * @param {string} file
 * @param {Buffer} contents
 */
function writeIfChanged(file, contents) {
  if (fs.existsSync(file) && contents.equals(fs.readFileSync(file))) return
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(`${file}.${process.pid}`, contents)
  fs.renameSync(`${file}.${process.pid}`, file)
}

/**
 * Writes a module into npm/ that exports this expression.
 * @type {(name: string, expression: string, heading?: string) => void}
 */
function writeModule(name, expression, heading = '') {
  const source = `// @ts-nocheck\n${heading}module.exports = ${expression}\n`
  writeIfChanged(path.join(root, 'npm', name), Buffer.from(source))
}

module.exports = { OTHER_MANIFESTS, buildLibrary, hostTarget, lockedCrates, writeIfChanged, writeModule }
