'use strict'

// Stands in for FinalizationRegistry where there is none. Nothing then tells which policies are garbage, so only those
// used last stay in the engine, and any other is rebuilt if it is used again.

const MOST_KEPT = 128

/** @template Slot */
class RecentSlots {
  /** @type {Set<Slot>} The one used last comes last. */
  #slots = new Set()
  #evict

  /** @param {(slot: Slot) => void} evict */
  constructor(evict) {
    this.#evict = evict
  }

  /** @type {(owner: object, slot: Slot) => void} */
  register(_owner, slot) {
    this.#slots.add(slot)
  }

  /** @param {Slot} slot */
  unregister(slot) {
    this.#slots.delete(slot)
  }

  /** @param {Slot} slot */
  noteUse(slot) {
    if (this.#slots.delete(slot)) this.#slots.add(slot)
  }

  /** Call it only while no handle is held. */
  trim() {
    for (const slot of this.#slots) {
      if (this.#slots.size <= MOST_KEPT) return
      this.#slots.delete(slot)
      this.#evict(slot)
    }
  }
}

module.exports = { RecentSlots }
