'use strict'

// `testLines`. The core gets whole lines a piece at a time, so it needs little memory for input of any size.

const { testLines: testPiece } = require('../engine/calls')
const { MAX_LINE_BYTES } = require('../text')

const LF = 0x0a
const PIECE_BYTES = 2 ** 18

/** @type {(array: unknown, name: string | symbol) => any} Unlike `array[name]`, a subclass cannot answer for it. */
const builtIn = (array, name) => Reflect.get(Object.getPrototypeOf(Uint8Array.prototype), name, array)

/** @type {(bytes: unknown) => Uint8Array} A view that is no Buffer, whose `indexOf` goes wrong past 2 GiB. */
function plainView(bytes) {
  // Unlike `instanceof`, this knows the arrays of other realms.
  if (builtIn(bytes, Symbol.toStringTag) !== 'Uint8Array')
    throw new TypeError('testLines takes a Uint8Array or a Buffer')
  const length = builtIn(bytes, 'length')
  // A detached buffer has length 0, and allows no new view.
  return length === 0
    ? new Uint8Array(0)
    : new Uint8Array(builtIn(bytes, 'buffer'), builtIn(bytes, 'byteOffset'), length)
}

/** @type {(bytes: Uint8Array, start: number) => number} After the last line that fits in a piece, or else the first. */
function pieceEnd(bytes, start) {
  if (bytes.length - start <= PIECE_BYTES) return bytes.length
  const fitting = bytes.subarray(start, start + PIECE_BYTES).lastIndexOf(LF) + 1
  return fitting > 0 ? start + fitting : bytes.indexOf(LF, start + PIECE_BYTES) + 1 || bytes.length
}

/** @type {(input: Uint8Array, policy: import('../policy/compiled').CompiledPolicy) => Uint8Array} */
function testLines(input, policy) {
  const bytes = plainView(input)
  const { handle } = policy
  // Rust may not read memory that another thread could be writing.
  const mayBeShared = !(bytes.buffer instanceof ArrayBuffer)
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
  let verdicts = new Uint8Array(128 + Math.min(bytes.length, 16 * PIECE_BYTES) / 16)
  let count = 0
  for (let start = hasBom ? 3 : 0; start < bytes.length;) {
    if (count === verdicts.length) {
      const full = verdicts
      verdicts = new Uint8Array(count + Math.min(count, bytes.length - start))
      verdicts.set(full)
    }
    const end = pieceEnd(bytes, start)
    // Of a line that is too long, the core needs only enough to see that.
    const piece = bytes.subarray(start, Math.min(end, start + MAX_LINE_BYTES + '\r\n'.length))
    const room = verdicts.subarray(count, count + piece.length)
    const { read, written } = testPiece(mayBeShared ? piece.slice() : piece, handle, room)
    count += written
    start = read === piece.length ? end : start + read
  }
  return verdicts.slice(0, count)
}

module.exports = { testLines }
