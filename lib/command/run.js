'use strict'

// Feeds the input to the core's `src/command/`, and hands what comes back to a report.

const { readArgument, readLast, readSome, startFile, startRun, takePrinted, takeRecords } = require('../engine/calls')

/** @import { Chunks } from './input' */
/** @import { Layout } from './table-layout' */

/** Reading an unfinished line or row again with each chunk would take quadratic time, so a longer one waits until it has doubled. */
const SHORT_BYTES = 64 * 1024
const NOTHING = Buffer.alloc(0)

/** @type {(buffer: Buffer, size: number) => Buffer} It keeps what the buffer held. */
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
    const isUnstated = !this.statedPolicy.states('escapes')
    if (this.policy !== this.statedPolicy) this.policy.dispose()
    this.policy =
      isUnstated && escapes ? this.statedPolicy.derive(new Map([['escapes', [escapes]]])) : this.statedPolicy
    startFile({ layout, tellsOfEscapes: isUnstated && !escapes && !this.report.hasToldOfEscapes })
  }

  /**
   * @param {Chunks} chunks Of UTF-8.
   * @param {Layout} [layout] With none, the file is lines.
   * @param {string} [escapes] The notation to decode, unless the policy states its own.
   */
  async readFile(chunks, layout, escapes) {
    this.#start(layout, escapes)
    /** @type {Buffer} */
    let held = NOTHING
    let [length, retryAt] = [0, 0]
    for await (const chunk of chunks) {
      held = withRoom(held, length + chunk.length)
      length += chunk.copy(held, length)
      if (length < retryAt) continue
      length = held.copy(held, 0, this.#call(readSome, held.subarray(0, length)), length)
      retryAt = length > SHORT_BYTES ? 2 * length : 0
    }
    this.#call(readLast, held.subarray(0, length))
  }

  /** @type {(reader: typeof readSome, bytes: Buffer) => number} Gives how many bytes it dealt with. */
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
