'use strict'

// Unpacks the text that scripts/build-wasm.js makes of the engine. The LZMA decoder is a small WebAssembly module at
// the start of that text. A decoder in JavaScript takes 1.5 times as long, and those on npm take 4 times as long.

/** @type {(binary: string, bytes: Uint8Array) => Uint8Array} */
function copy(binary, bytes) {
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index)
  return bytes
}

/**
 * The text has three fields with spaces between them: the decoder in base64, the packed bytes in base64, and the
 * unpacked length.
 * @type {(text: string) => Uint8Array}
 */
function unpack(text) {
  const { Instance, Module } = /** @type {any} */ (globalThis).WebAssembly
  const [decoderText, packedText, length] = text.split(' ')
  const decoder = atob(decoderText)
  const { exports } = new Instance(new Module(copy(decoder, new Uint8Array(decoder.length))))
  const packed = atob(packedText)
  // Each call may grow the memory, so its buffer is read afterwards.
  const packedStart = exports.reserve(packed.length)
  copy(packed, new Uint8Array(exports.memory.buffer, packedStart))
  const start = exports.unpack(Number(length))
  return new Uint8Array(exports.memory.buffer, start, Number(length))
}

module.exports = { unpack }
