'use strict'

// Feeds the input to the core's `src/command/`, and hands what comes back to a report.

const { readArgument, readLast, readSome, startFile, startRun, takePrinted, takeRecords } = require('../engine/calls')

/** @import { Chunks } from './input' */
/** @import { Layout } from './table-layout' */

/**
 * The core reads an unfinished line or row again from its start. Doing that with each chunk would take quadratic time,
 * so one that is longer than this is not passed again until it has doubled.
 */
const SHORT_BYTES = 64 * 1024
const NOTHING = Buffer.alloc(0)

/**
 * Returns the buffer, or a larger copy if it has fewer than `size` bytes.
 * @type {(buffer: Buffer, size: number) => Buffer}
 */
const withRoom = (buffer, size) => (size <= buffer.length ? buffer : Buffer.concat([buffer], 2 * size))

class Run {
  /** @type {Buffer} */
  #printed = NOTHING

  /**
   * @param {import('./report').Report} report
   * @param {import('../policy/compiled').CompiledPolicy} policy
   * @param {number} [limit] See `Settings` in the core.
   */
  constructor(report, policy, limit) {
    this.report = report
    this.statedPolicy = policy
    this.policy = policy
    startRun({ ...report.settings, limit })
    this.#start()
  }

  /** @param {string} text */
  readArgument(text) {
    this.#call(readArgument, Buffer.from(text))
  }

  /** @type {(layout?: Layout, escapes?: string) => void} */
  #start(layout, escapes) {
    const statesEscapes = this.statedPolicy.states('escapes')
    // Free the policy that was derived for the last file.
    if (this.policy !== this.statedPolicy) this.policy.dispose()
    if (escapes && !statesEscapes) this.policy = this.statedPolicy.derive(new Map([['escapes', [escapes]]]))
    else this.policy = this.statedPolicy
    startFile({ layout, tellsOfEscapes: !statesEscapes && !escapes && !this.report.hasToldOfEscapes })
  }

  /**
   * @param {Chunks} chunks Of UTF-8.
   * @param {Layout} [layout] With none, the file is lines.
   * @param {string} [escapes] The notation to decode, unless the policy states its own.
   */
  async readFile(chunks, layout, escapes) {
    this.#start(layout, escapes)
    /**
     * Its first `length` bytes are the input that the core has not consumed yet.
     * @type {Buffer}
     */
    let held = NOTHING
    let length = 0
    let retryAt = 0
    for await (const chunk of chunks) {
      held = withRoom(held, length + chunk.length)
      length += chunk.copy(held, length)
      if (length < retryAt) continue
      const consumed = this.#call(readSome, held.subarray(0, length))
      held.copy(held, 0, consumed, length)
      length -= consumed
      retryAt = length > SHORT_BYTES ? 2 * length : 0
    }
    this.#call(readLast, held.subarray(0, length))
  }

  /**
   * Passes the bytes to the core, and its records to the report. Returns how many bytes the core consumed.
   * @type {(reader: typeof readSome, bytes: Buffer) => number}
   */
  #call(reader, bytes) {
    const { read } = reader(bytes, this.policy.handle)
    const batch = takeRecords()
    this.#printed = withRoom(this.#printed, batch.printedLength)
    const printed = this.#printed.subarray(0, batch.printedLength)
    takePrinted(printed)
    this.report.add(batch, printed)
    return read
  }
}

module.exports = { Run }
