'use strict'

// From text, however it was saved, to UTF-8.

const { calls } = require('../engine/calls')
const { peek, rejoined } = require('./input')

/** @import { Chunks } from './input' */

/** @typedef {{ chunks: Chunks, encoding: string, hasMark: boolean }} Text A file as UTF-8, and how it was saved. */

/** Byte order marks, in hex. */
const MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' }
const SAMPLE_BYTES = 4096
const NOT_UTF8 = Buffer.from([0xff])

/**
 * Whether enough has been read to guess the encoding. A pipe may send one line and then wait, so one line is enough if
 * it has no NUL and so is plainly not UTF-16.
 * @type {(head: Buffer) => boolean}
 */
function isEnough(head) {
  if (head.length >= SAMPLE_BYTES) return true
  return head.length >= 8 && head.includes('\n') && !head.includes(0)
}

/** @type {(chunks: Chunks, encoding: string) => AsyncGenerator<Buffer>} */
async function* decoded(chunks, encoding) {
  const decoder = new TextDecoder(encoding)
  /**
   * The decoder writes U+FFFD for bytes that the encoding lacks. This turns each into a byte that is invalid in UTF-8,
   * so that the core reports its line.
   * @type {(text: string) => Buffer}
   */
  function encode(text) {
    if (encoding.startsWith('utf-16') || !text.includes('\ufffd')) return Buffer.from(text)
    const parts = text.split('\ufffd').flatMap(part => [NOT_UTF8, Buffer.from(part)])
    return Buffer.concat(parts.slice(1))
  }
  // Streaming also avoids a shortcut of Node 20 and 22, which reads windows-1252 as Latin-1.
  for await (const chunk of chunks) yield encode(decoder.decode(chunk, { stream: true }))
  yield encode(decoder.decode())
}

/**
 * A byte order mark decides the encoding, as in a browser, and is dropped. Without a mark the encoding is `stated`, or
 * else is guessed from the first bytes.
 * @param {Chunks} chunks
 * @param {string} [stated] As `TextDecoder` names it.
 * @returns {Promise<Text>}
 */
async function toUtf8(chunks, stated) {
  const { head, rest } = await peek(chunks, bytes => (stated ? bytes.length >= 3 : isEnough(bytes)))
  const start = head.toString('hex', 0, 3)
  const [markHex = '', markedEncoding] = Object.entries(MARKS).find(([hex]) => start.startsWith(hex)) ?? []
  const encoding = markedEncoding ?? stated ?? calls.guessEncoding(head.subarray(0, SAMPLE_BYTES))
  const text = rejoined(head.subarray(markHex.length / 2), rest)
  return { chunks: encoding === 'utf-8' ? text : decoded(text, encoding), encoding, hasMark: markHex !== '' }
}

module.exports = { toUtf8 }
