'use strict'

// A policy in the engine: deriving it, and making it again after WebAssembly has restarted.

const { DEFAULT_HANDLE, calls } = require('../engine/calls')
const engine = require('../engine')
const { encode, refuse } = require('./settings')
const { NO_SLOT, closeSlot, openSlot, recent } = require('./slots')
const { ownCopy } = require('../own-copy')

/** @import { Handle } from '../engine/types' */
/** @import { Slot } from './slots' */

/**
 * One option's value, which derived policies share.
 * @typedef {object} Setting
 * @property {unknown} value As the engine took it. It is kept only on WebAssembly, where the policy may have to be made
 *   again. Its size also tells the garbage collector what the policy weighs.
 * @property {Slot} slot After a restart, a policy that has this option alone. Every policy that shares the setting
 *   takes it from there, so a list is compiled only once.
 */

const { instance: currentInstance, setBase } = engine
const mayRebuild = engine.name === 'wasm'

/**
 * Takes an option from the policy `source`, with no copy of its list.
 * @type {(policy: Handle, name: string, source: Handle) => void}
 */
function share(policy, name, source) {
  const problem = calls.shareOption(policy, name, source)
  if (problem) refuse(problem, 'a policy that sets it')
}

/** @type {(policy: Handle, name: string, setting: Setting) => void} */
function setAgain(policy, name, { value }) {
  const problem = calls.setOptions(policy, Object.assign(Object.create(null), { [name]: value }))
  if (problem) throw new Error('The engine refused an option that it took before')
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
    const encoded = encode(options)
    recent?.trim()
    return this.#copy((handle, settings) => {
      // A crawler derives a policy for each page, and `setOptions` takes time to look for every option.
      const isSet = options.size === 1 && encoded.base !== undefined && setBase(encoded.base, handle) !== undefined
      const problem = isSet ? null : calls.setOptions(handle, encoded)
      if (problem) refuse(problem, options.get(problem.option))
      for (const [name, value] of Object.entries(encoded)) {
        settings.set(name, { value: mayRebuild ? value : undefined, slot: NO_SLOT })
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
    if (setBase(base, this.handle) === undefined) refuse({ option: 'base', badEntry: 0 }, base)
    if (!mayRebuild) return
    closeSlot(this.#settings.get('base')?.slot ?? NO_SLOT)
    this.#settings.set('base', { value: ownCopy(base), slot: NO_SLOT })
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
          setting.slot = openSlot(setting, DEFAULT_HANDLE, alone => setAgain(alone, name, setting))
        }
        share(handle, name, setting.slot.handle)
      }
    })
  }
}

const DEFAULT_POLICY = new CompiledPolicy()

module.exports = { CompiledPolicy, DEFAULT_POLICY }
