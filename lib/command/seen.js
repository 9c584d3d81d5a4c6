'use strict'

// What `--unique` has printed.

const { FREE_ALLOWANCE, extendAllowance } = require('../engine/memory-allowance')
const { Failure } = require('./failure')

/** What an entry takes on the heap, apart from its characters. */
const ENTRY_BYTES = 100

class Seen {
  /** @type {Set<string>} */
  #identities = new Set()
  #bytesUsed = 0
  #bytesAllowed = FREE_ALLOWANCE

  get size() {
    return this.#identities.size
  }

  /**
   * False if it has been seen before.
   * @type {(identity: string) => boolean}
   */
  add(identity) {
    if (this.#identities.has(identity)) return false
    try {
      this.#bytesUsed += ENTRY_BYTES + identity.length
      if (this.#bytesUsed > this.#bytesAllowed) this.#bytesAllowed = extendAllowance(this.#bytesUsed, () => {})
      this.#identities.add(identity)
    } catch (error) {
      // The heap is full, or the Set, which holds about 16 million.
      throw error instanceof RangeError
        ? new Failure(`--unique has no room for more than ${this.size}. Use --key and sort -u.`)
        : error
    }
    return true
  }
}

module.exports = { Seen }
