'use strict'

const { isatty } = require('node:tty')
const { calls } = require('../engine/calls')
const { write } = require('./blocking')
const { systemFailure } = require('./failure')

const PROGRESS_MS = 200

/** Thrown when nobody reads the output any more. */
class ClosedPipe extends Error {}

/** Standard output and standard error. */
class Output {
  isTerminal = isatty(1)
  #nextProgress = isatty(2) ? Date.now() + PROGRESS_MS : Infinity
  #showsProgress = false

  /** @param {Buffer} bytes */
  print(bytes) {
    if (bytes.length === 0) return
    if (this.isTerminal) this.clearProgress()
    try {
      send(1, bytes)
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error)
      throw code === 'EPIPE' || code === 'ECONNRESET' ? new ClosedPipe() : systemFailure('write', error)
    }
  }

  /** @param {string} line */
  warn(line) {
    this.clearProgress()
    // Standard error often goes to a log, and a message may quote anything.
    const redacted = line.replace(/[^\s"']+/g, word => (/:./.test(word) ? calls.withoutPassword(word) : word))
    sendError(`${calls.escapeControls(redacted)}\n`)
  }

  /** @param {() => string} describe */
  showProgress(describe) {
    if (Date.now() < this.#nextProgress) return
    this.#nextProgress = Date.now() + PROGRESS_MS
    this.#showsProgress = true
    sendError(`\r${describe()}\x1b[K`)
  }

  clearProgress() {
    if (this.#showsProgress) sendError('\r\x1b[K')
    this.#showsProgress = false
  }
}

/** @type {(fd: 1 | 2, bytes: Buffer) => void} */
function send(fd, bytes) {
  // Only the stream turns UTF-8 into what a Windows console takes.
  if (process.platform === 'win32' && isatty(fd)) {
    const stream = fd === 1 ? process.stdout : process.stderr
    stream.write(String(bytes))
  } else {
    write(fd, bytes)
  }
}

/** @param {string} text */
function sendError(text) {
  try {
    send(2, Buffer.from(text))
  } catch {
    // There is nowhere left to report it.
  }
}

module.exports = { ClosedPipe, Output }
