'use strict'

// Regroups chunks so that none ends inside a line, in bounded memory. Where the chunks fell makes no difference.

const { MAX_LINE_BYTES } = require('../text')
const { limited } = require('./input')

const LF = 0x0a
const CR = 0x0d

/** Where to cut free text, best first: between JSON strings, between words, between tags, between Markdown links. */
const SEAMS = ['","', ' ', '\t', '><', ')[', ')![', '":"', '},{']

/**
 * `lines` are whole, with their ends. A `piece` is the start of a line that goes on. A line that is `too long` has been
 * dropped.
 * @typedef {{ kind: 'lines', bytes: Buffer } | { kind: 'piece', bytes: Buffer, endsMidWord: boolean } | { kind: 'too long' }} Block
 */

/** @type {(bytes: Buffer, from: number) => number} The first CR or LF, or else the length. */
function lineEnd(bytes, from) {
  while (from < bytes.length && bytes[from] !== LF && bytes[from] !== CR) from++
  return from
}

/** @type {(bytes: Buffer, end: number) => number} */
const nextLine = (bytes, end) => end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1)

/** @type {(bytes: Buffer, from: number) => number | undefined} The last of the best seam that occurs from there on. */
function seamIn(bytes, from) {
  const seam = SEAMS.find(text => bytes.includes(text, from))
  return seam === undefined ? undefined : bytes.lastIndexOf(seam) + (seam === '","' || seam === '":"' ? 2 : 1)
}

/** @type {(bytes: Buffer) => number | undefined} The end of base64, as an inline image has, that is too long for any link. */
function dataEnd(bytes) {
  for (const { 0: run, index } of bytes.toString('latin1').matchAll(/[\w+/=-]+/g)) {
    if (run.length > bytes.length / 3) return index + run.length
  }
}

/** @type {(bytes: Buffer) => Block & { kind: 'piece' }} Cut where no link is split, if there is such a place. */
function firstPiece(bytes) {
  const safeEnd = seamIn(bytes, bytes.length >> 1) ?? dataEnd(bytes) ?? seamIn(bytes, 0)
  let end = bytes.length - 1
  // Back to the start of a character.
  while (end > bytes.length - 4 && bytes[end] >> 6 === 0b10) end--
  return { kind: 'piece', bytes: bytes.subarray(0, safeEnd ?? end), endsMidWord: safeEnd === undefined }
}

/**
 * @param {import('./input').Chunks} chunks
 * @param {boolean} isFreeText Whether a long line may be cut into pieces.
 * @returns {AsyncGenerator<Block>} Each block overwrites the one before.
 */
async function* toBlocks(chunks, isFreeText, limit = MAX_LINE_BYTES) {
  // Only the pages that a long line touches take memory.
  const held = Buffer.allocUnsafeSlow(2 * limit + 1)
  let length = 0
  let isDropping = false
  let endedInCr = false
  for await (const chunk of limited(chunks, limit)) {
    const start = Number(endedInCr && chunk[0] === LF)
    endedInCr = chunk.at(-1) === CR
    const end = lineEnd(chunk, start)
    if (!isDropping) length += chunk.copy(held, length, start, end)
    while (length > limit) {
      const piece = isFreeText ? firstPiece(held.subarray(0, limit)) : undefined
      isDropping = piece === undefined
      yield piece ?? { kind: 'too long' }
      length = piece ? held.copy(held, 0, piece.bytes.length, length) : 0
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
