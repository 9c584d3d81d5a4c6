'use strict'

// The compiled WebAssembly, from the hex that the build wrote.

const HEX = require('../../npm/wasm')

if (HEX === '') throw new Error('it was built without the Rust target wasm32-unknown-unknown')

// Read so that bundlers see no need for a polyfill.
const { Buffer: NodeBuffer, WebAssembly } = /** @type {any} */ (globalThis)

/** @type {(at: number) => number} */
const digit = at => (HEX.charCodeAt(at) & 15) + 9 * (HEX.charCodeAt(at) >> 6)

module.exports = new WebAssembly.Module(
  NodeBuffer?.from(HEX, 'hex') ?? new Uint8Array(HEX.length / 2).map((_, index) => (digit(2 * index) << 4) | digit(2 * index + 1))
)
