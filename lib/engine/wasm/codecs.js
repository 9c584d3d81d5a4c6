'use strict'

// The runtime's TextEncoder and TextDecoder. Jest's jsdom has neither, but it has a Buffer.

// A bare `Buffer` would make a bundler add a polyfill.
const { Buffer: NodeBuffer, TextDecoder, TextEncoder } = /** @type {any} */ (globalThis)

/** @type {(bytes: Uint8Array) => Buffer} */
const asBuffer = bytes => NodeBuffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

class BufferCodec {
  constructor() {
    if (!NodeBuffer) throw new Error('is-url-http needs a global TextEncoder or Buffer for its WebAssembly')
  }

  /** @type {(text: string, room: Uint8Array) => { written: number }} */
  encodeInto(text, room) {
    return { written: asBuffer(room).write(text) }
  }

  decode(bytes = new Uint8Array(0)) {
    return asBuffer(bytes).toString()
  }
}

module.exports = { Decoder: TextDecoder ?? BufferCodec, Encoder: TextEncoder ?? BufferCodec, NodeBuffer }
