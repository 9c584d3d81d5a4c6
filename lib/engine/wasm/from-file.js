'use strict'

// Compiles the WebAssembly from its file, which is built for speed and needs no unpacking.

/** @type {import('../types').LoadBuild} */
exports.loadBuild = () => {
  try {
    const bytes = require('node:fs').readFileSync(`${__dirname}/../../../npm/is-url-http.wasm`)
    return {
      module: new /** @type {any} */ (globalThis).WebAssembly.Module(bytes),
      bind: require('../../../npm/wasm-glue')
    }
  } catch {
    // A bundle left the file behind, Deno may not read it, or the processor lacks SIMD.
    return require('./embedded').loadBuild()
  }
}
