'use strict'

// Cuts a whole file into pieces for the core, which copies what it is given. The file may be text or bytes of UTF-8.
// Bytes are decoded a piece at a time, so that a huge file needs little room on the heap.

const { ensureRoomToDecode } = require('../engine/memory-allowance')
const { invalid } = require('../invalid')
const { tagOf } = require('../policy/read-options')
const { showValue } = require('../policy/show-value')

/** @typedef {string | Uint8Array} Whole */

// A piece goes on from such a length to the next line feed.
const PIECE_LENGTH = 2 ** 18
/** Node decodes less than a megabyte more slowly. */
const BYTES_DECODED_AT_ONCE = 2 ** 22
const LINE_FEED = 0x0a

/**
 * `undefined` for anything but text or bytes.
 * @type {(input: any) => Whole | undefined}
 */
function asWhole(input) {
  if (typeof input === 'string') return input
  // As `response.arrayBuffer()` gives it.
  if (tagOf(input) === '[object ArrayBuffer]') return new Uint8Array(input)
  return ArrayBuffer.isView(input) && tagOf(input) === '[object Uint8Array]' ? /** @type {any} */ (input) : undefined
}

/** @type {(name: string, input: unknown) => TypeError} */
const notText = (name, input) =>
  invalid(`${name} takes a string, or bytes of UTF-8; got ${showValue(input)}`, 'ERR_INVALID_ARG_TYPE')

/** @type {(text: string) => Iterable<string>} */
function* cutText(text) {
  let start = 0
  while (start < text.length) {
    const lineFeed = text.indexOf('\n', start + PIECE_LENGTH)
    const end = lineFeed < 0 ? text.length : lineFeed + 1
    yield text.slice(start, end)
    start = end
  }
}

/** @type {(bytes: Uint8Array) => Iterable<string>} */
function* cutBytes(bytes) {
  // A byte order mark is kept, as `buffer.toString()` keeps it.
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  let start = 0
  while (start < bytes.length) {
    // Not a Buffer's own `indexOf`, which fails beyond 2 GiB.
    const lineFeed = Uint8Array.prototype.indexOf.call(bytes, LINE_FEED, start + BYTES_DECODED_AT_ONCE)
    const end = lineFeed < 0 ? bytes.length : lineFeed + 1
    ensureRoomToDecode(end - start)
    yield* cutText(decoder.decode(bytes.subarray(start, end)))
    start = end
  }
}

/** @type {(whole: Whole) => Iterable<string>} */
function piecesOf(whole) {
  if (typeof whole !== 'string') return cutBytes(whole)
  // An array is quicker to make and to read than a generator.
  return whole.length <= PIECE_LENGTH ? [whole] : cutText(whole)
}

module.exports = { asWhole, notText, piecesOf }
