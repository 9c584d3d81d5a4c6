'use strict'

// From a file, compressed or not, to chunks of its bytes.

const fs = require('node:fs')
const { calls } = require('../engine/calls')
const { read } = require('./blocking')
const { Failure, systemFailure } = require('./failure')

/**
 * The chunks may share one buffer, so copy a chunk to keep it past the next.
 * @typedef {Iterable<Buffer> | AsyncIterable<Buffer>} Chunks
 */

const CHUNK_BYTES = 64 * 1024
const GZIP = '1f8b'
/**
 * Files that would otherwise be read as lines of refused URLs, by the hex of their first bytes.
 * @type {[RegExp, string][]}
 */
const UNREADABLE = [
  [/^504b0(?:304|506)/, 'a zip file or a workbook, such as xlsx. Save it as CSV'],
  [/^d0cf11e0/, 'an xls workbook. Save it as CSV'],
  [/^(?:28b52ffd|5.2a4d18)/, 'compressed with zstd. Decompress it first'],
  [/^fd377a58/, 'compressed with xz. Decompress it first'],
  [/^425a683[1-9]/, 'compressed with bzip2. Decompress it first'],
  [/^(?:fffe0000|0000feff)/, 'UTF-32. Save it as UTF-8']
]
const SIGNATURE_BYTES = 4

/** @type {(file: string) => string} */
const nameOf = file => (file === '-' ? 'standard input' : calls.withoutPassword(file))

/**
 * Lends a file's bytes, with gzip undone, and closes it afterwards.
 * @template Result
 * @param {string} file `-` is standard input.
 * @param {(chunks: Chunks) => Promise<Result>} use
 * @param {(done: number, size: number) => void} [onRead] `size` is 0 where it is not known.
 * @returns {Promise<Result>}
 */
async function withChunks(file, use, onRead) {
  /** @type {<Result>(action: () => Result) => Result} */
  function attempt(action) {
    try {
      return action()
    } catch (error) {
      throw systemFailure(`read ${nameOf(file)}`, error)
    }
  }
  const fd = file === '-' ? 0 : attempt(() => fs.openSync(file, 'r'))
  let isOpen = true
  function* readChunks() {
    const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES)
    const size = file === '-' ? 0 : fs.fstatSync(fd).size
    let done = 0
    for (;;) {
      // After a failure gzip may still ask for more, and a read from a pipe would keep the process waiting.
      const length = isOpen ? attempt(() => read(fd, buffer)) : 0
      if (length === 0) return
      yield buffer.subarray(0, length)
      done += length
      onRead?.(done, size)
    }
  }
  try {
    return await use(unpacked(readChunks(), file))
  } finally {
    isOpen = false
    if (fd !== 0) fs.closeSync(fd)
  }
}

/** @type {(chunks: Chunks, file: string) => AsyncGenerator<Buffer>} */
async function* gunzipped(chunks, file) {
  const gunzip = require('node:zlib').createGunzip({ chunkSize: CHUNK_BYTES })
  async function feed() {
    for await (const chunk of chunks) {
      // The next read may block for long, so first let all that this chunk holds come out and be printed.
      await new Promise(resolve => gunzip.write(chunk, resolve))
      await new Promise(setImmediate)
    }
    gunzip.end()
  }
  // An error on either side comes out of `gunzip`.
  feed().catch(error => gunzip.destroy(error))
  try {
    yield* gunzip
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error)
    throw code?.startsWith('Z_') ? new Failure(`cannot decompress ${nameOf(file)}: ${message}`) : error
  }
}

/**
 * Undoes gzip, and refuses what is not text.
 * @type {(chunks: Generator<Buffer>, file: string) => Chunks}
 */
function unpacked(chunks, file) {
  // Read just far enough to tell what the file is, as reading on could wait for long on a pipe.
  let head = Buffer.alloc(0)
  while (head.length < SIGNATURE_BYTES && !head.includes('\n')) {
    const { value, done } = chunks.next()
    if (done) break
    head = Buffer.concat([head, value])
  }
  const start = head.toString('hex', 0, SIGNATURE_BYTES)
  const kind = UNREADABLE.find(([signature]) => signature.test(start))?.[1]
  if (kind) throw new Failure(`${nameOf(file)} is ${kind}.`)
  function* whole() {
    yield head
    yield* chunks
  }
  return start.startsWith(GZIP) ? gunzipped(whole(), file) : whole()
}

/**
 * Throws if standard output goes to this input file. With `> file` the shell has already emptied it, and with `>> file`
 * the command would read its own output for ever.
 * @type {(file: string) => void}
 */
function checkNotOutput(file) {
  /**
   * The device and inode of a regular file. An error is ignored here, and reported when the file is opened.
   * @type {(source: number | string) => string | undefined}
   */
  function identify(source) {
    try {
      const stats =
        typeof source === 'number' ? fs.fstatSync(source, { bigint: true }) : fs.statSync(source, { bigint: true })
      return stats.isFile() && stats.ino > 0n ? `${stats.dev} ${stats.ino}` : undefined
    } catch {
      return undefined
    }
  }
  const output = identify(1)
  if (output === undefined) return
  const input = identify(file === '-' ? 0 : file)
  if (input === output) throw new Failure(`${nameOf(file)} is also the output. Write to another file.`)
}

module.exports = { checkNotOutput, nameOf, withChunks }
