'use strict'

// Regroups chunks so that none ends inside a line, in bounded memory. Where the chunks fell makes no difference.

const { MAX_LINE_BYTES } = require('../text')

const LF = 0x0a
const CR = 0x0d

/** Where to cut free text, best first: between JSON strings, between words, between tags. */
const SEAMS = ['","', ' ', '\t', '><']

/**
 * `lines` are whole, with their ends. A `piece` is the start of a line that goes on. A line that is `too long` has been
 * dropped.
 * @typedef {{ kind: 'lines' | 'piece', bytes: Buffer } | { kind: 'too long' }} Block
 */

/** @type {(bytes: Buffer, from: number) => number} The first CR or LF, or else the length. */
function lineEnd(bytes, from) {
  while (from < bytes.length && bytes[from] !== LF && bytes[from] !== CR) from++
  return from
}

/** @type {(bytes: Buffer, end: number) => number} */
const nextLine = (bytes, end) => end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1)

/** @type {(bytes: Buffer) => number} 0 if there is no seam in the second half. */
function cutOf(bytes) {
  const seam = SEAMS.find(text => bytes.includes(text, bytes.length >> 1))
  return seam === undefined ? 0 : bytes.lastIndexOf(seam) + Math.max(1, seam.length - 1)
}

/**
 * @param {Iterable<Buffer>} chunks None may be longer than `limit`.
 * @param {boolean} isFreeText Whether a long line may be cut into pieces.
 * @returns {Generator<Block>} Each block overwrites the one before.
 */
function* toBlocks(chunks, isFreeText, limit = MAX_LINE_BYTES) {
  // Only the pages that a long line touches take memory.
  const held = Buffer.allocUnsafeSlow(2 * limit + 1)
  let length = 0
  let isDropping = false
  let endedInCr = false
  for (const chunk of chunks) {
    if (chunk.length === 0) continue
    const start = Number(endedInCr && chunk[0] === LF)
    endedInCr = chunk.at(-1) === CR
    const end = lineEnd(chunk, start)
    if (!isDropping) length += chunk.copy(held, length, start, end)
    while (length > limit) {
      const cut = isFreeText ? cutOf(held.subarray(0, limit)) : 0
      isDropping = cut === 0
      yield isDropping ? { kind: 'too long' } : { kind: 'piece', bytes: held.subarray(0, cut) }
      length = isDropping ? 0 : held.copy(held, 0, cut, length)
    }
    if (end === chunk.length) continue

    const rest = Math.max(chunk.lastIndexOf(LF), chunk.lastIndexOf(CR)) + 1
    length += chunk.copy(held, length, isDropping ? nextLine(chunk, end) : end, rest)
    yield { kind: 'lines', bytes: held.subarray(0, length) }
    length = chunk.copy(held, 0, rest)
    isDropping = false
  }
  yield { kind: 'lines', bytes: held.subarray(0, length) }
}

module.exports = { lineEnd, nextLine, toBlocks }
