'use strict'

// A policy in the engine: deriving it, freeing it, and making it again after WebAssembly has restarted.

const { copyPolicy, optionRequest, releasePolicy, writtenOut } = require('../engine/calls')
const { DEFAULT_HANDLE } = require('../engine/core')
const engine = require('../engine')
const { RecentSlots } = require('./recent-slots')
const { encode, set, setAgain, setBase, share } = require('./settings')
const { ownCopy } = require('../text')

/** @import { OptionRequest } from '../engine/calls' */
/** @import { Handle } from '../engine/types' */

/** @typedef {{ handle: Handle, instance: number }} Slot A policy's place in one instance of the core. */

/**
 * One option's value, which derived policies share.
 * @typedef {object} Setting
 * @property {OptionRequest} request What set it in the core. It is kept only where the policy may have to be made
 *   again. On WebAssembly, its size also tells the garbage collector what the policy weighs.
 * @property {Slot} slot After a restart, a policy that has this option alone. Every policy that shares the setting
 *   takes it from there, so a list is compiled only once.
 */

const { instance: currentInstance } = engine

/** @type {Slot} */
const NO_SLOT = { handle: DEFAULT_HANDLE, instance: -1 }

/** @param {Slot} slot */
function release(slot) {
  if (slot.instance === currentInstance()) releasePolicy(slot.handle)
}

/** @param {Slot} slot */
function evict(slot) {
  const held = { ...slot }
  slot.instance = NO_SLOT.instance
  release(held)
}

// workerd has no FinalizationRegistry under an old compatibility date.
const recent = typeof FinalizationRegistry === 'undefined' ? new RecentSlots(evict) : undefined
/** @type {{ register(owner: object, slot: Slot, token: Slot): void, unregister(token: Slot): boolean }} */
const openSlots = recent ?? new FinalizationRegistry(release)
const mayRebuild = engine.name === 'wasm' || recent !== undefined

/**
 * Copies a policy and lets `fill` set options on the copy, which is released with `owner` or if `fill` throws.
 * @type {(owner: object, original: Handle, fill: (handle: Handle) => void) => Slot}
 */
function openSlot(owner, original, fill) {
  const slot = { handle: copyPolicy(original), instance: currentInstance() }
  openSlots.register(owner, slot, slot)
  try {
    fill(slot.handle)
  } catch (error) {
    closeSlot(slot)
    throw error
  }
  return slot
}

/** @param {Slot} slot */
function closeSlot(slot) {
  if (openSlots.unregister(slot)) release(slot)
}

class CompiledPolicy {
  #slot = NO_SLOT
  #isDisposed = false
  /** @type {Map<string, Setting>} */
  #settings = new Map()

  /** Read it just before each call, since any call can restart WebAssembly. Throws after `dispose`. */
  get handle() {
    if (this.#slot.instance !== currentInstance()) this.#rebuild()
    recent?.noteUse(this.#slot)
    return this.#slot.handle
  }

  /** @param {string} name */
  states(name) {
    return this.#settings.has(name)
  }

  /**
   * A new policy in which these options replace this one's.
   * @param {Map<string, unknown>} options
   */
  derive(options) {
    // Encode before taking any handle. Reading a value can run the caller's code, which may dispose this policy.
    const encoded = [...options].map(([name, value]) => encode(name, value))
    recent?.trim()
    return this.#copy((handle, settings) => {
      for (const option of encoded) {
        const request = mayRebuild ? writtenOut(option.request) : option.request
        set(handle, { ...option, request })
        settings.set(option.name, { request: mayRebuild ? request : '', slot: NO_SLOT })
      }
    })
  }

  /**
   * A new policy in which the options that `other` states replace this one's.
   * @param {CompiledPolicy} other
   */
  merge(other) {
    recent?.trim()
    const source = other.handle
    return this.#copy((handle, settings) => {
      for (const [name, setting] of other.#settings) {
        share(handle, name, source)
        settings.set(name, setting)
      }
    })
  }

  /**
   * Replaces this policy's base in place. Users' policies never change, so this is only for kept inline options.
   * @param {string} base
   */
  setBase(base) {
    setBase(this.handle, base)
    if (!mayRebuild) return
    closeSlot(this.#settings.get('base')?.slot ?? NO_SLOT)
    this.#settings.set('base', { request: optionRequest('base', ownCopy(base)), slot: NO_SLOT })
  }

  /** @param {(handle: Handle, settings: Map<string, Setting>) => void} change */
  #copy(change) {
    const copy = new CompiledPolicy()
    for (const [name, setting] of this.#settings) copy.#settings.set(name, setting)
    copy.#slot = openSlot(copy, this.handle, handle => change(handle, copy.#settings))
    return copy
  }

  dispose() {
    const slot = this.#slot
    this.#isDisposed = true
    this.#slot = NO_SLOT
    this.#settings.clear()
    closeSlot(slot)
  }

  #rebuild() {
    if (this.#isDisposed) throw new Error('The policy has been disposed')
    if (this.#settings.size === 0) {
      this.#slot = { handle: DEFAULT_HANDLE, instance: currentInstance() }
      return
    }
    this.#slot = openSlot(this, DEFAULT_HANDLE, handle => {
      for (const [name, setting] of this.#settings) {
        if (setting.slot.instance !== currentInstance()) {
          setting.slot = openSlot(setting, DEFAULT_HANDLE, alone => setAgain(alone, setting.request))
        }
        share(handle, name, setting.slot.handle)
      }
    })
  }
}

const DEFAULT_POLICY = new CompiledPolicy()

module.exports = { CompiledPolicy, DEFAULT_POLICY }
