'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { run } = require('./run')

/**
 * Builds a shared library for release and copies it to `destination`.
 * @param {string} destination
 * @param {string[]} args Further arguments for `cargo rustc`.
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
function buildLibrary(destination, args, options) {
  // Asking for the shared library alone lets cargo optimise across crates.
  const command = ['rustc', '--lib', '--crate-type=cdylib', '--release', '--locked']
  const messages = run('cargo', [...command, '--message-format=json-render-diagnostics', ...args], options)
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
  const { filenames } = messages.findLast(message => message.reason === 'compiler-artifact')
  const library = filenames.find((/** @type {string} */ name) => /\.(so|dylib|dll|wasm)$/.test(name))
  writeIfChanged(destination, fs.readFileSync(library))
}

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

module.exports = { buildLibrary, writeIfChanged }
