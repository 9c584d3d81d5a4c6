'use strict'

// The instance of `src/wasm.rs`, and copies to and from its memory. Browsers run this too, so it requires no builtin.

const BASE64 = require('../../npm/wasm')

if (BASE64 === '') throw new Error('it was built without the Rust target wasm32-unknown-unknown')

const NOTHING = -1
const THE_INPUT = -2
/** Up to here, a loop copies a string faster than a call into the runtime does. */
const SHORT = 64

// Read so that bundlers see no need for a polyfill.
const { Buffer: NodeBuffer, WebAssembly } = /** @type {any} */ (globalThis)
const encoder = new TextEncoder()
const decoder = new TextDecoder()

const binary = NodeBuffer?.from(BASE64, 'base64') ?? Uint8Array.from(atob(BASE64), character => character.charCodeAt(0))

/** @type {Record<string, (...numbers: number[]) => number> & { memory: { buffer: ArrayBuffer } }} */
const core = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports

let room = 1024
let inputStart = core.reserve(room)
let input = new Uint8Array(0)
/** @type {Buffer | undefined} */
let whole

/** @type {(bytes: number) => Uint8Array} Growing the memory detaches its views, which then read as empty. */
function inputFor(bytes) {
  if (bytes > room) {
    room = Math.max(bytes, Math.min(2 * room, 2 ** 24))
    inputStart = core.reserve(room) >>> 0
  }
  if (input.length !== room) input = new Uint8Array(core.memory.buffer, inputStart, room)
  return input
}

/** @type {(text: string) => number} Gives the length in bytes. */
function writeUtf8(text) {
  const { length } = text
  const bytes = inputFor(3 * length)
  if (length <= SHORT) {
    let all = 0
    for (let index = 0; index < length; index++) all |= bytes[index] = text.charCodeAt(index)
    if (all < 0x80) return length
  }
  return encoder.encodeInto(text, bytes).written
}

/** @type {(texts: string[]) => number} With 0xFF between them. */
function writeList(texts) {
  const bytes = inputFor(texts.reduce((most, text) => most + 3 * text.length + 1, 0))
  let length = 0
  for (const text of texts) {
    length += encoder.encodeInto(text, bytes.subarray(length)).written
    bytes[length++] = 0xff
  }
  return length - 1
}

/** @type {(text: string) => number} Gives the length in units. */
function writeUtf16(text) {
  const { buffer, byteOffset } = inputFor(2 * text.length)
  if (NodeBuffer) return NodeBuffer.from(buffer, byteOffset, 2 * text.length).write(text, 'utf16le') / 2
  const units = new DataView(buffer, byteOffset)
  for (let index = 0; index < text.length; index++) units.setUint16(2 * index, text.charCodeAt(index), true)
  return text.length
}

/** @type {(bytes: Uint8Array) => number} */
function writeBytes(bytes) {
  if (bytes.length > 0) inputFor(bytes.length).set(bytes)
  return bytes.length
}

/** @type {(length: number) => Uint8Array} Valid until the next call. */
function readBytes(length) {
  const start = core.output() >>> 0
  return new Uint8Array(core.memory.buffer, start, length)
}

/**
 * A byte to a character. Only the command, which has `Buffer`, reads any that is not ASCII.
 * @type {(answer: number, input?: string) => string | undefined}
 */
function readText(answer, text) {
  if (answer === NOTHING) return undefined
  if (answer === THE_INPUT) return text
  if (!NodeBuffer) return decoder.decode(readBytes(answer))
  const start = core.output() >>> 0
  if (!whole?.length) whole = NodeBuffer.from(core.memory.buffer)
  return whole?.toString('latin1', start, start + answer)
}

/**
 * Runs `call`, and copies the numbers that it leaves into `table`.
 * @type {(table: Uint32Array, call: () => number) => number}
 */
function withTable(table, call) {
  const start = core.table(table.length) >>> 0
  const answer = call()
  table.set(new Uint32Array(core.memory.buffer, start, table.length))
  return answer
}

module.exports = { core, readBytes, readText, withTable, writeBytes, writeList, writeUtf16, writeUtf8 }
