'use strict'

// The compiled WebAssembly, from the base64 that the build wrote.

const BASE64 = require('../../npm/wasm')

if (BASE64 === '') throw new Error('it was built without the Rust target wasm32-unknown-unknown')

// Read so that bundlers see no need for a polyfill.
const { Buffer: NodeBuffer, WebAssembly } = /** @type {any} */ (globalThis)

module.exports = new WebAssembly.Module(
  NodeBuffer?.from(BASE64, 'base64') ?? Uint8Array.from(atob(BASE64), character => character.charCodeAt(0))
)
