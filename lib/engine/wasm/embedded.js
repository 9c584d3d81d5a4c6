'use strict'

// Compiles the WebAssembly that the build wrote as compressed text, which any bundler can carry.

const { unpack } = require('./unpack')

/** @typedef {{ text: string, bind: import('../types').Build['bind'] } | undefined} Packed */

/** @type {() => Packed} */
let loadPacked = () => require('../../../npm/wasm')

/**
 * That text leaves out the command, which no browser needs. So the command calls this before the engine loads.
 * @param {() => Packed} load
 */
exports.includeCommand = load => {
  loadPacked = load
}

/** @type {import('../types').LoadBuild} */
exports.loadBuild = () => {
  const packed = loadPacked()
  const { Module } = /** @type {any} */ (globalThis).WebAssembly
  return packed && { module: new Module(unpack(packed.text)), bind: packed.bind }
}
