'use strict'

// Compiles the WebAssembly that the build wrote as compressed text, which any bundler can carry.

const { unpack } = require('./unpack')

/** @type {(() => string) | undefined} */
let loadCommand

/**
 * That text leaves out the command, which no browser needs. So the command calls this before the engine loads.
 * @param {() => string} load Gives the text of npm/wasm-command.js.
 */
exports.includeCommand = load => {
  loadCommand = load
}

/** @type {import('../types').LoadModule} */
exports.loadModule = () => {
  /** @type {string} */
  const text = require('../../../npm/wasm')
  if (text === '') return undefined
  return new /** @type {any} */ (globalThis).WebAssembly.Module(unpack(text, loadCommand?.()))
}
