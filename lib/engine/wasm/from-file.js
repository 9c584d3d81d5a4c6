'use strict'

// Compiles the WebAssembly from its file, which is built for speed and needs no unpacking.

/** @type {import('../types').LoadModule} */
exports.loadModule = () => {
  try {
    return new /** @type {any} */ (globalThis).WebAssembly.Module(
      require('node:fs').readFileSync(`${__dirname}/../../../npm/is-url-http.wasm`)
    )
  } catch {
    // A bundle left the file behind, Deno may not read it, or the processor lacks SIMD.
    return require('./embedded').loadModule()
  }
}
