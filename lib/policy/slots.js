'use strict'

// Who frees a policy in the engine, once the object that owns it has been collected.

const { DEFAULT_HANDLE, calls } = require('../engine/calls')
const engine = require('../engine')
const { RecentSlots } = require('./recent-slots')

/** @import { Handle } from '../engine/types' */

/** @typedef {{ handle: Handle, instance: number }} Slot A policy's place in one instance of the core. */
/** @typedef {{ register(owner: object, slot: Slot, token: Slot): void, unregister(token: Slot): unknown }} Registry */

const isNative = engine.name === 'native'

/** @type {Slot} */
const NO_SLOT = { handle: DEFAULT_HANDLE, instance: -1 }

/** @param {Slot} slot */
function release(slot) {
  if (slot.instance === engine.instance()) calls.releasePolicy(slot.handle)
}

/** @param {Slot} slot */
function evict(slot) {
  const held = { ...slot }
  slot.instance = NO_SLOT.instance
  release(held)
}

/**
 * The addon outlives this module when Jest or hot reloading drops it, and a FinalizationRegistry would go with the
 * module. Only its owner refers to a slot, so the finaliser can be the slot's.
 * @type {Registry}
 */
const nodeApiFinalisers = {
  register: (_owner, slot) => calls.ownPolicy(slot, slot.handle),
  unregister: slot => calls.disownPolicy(slot)
}

// workerd has no FinalizationRegistry under an old compatibility date.
const recent = !isNative && typeof FinalizationRegistry === 'undefined' ? new RecentSlots(evict) : undefined
/** @type {Registry} */
const registry = isNative ? nodeApiFinalisers : (recent ?? new FinalizationRegistry(release))

/**
 * Copies a policy and lets `fill` set options on the copy, which is released with `owner` or if `fill` throws.
 * @type {(owner: object, original: Handle, fill: (handle: Handle) => void) => Slot}
 */
function openSlot(owner, original, fill) {
  const slot = { handle: calls.copyPolicy(original), instance: engine.instance() }
  registry.register(owner, slot, slot)
  try {
    fill(slot.handle)
  } catch (error) {
    closeSlot(slot)
    throw error
  }
  if (isNative) calls.reportMemory()
  return slot
}

/** @param {Slot} slot */
function closeSlot(slot) {
  if (slot.handle === DEFAULT_HANDLE) return
  registry.unregister(slot)
  release(slot)
  if (isNative) calls.reportMemory()
}

module.exports = { NO_SLOT, closeSlot, openSlot, recent }
