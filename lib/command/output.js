'use strict'

const { isatty } = require('node:tty')
const { write } = require('./blocking')
const { systemFailure } = require('./failure')
const { redactWords } = require('./redact')

const BUFFER_BYTES = 128 * 1024
const PROGRESS_MS = 200
const [LF, CR] = Buffer.from('\n\r')

/** Thrown when nobody reads the output any more. */
class ClosedPipe extends Error {}

/**
 * Escapes the characters that a terminal would act on. ESC becomes `\u001b`, which is also valid in JSON.
 * @type {(text: string) => string}
 */
const escapeControls = text =>
  text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, control => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** Standard output and standard error. */
class Output {
  isTerminal = isatty(1)
  #buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES)
  #length = 0
  #nextProgress = isatty(2) ? Date.now() + PROGRESS_MS : Infinity
  #showsProgress = false
  #isMidLine = false

  /** @param {Buffer} row A line or a row, with its line end if it has one. */
  printRow(row) {
    if (!this.isTerminal) return this.addBytes(row)
    const line = String(row).replace(/\r?\n$|\r$/, '')
    // Tabs stay as they are, since they may separate cells.
    const escaped = line.replace(/[^\t]+/g, escapeControls)
    this.add(`${escaped}\n`)
  }

  /** Ends a last row that had no line end, so that the next file's first row does not join it. */
  endLine() {
    if (this.#isMidLine) this.addBytes(Buffer.from('\n'))
  }

  /** @param {string} text */
  add(text) {
    // A UTF-16 unit takes at most three bytes of UTF-8.
    const maxBytes = 3 * text.length
    if (this.#length + maxBytes > BUFFER_BYTES) this.flush()
    if (maxBytes > BUFFER_BYTES) this.#send(Buffer.from(text))
    else this.#length += this.#buffer.write(text, this.#length)
  }

  /** @param {Buffer} bytes */
  addBytes(bytes) {
    if (bytes.length > 0) this.#isMidLine = bytes.at(-1) !== LF && bytes.at(-1) !== CR
    // A large piece is worth a system call of its own, which saves copying it.
    const skipsBuffer = bytes.length > BUFFER_BYTES / 4
    if (skipsBuffer || this.#length + bytes.length > BUFFER_BYTES) this.flush()
    if (skipsBuffer) this.#send(bytes)
    else this.#length += bytes.copy(this.#buffer, this.#length)
  }

  flush() {
    const bytes = this.#buffer.subarray(0, this.#length)
    this.#length = 0
    if (bytes.length > 0) this.#send(bytes)
  }

  /** @param {string} line */
  warn(line) {
    this.flush()
    this.clearProgress()
    sendError(`${escapeControls(redactWords(line))}\n`)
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

  /** @param {Buffer} bytes */
  #send(bytes) {
    if (this.isTerminal) this.clearProgress()
    try {
      send(1, bytes)
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error)
      throw code === 'EPIPE' || code === 'ECONNRESET' ? new ClosedPipe() : systemFailure('write', error)
    }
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

module.exports = { ClosedPipe, Output, escapeControls }
