'use strict'

// From a file, compressed or not, to chunks of its bytes.

const fs = require('node:fs')
const { read } = require('./blocking')
const { Failure, systemFailure } = require('./failure')
const { redactIfPassword } = require('./redact')

/** @typedef {Iterable<Buffer> | AsyncIterable<Buffer>} Chunks Each may overwrite the one before. */

const CHUNK_BYTES = 64 * 1024
const GZIP = '1f8b'
const SAVE_AS_CSV = 'a zip file or a workbook, such as xlsx. Save it as CSV'
/** Files that would otherwise be read as lines of refused URLs, by the hex of their first bytes. */
const UNREADABLE = {
  '504b0304': SAVE_AS_CSV,
  '504b0506': SAVE_AS_CSV,
  d0cf11e0: 'an xls workbook. Save it as CSV',
  '28b52ffd': 'compressed with zstd. Decompress it first',
  fd377a58: 'compressed with xz. Decompress it first',
  '425a6839': 'compressed with bzip2. Decompress it first',
  fffe0000: 'UTF-32. Save it as UTF-8',
  '0000feff': 'UTF-32. Save it as UTF-8'
}
const SIGNATURES = [GZIP, ...Object.keys(UNREADABLE)]

/** @type {(file: string) => string} */
const nameOf = file => (file === '-' ? 'standard input' : redactIfPassword(file))

/**
 * @param {string} file `-` is standard input.
 * @param {(done: number, size: number) => void} onRead `size` is 0 where it is not known.
 * @returns {Generator<Buffer>}
 */
function* readChunks(file, onRead) {
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES)
  /** @type {<Result>(action: () => Result) => Result} */
  function attempt(action) {
    try {
      return action()
    } catch (error) {
      throw systemFailure(`read ${nameOf(file)}`, error)
    }
  }
  const fd = file === '-' ? 0 : attempt(() => fs.openSync(file, 'r'))
  try {
    const size = file === '-' ? 0 : fs.fstatSync(fd).size
    for (let done = 0, length; (length = attempt(() => read(fd, buffer))) > 0; onRead((done += length), size)) {
      yield buffer.subarray(0, length)
    }
  } finally {
    if (fd !== 0) fs.closeSync(fd)
  }
}

/**
 * Reads just far enough to tell what a stream is, as reading on could wait for long on a pipe.
 * @param {Chunks} chunks
 * @param {(head: Buffer) => boolean} isEnough
 * @returns {Promise<{ head: Buffer, rest: AsyncIterable<Buffer> }>}
 */
async function peek(chunks, isEnough) {
  const rest = (async function* () {
    yield* chunks
  })()
  let head = Buffer.alloc(0)
  for (;;) {
    const { value, done } = await rest.next()
    if (!done) head = Buffer.concat([head, value])
    if (done || isEnough(head)) return { head, rest }
  }
}

/** @type {(head: Buffer, rest: Chunks) => AsyncGenerator<Buffer>} Puts back what `peek` took. */
async function* rejoined(head, rest) {
  yield head
  yield* rest
}

/** @type {(chunks: Chunks, most: number) => AsyncGenerator<Buffer>} The same bytes, in chunks of 1 to `most`. */
async function* limited(chunks, most) {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += most) yield chunk.subarray(start, start + most)
  }
}

/** @type {(chunks: Chunks, file: string) => AsyncGenerator<Buffer>} */
async function* gunzipped(chunks, file) {
  const gunzip = require('node:zlib').createGunzip({ chunkSize: CHUNK_BYTES })
  async function* copies() {
    for await (const chunk of chunks) yield Buffer.from(chunk)
  }
  // An error on either side comes out of `gunzip`.
  require('node:stream').pipeline(copies, gunzip, () => {})
  try {
    yield* limited(gunzip, CHUNK_BYTES)
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error)
    throw code?.startsWith('Z_') ? new Failure(`cannot decompress ${nameOf(file)}: ${message}`) : error
  }
}

/** @type {(chunks: Chunks, file: string) => AsyncGenerator<Buffer>} Undoes gzip, and refuses what is not text. */
async function* unpacked(chunks, file) {
  const { head, rest } = await peek(chunks, bytes => !SIGNATURES.some(hex => hex.startsWith(bytes.toString('hex', 0, 5))))
  const start = head.toString('hex', 0, 4)
  if (Object.hasOwn(UNREADABLE, start)) throw new Failure(`${nameOf(file)} is ${UNREADABLE[/** @type {'d0cf11e0'} */ (start)]}.`)
  yield* start.startsWith(GZIP) ? gunzipped(rejoined(head, rest), file) : rejoined(head, rest)
}

module.exports = { limited, nameOf, peek, readChunks, rejoined, unpacked }
