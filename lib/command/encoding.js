'use strict'

// From text, however it was saved, to UTF-8.

const { guessEncoding } = require('../engine/calls')
const { peek, rejoined } = require('./input')

/** @import { Chunks } from './input' */

const MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' }
const SAMPLE_BYTES = 4096
const NOT_UTF8 = Buffer.from([0xff])

/** @type {(head: Buffer) => boolean} One line of a pipe must be enough, if it is plainly not UTF-16. */
const isEnough = head => head.length >= SAMPLE_BYTES || (head.length >= 8 && head.includes('\n') && !head.includes(0))

/** @type {(chunks: Chunks, encoding: string) => AsyncGenerator<Buffer>} */
async function* decoded(chunks, encoding) {
  const decoder = new TextDecoder(encoding)
  /** @type {(text: string) => Buffer} Bytes that the encoding lacks stay invalid, so that their line is reported. */
  const encode = text =>
    encoding.startsWith('utf-16') || !text.includes('\ufffd')
      ? Buffer.from(text)
      : Buffer.concat(
          text
            .split('\ufffd')
            .flatMap(part => [NOT_UTF8, Buffer.from(part)])
            .slice(1)
        )
  // Streaming also avoids a shortcut of Node 20 and 22, which reads windows-1252 as Latin-1.
  for await (const chunk of chunks) yield encode(decoder.decode(chunk, { stream: true }))
  yield encode(decoder.decode())
}

/**
 * A byte order mark decides, as in a browser, and is dropped. Without one, `stated` does, and else the first bytes.
 * @param {Chunks} chunks
 * @param {string} [stated] As `TextDecoder` names it.
 * @returns {Promise<{ chunks: Chunks, encoding: string, hasMark: boolean }>}
 */
async function toUtf8(chunks, stated) {
  const { head, rest } = await peek(chunks, bytes => (stated ? bytes.length >= 3 : isEnough(bytes)))
  const start = head.toString('hex', 0, 3)
  const [mark = '', encoding = stated ?? guessEncoding(head.subarray(0, SAMPLE_BYTES))] =
    Object.entries(MARKS).find(([hex]) => start.startsWith(hex)) ?? []
  const text = rejoined(head.subarray(mark.length / 2), rest)
  return { chunks: encoding === 'utf-8' ? text : decoded(text, encoding), encoding, hasMark: mark !== '' }
}

module.exports = { toUtf8 }
