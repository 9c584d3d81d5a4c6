'use strict'

// One instance of the WebAssembly, and the hot calls' copies to and from its memory. Browsers run this too.

const { Decoder, Encoder, NodeBuffer } = require('./codecs')

const NOTHING = -1
const THE_INPUT = -2
/** Up to here, a loop copies a string faster than a call into the runtime does. */
const SHORT = 64
/** More room for input than this is given back to the core's allocator once a smaller input comes. */
const MOST_ROOM_KEPT = 2 ** 24

// A bare `process` would make a bundler add a polyfill.
const { process: runtime } = /** @type {any} */ (globalThis)
/** From Node 24, a Buffer copies even a short string faster than a loop does. */
const writesQuickly = NodeBuffer !== undefined && parseInt(runtime?.versions?.node) >= 24

// Growing the memory detaches its views, which then read as empty, so each is checked before it is used.
class Instance {
  #encoder = new Encoder()
  #decoder = new Decoder('utf-8', { ignoreBOM: true })
  #room = -1
  #inputStart = 0
  #input = new Uint8Array(0)
  #numbers = new Uint32Array(0)
  /** @type {Buffer | undefined} */
  #whole

  /** @param {import('../types').Build} build */
  constructor({ module, bind }) {
    const { typed, raw } = bind(module, Encoder, Decoder)
    this.typed = typed
    /**
     * The exports, in a plain object, whose properties are quicker to read.
     * @type {Record<string, (...numbers: number[]) => number> & { memory: { buffer: ArrayBuffer } }}
     */
    this.core = { ...raw }
  }

  /** @param {number} bytes */
  #inputFor(bytes) {
    const isTooSmall = bytes > this.#room
    const isWasteful = this.#room > Math.max(bytes, MOST_ROOM_KEPT)
    if (isTooSmall || isWasteful) {
      this.#room = Math.max(bytes, Math.min(2 * bytes + 1024, MOST_ROOM_KEPT))
      this.#inputStart = this.core.reserve(this.#room) >>> 0
      this.#input = new Uint8Array(0)
    }
    if (this.#input.length === 0) {
      this.#input = writesQuickly
        ? NodeBuffer.from(this.core.memory.buffer, this.#inputStart, this.#room)
        : new Uint8Array(this.core.memory.buffer, this.#inputStart, this.#room)
    }
    return this.#input
  }

  /**
   * Gives the length in bytes.
   * @type {(text: string) => number}
   */
  writeUtf8(text) {
    const { length } = text
    // A UTF-16 unit takes at most three bytes.
    const isReady = length <= SHORT && this.#input.length >= 3 * SHORT && this.#room <= MOST_ROOM_KEPT
    const bytes = isReady ? this.#input : this.#inputFor(3 * length)
    if (writesQuickly) return /** @type {Buffer} */ (bytes).write(text)
    if (length <= SHORT) {
      let allBits = 0
      for (let index = 0; index < length; index++) {
        const unit = text.charCodeAt(index)
        bytes[index] = unit
        allBits |= unit
      }
      // Only ASCII is the same in UTF-8. Any other text is written again below.
      if (allBits < 0x80) return length
    }
    return this.#encoder.encodeInto(text, bytes).written
  }

  /**
   * Gives the length in units.
   * @type {(text: string) => number}
   */
  writeUtf16(text) {
    const { buffer, byteOffset } = this.#inputFor(2 * text.length)
    if (NodeBuffer) return NodeBuffer.from(buffer, byteOffset, 2 * text.length).write(text, 'utf16le') / 2
    const units = new DataView(buffer, byteOffset)
    for (let index = 0; index < text.length; index++) units.setUint16(2 * index, text.charCodeAt(index), true)
    return text.length
  }

  /**
   * The default, Latin-1, is for a reply that is known to be ASCII, and is quicker.
   * @type {(reply: number, input: string, encoding?: 'latin1' | 'utf8') => string | undefined}
   */
  readText(reply, input, encoding = 'latin1') {
    if (reply === NOTHING) return undefined
    if (reply === THE_INPUT) return input
    const start = this.core.output() >>> 0
    if (!NodeBuffer) return this.#decoder.decode(new Uint8Array(this.core.memory.buffer, start, reply))
    if (!this.#whole?.length) this.#whole = NodeBuffer.from(this.core.memory.buffer)
    return this.#whole?.toString(encoding, start, start + reply)
  }

  /**
   * The core's numbers. Valid until the next call.
   * @type {(length: number) => Uint32Array}
   */
  numbers(length) {
    if (this.#numbers.length === 0) {
      const start = this.core.numbers() >>> 0
      this.#numbers = new Uint32Array(this.core.memory.buffer, start, length)
    }
    return this.#numbers
  }
}

module.exports = { Instance }
