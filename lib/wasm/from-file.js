'use strict'

// Compiles the WebAssembly from its file, which is far quicker than parsing the hex.

function readFile() {
  try {
    return require('node:fs').readFileSync(`${__dirname}/../../npm/is-url-http.wasm`)
  } catch {
    // A bundle left the file behind, or Deno may not read it.
    return undefined
  }
}

/** @type {import('../types').LoadModule} */
exports.loadModule = () => {
  const bytes = readFile()
  return bytes ? new /** @type {any} */ (globalThis).WebAssembly.Module(bytes) : require('./from-hex').loadModule()
}
