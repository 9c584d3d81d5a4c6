'use strict'

// V8 aborts the process when its heap cannot grow. So code that builds a huge result asks first, and throws instead.

const { calls } = require('./calls')
const engine = require('./index')

/** A result may take this many bytes without asking. */
const FREE_ALLOWANCE = 16 * 2 ** 20
/** What the garbage collector may need besides, as it moves the result out of its young generation. */
const COLLECTOR_BYTES = 64 * 2 ** 20

const outOfMemory = () => new RangeError('is-url-http ran out of memory for its result')

/**
 * Whether the system would give that much, which a `ulimit` may forbid.
 * @type {(bytes: number) => boolean}
 */
function systemHasRoom(bytes) {
  if (engine.name === 'native') return calls.hasRoom(bytes)
  // Ask in JavaScript. A trial allocation in WebAssembly would grow its memory, which never shrinks.
  try {
    return new ArrayBuffer(bytes).byteLength > 0
  } catch {
    return false
  }
}

/**
 * Throws a RangeError unless a result can take that many more bytes.
 * @param {number} bytes
 * @param {() => void} [abandon] Frees what the caller holds in the engine.
 */
function ensureRoom(bytes, abandon) {
  if (bytes < FREE_ALLOWANCE) return
  // The system is asked first. `heapRoom` loads `node:v8`, which would abort a process that has next to no room left.
  if (systemHasRoom(bytes + COLLECTOR_BYTES) && engine.heapRoom() > bytes) return
  abandon?.()
  throw outOfMemory()
}

/**
 * `ensureRoom` for the string that this many bytes decode to. V8 keeps it in two bytes a character if any one of them
 * is beyond Latin-1.
 * @type {(bytes: number) => void}
 */
const ensureRoomToDecode = bytes => ensureRoom(2 * bytes)

/**
 * How many bytes a result may take before asking again.
 * @type {(bytesUsed: number, abandon?: () => void) => number}
 */
function extendAllowance(bytesUsed, abandon) {
  const more = Math.max(FREE_ALLOWANCE, Math.ceil(bytesUsed / 4))
  ensureRoom(more, abandon)
  return bytesUsed + more
}

module.exports = { FREE_ALLOWANCE, ensureRoom, ensureRoomToDecode, extendAllowance, outOfMemory }
