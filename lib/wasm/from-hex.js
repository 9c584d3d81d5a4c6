'use strict'

// Compiles the WebAssembly from the hex that the build wrote, which any bundler can carry.

/** @type {(hex: string) => Uint8Array} */
function decode(hex) {
  // Read so that bundlers see no need for a polyfill.
  const { Buffer: NodeBuffer } = /** @type {any} */ (globalThis)
  if (NodeBuffer) return NodeBuffer.from(hex, 'hex')
  /** @type {(at: number) => number} */
  const digit = at => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6)
  return new Uint8Array(hex.length / 2).map((_, index) => (digit(2 * index) << 4) | digit(2 * index + 1))
}

/** @type {import('../types').LoadModule} */
exports.loadModule = () => {
  const hex = require('../../npm/wasm')
  return hex === '' ? undefined : new /** @type {any} */ (globalThis).WebAssembly.Module(decode(hex))
}
