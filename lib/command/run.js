'use strict'

// Feeds the input to `crates/command`, and writes what comes back.

const { calls } = require('../engine/calls')
const { Failure } = require('./failure')
const { isTable, namedDelimiter, notationOf } = require('./flags')
const { nameOf } = require('./input')

/** @import { Flags } from './flags' */
/** @import { Chunks } from './input' */
/** @import { CompiledPolicy } from '../policy/compiled' */

const NOTHING = Buffer.alloc(0)

class Run {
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
      encoding: flags.encoding,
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

  /** @type {(file: string, chunks: Chunks) => Promise<void>} */
  async readFile(file, chunks) {
    const { flags } = this
    const notation = flags.find && !this.policy.states('escapes') ? notationOf(file) : undefined
    const policy = this.policy.derive(new Map(notation ? [['escapes', [notation]]] : []))
    const name = (flags.file ?? []).length > 1 ? file : undefined
    calls.startFile(name, isTable(file, flags), namedDelimiter(file)?.charCodeAt(0))
    const place = file === '-' ? '' : `${nameOf(file)}: `
    for await (const chunk of chunks) {
      calls.readInput(chunk, false, policy.handle)
      this.#writeBatch(place)
    }
    calls.readInput(NOTHING, true, policy.handle)
    this.#writeBatch(place)
    policy.dispose()
  }

  /** Prints the totals, under --count. */
  finish() {
    calls.finishRun()
    this.#writeBatch()
  }

  /**
   * Writes what the core has printed since the last batch, and its messages.
   * @param {string} place What each message starts with.
   */
  #writeBatch(place = '') {
    const { warnings, failure, printedLength, ...totals } = calls.takeBatch()
    this.totals = totals
    for (const warning of warnings) this.output.warn(place + warning)
    if (printedLength > this.#printed.length) this.#printed = Buffer.allocUnsafe(2 * printedLength)
    const printed = this.#printed.subarray(0, printedLength)
    calls.takePrinted(printed)
    this.output.print(printed)
    if (failure) throw new Failure(place + failure)
  }
}

module.exports = { Run }
