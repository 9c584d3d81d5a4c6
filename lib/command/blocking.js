'use strict'

// Reads and writes that wait, so the command never runs ahead of its output and buffers nothing.

const fs = require('node:fs')

const neverSignalled = new Int32Array(new SharedArrayBuffer(4))

/** @type {(attempt: () => number) => number} Another process may have made a shared pipe non-blocking. */
function whenReady(attempt) {
  for (let pause = 1; ; pause = Math.min(2 * pause, 50)) {
    try {
      return attempt()
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error)
      // How Windows reports the end of a pipe.
      if (code === 'EOF') return 0
      if (code !== 'EAGAIN') throw error
      Atomics.wait(neverSignalled, 0, 0, pause)
    }
  }
}

/** @type {(fd: number, buffer: Buffer) => number} 0 at the end. */
const read = (fd, buffer) => whenReady(() => fs.readSync(fd, buffer, 0, buffer.length, null))

/** @type {(fd: number, bytes: Buffer) => void} */
function write(fd, bytes) {
  for (let done = 0; done < bytes.length;) done += whenReady(() => fs.writeSync(fd, bytes, done))
}

module.exports = { read, write }
