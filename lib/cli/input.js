'use strict'

// From a file, however it was saved, to chunks of UTF-8.

const fs = require('node:fs')
const { read } = require('./blocking')
const { systemFailure } = require('./failure')

const CHUNK_BYTES = 64 * 1024

/**
 * @param {string} file `-` is standard input.
 * @param {(done: number, size: number) => void} onRead `size` is 0 where it is not known.
 * @returns {Generator<Buffer>} Each chunk overwrites the one before.
 */
function* readChunks(file, onRead) {
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES)
  let fd = 0
  try {
    if (file !== '-') fd = fs.openSync(file, 'r')
    const size = file === '-' ? 0 : fs.fstatSync(fd).size
    for (let done = 0, length; (length = read(fd, buffer)) > 0; onRead((done += length), size)) {
      yield buffer.subarray(0, length)
    }
  } catch (error) {
    throw systemFailure(`read ${file === '-' ? 'standard input' : file}`, error)
  } finally {
    if (fd !== 0) fs.closeSync(fd)
  }
}

const MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' }

/** @type {(chunks: Iterable<Buffer>) => Generator<Buffer>} Follows a byte order mark, and drops it. */
function* toUtf8(chunks) {
  /** @type {Buffer | undefined} The start, while it could be the start of a mark. */
  let head = Buffer.alloc(0)
  let decoder
  for (let chunk of chunks) {
    if (head !== undefined) {
      head = Buffer.concat([head, chunk])
      const start = head.toString('hex', 0, 3)
      const [mark = '', encoding = 'utf-8'] = Object.entries(MARKS).find(([hex]) => start.startsWith(hex)) ?? []
      if (!mark && Object.keys(MARKS).some(hex => hex.startsWith(start))) continue
      if (encoding !== 'utf-8') decoder = new TextDecoder(encoding)
      chunk = head.subarray(mark.length / 2)
      head = undefined
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk
  }
  yield head ?? Buffer.from(decoder?.decode() ?? '')
}

module.exports = { readChunks, toUtf8 }
