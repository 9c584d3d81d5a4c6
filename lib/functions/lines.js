'use strict'

// `testLines`. The core gets whole lines a piece at a time, so it needs little memory for input of any size.

const { calls } = require('../engine/calls')
const { MAX_LENGTH } = require('../text')

const LF = 0x0a
const PIECE_BYTES = 2 ** 18
/** UTF-8 of more bytes is over the length limit, whatever its characters. */
const MAX_LINE_BYTES = 3 * MAX_LENGTH

/**
 * Reads a property by the runtime's own getter, which a subclass cannot override.
 * @type {(array: unknown, name: string | symbol) => any}
 */
const builtIn = (array, name) => Reflect.get(Object.getPrototypeOf(Uint8Array.prototype), name, array)

/**
 * The same bytes as a plain `Uint8Array`, because a Buffer's `indexOf` goes wrong past 2 GiB.
 * @type {(bytes: unknown) => Uint8Array}
 */
function plainView(bytes) {
  // Unlike `instanceof`, this knows the arrays of other realms.
  if (builtIn(bytes, Symbol.toStringTag) !== 'Uint8Array') {
    throw new TypeError('testLines takes a Uint8Array or a Buffer')
  }
  const length = builtIn(bytes, 'length')
  // A detached buffer has length 0, and allows no new view.
  return length === 0
    ? new Uint8Array(0)
    : new Uint8Array(builtIn(bytes, 'buffer'), builtIn(bytes, 'byteOffset'), length)
}

/**
 * A piece ends after the last line that fits in it. If not even one fits, it ends after that one.
 * @type {(bytes: Uint8Array, start: number) => number}
 */
function pieceEnd(bytes, start) {
  if (bytes.length - start <= PIECE_BYTES) return bytes.length
  const lastInPiece = bytes.subarray(start, start + PIECE_BYTES).lastIndexOf(LF)
  if (lastInPiece >= 0) return start + lastInPiece + 1
  const firstBeyond = bytes.indexOf(LF, start + PIECE_BYTES)
  return firstBeyond < 0 ? bytes.length : firstBeyond + 1
}

/** @type {(input: Uint8Array, policy: import('../policy/compiled').CompiledPolicy) => Uint8Array} */
function testLines(input, policy) {
  const bytes = plainView(input)
  const { handle } = policy
  // Rust may not read memory that another thread could be writing.
  const mayBeShared = !(bytes.buffer instanceof ArrayBuffer)
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
  // A first guess at the number of lines. The array doubles whenever it is full.
  let verdicts = new Uint8Array(128 + Math.min(bytes.length, 16 * PIECE_BYTES) / 16)
  let count = 0
  let start = hasBom ? 3 : 0
  while (start < bytes.length) {
    if (count === verdicts.length) {
      const full = verdicts
      verdicts = new Uint8Array(count + Math.min(count, bytes.length - start))
      verdicts.set(full)
    }
    const end = pieceEnd(bytes, start)
    // A line that is too long is cut, as its start is enough for the core to refuse it.
    const piece = bytes.subarray(start, Math.min(end, start + MAX_LINE_BYTES + '\r\n'.length))
    // WebAssembly copies all of the room, so it is only as large as URLs are likely to need.
    const room = verdicts.subarray(count, count + 128 + piece.length / 16)
    const { read, written } = calls.testLines(mayBeShared ? piece.slice() : piece, handle, room)
    count += written
    start = read === piece.length ? end : start + read
  }
  return verdicts.slice(0, count)
}

module.exports = { testLines }
