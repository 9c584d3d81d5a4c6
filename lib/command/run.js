'use strict'

// Feeds the input to `crates/command`, and writes what comes back.

const { calls } = require('../engine/calls')
const { Failure } = require('./failure')
const { isTable, isTsv, notationOf } = require('./flags')
const { nameOf } = require('./input')

/** @import { Notice, Totals } from '../engine/generated' */
/** @import { Flags } from './flags' */
/** @import { Text } from './encoding' */
/** @import { CompiledPolicy } from '../policy/compiled' */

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

/**
 * `a.csv: line 3: …`. A message about an argument has no file, and a line of standard input needs none.
 * @type {(notice: Notice, file?: string) => string}
 */
function withPlace({ line, message }, file) {
  const hasName = file !== undefined && (file !== '-' || line === undefined)
  return `${hasName ? `${nameOf(file)}: ` : ''}${line === undefined ? '' : `line ${line}: `}${message}`
}

class Run {
  /** @type {Totals} */
  totals = { accepted: 0, refused: 0, links: 0, batched: 0 }
  /** @type {Buffer} */
  #printed = NOTHING

  /**
   * @param {Flags} flags
   * @param {CompiledPolicy} policy
   * @param {import('./output').Output} output
   * @param {{ hasArguments: boolean, limit?: number }} settings See `Settings` in the core.
   */
  constructor(flags, policy, output, settings) {
    this.flags = flags
    this.policy = policy
    this.output = output
    if (flags.site) require('../functions/site').loadSuffixes()
    calls.startRun({
      flags: Object.keys(flags).filter(name => flags[name] === true),
      column: flags.column,
      delimiter: flags.delimiter?.charCodeAt(0),
      hasArguments: settings.hasArguments,
      isTerminal: output.isTerminal,
      limit: settings.limit
    })
  }

  /** @param {string} text */
  readArgument(text) {
    calls.readArgument(text, this.policy.handle)
    this.#writeBatch()
  }

  /** @type {(file: string, text: Text) => Promise<void>} */
  async readFile(file, { chunks, encoding, hasMark }) {
    const { flags } = this
    const notation = flags.find && !this.policy.states('escapes') ? notationOf(file) : undefined
    const policy = this.policy.derive(new Map(notation ? [['escapes', [notation]]] : []))
    calls.startFile({
      name: (flags.file ?? []).length > 1 ? file : undefined,
      encoding,
      hasMark: hasMark && encoding === 'utf-8',
      isTable: isTable(file, flags),
      isTsv: isTsv(file),
      hasStatedEscapes: policy.states('escapes')
    })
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
      const read = calls.readInput(held.subarray(0, length), false, policy.handle)
      this.#writeBatch(file)
      held.copy(held, 0, read, length)
      length -= read
      retryAt = length > SHORT_BYTES ? 2 * length : 0
    }
    calls.readInput(held.subarray(0, length), true, policy.handle)
    this.#writeBatch(file)
    policy.dispose()
  }

  /** Prints the totals, under --count. */
  finish() {
    calls.finishRun()
    this.#writeBatch()
  }

  /**
   * Writes what the core has printed since the last batch, with each of its messages in its place.
   * @param {string} [file] The one that is being read.
   */
  #writeBatch(file) {
    const { printedLength, notices, totals } = calls.takeBatch()
    this.totals = totals
    this.#printed = withRoom(this.#printed, printedLength)
    const printed = this.#printed.subarray(0, printedLength)
    calls.takePrinted(printed)
    let done = 0
    for (const notice of notices) {
      this.output.print(printed.subarray(done, notice.at))
      done = notice.at
      if (notice.endsRun) throw new Failure(withPlace(notice, file))
      this.output.warn(withPlace(notice, file))
    }
    this.output.print(printed.subarray(done))
  }
}

module.exports = { Run }
