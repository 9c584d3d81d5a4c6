'use strict'

// Reads and writes that wait, so the command never runs ahead of its output and buffers nothing.

const fs = require('node:fs')

/** Waiting on this is a way to sleep without returning to the event loop. */
const neverSignalled = new Int32Array(new SharedArrayBuffer(4))

/**
 * Retries a read or write until the pipe is ready, as another process may have made a shared pipe non-blocking.
 * @type {(attempt: () => number) => number}
 */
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

/**
 * Returns how many bytes it read, which is 0 at the end of the file.
 * @type {(fd: number, buffer: Buffer) => number}
 */
const read = (fd, buffer) => whenReady(() => fs.readSync(fd, buffer, 0, buffer.length, null))

/** @type {(fd: number, bytes: Buffer) => void} */
function write(fd, bytes) {
  let done = 0
  while (done < bytes.length) done += whenReady(() => fs.writeSync(fd, bytes, done))
}

module.exports = { read, write }
