'use strict'

// Keeps the policies of options that come with each call, as in `checkUrl(url, { schemes: ['https'] })`, so that they
// are not compiled each time. Every call reads all of its options, and uses a kept policy only if every value is equal.

const { DEFAULT_POLICY } = require('./compiled')
const { isProxy } = require('../engine')
const { OPTION_NAMES, isPlainObject } = require('./is-options')
const { readOptions } = require('./read-options')
const { ownCopy } = require('../own-copy')

/** @import { CompiledPolicy } from './compiled' */

/**
 * Options as one array, which is quick to compare. `{ base: 'https://a.com/', ports: [80, 443], strict: true }` is
 *
 *     ['https://a.com/', 'base', HAS_BASE, 'ports', LIST_START, 80, 443, LIST_END, 'strict', true]
 *
 * The base stands apart at the front, because a crawler changes it for each page and keeps its other options.
 * @typedef {any[]} FlatOptions
 */

/**
 * @typedef {object} KeptPolicy
 * @property {FlatOptions} values Its base is `undefined` if it is not remembered.
 * @property {CompiledPolicy} policy
 * @property {number} lastBaseLength
 * @property {number} users How many calls are using it. There can be several, as an input's `toString` may call again.
 */

/** A program has few places that call with options. */
const MOST_KEPT = 64
/** A longer list is compiled for each call. */
const MOST_ENTRIES = 64
/** V8 copies a slice of up to this length, where it keeps a longer one as a view into its parent. */
const LONGEST_COPIED_SLICE = 12

// The marks in `FlatOptions`. They are symbols, so that no caller's value can equal one.
const HAS_BASE = Symbol('base')
const LIST_START = Symbol('[')
const LIST_END = Symbol(']')
const BASE_INDEX = 0
const FIRST_NAME_INDEX = 1

const KNOWN_NAMES = new Set(OPTION_NAMES)
const arrayIterator = Array.prototype[Symbol.iterator]

/** @type {KeptPolicy[]} Those that are used most come first. */
const kept = []

/**
 * Whether a value cannot change after it was read.
 * @type {(value: unknown) => boolean}
 */
const isPlain = value =>
  typeof value === 'string' || typeof value === 'boolean' || typeof value === 'number' || value === undefined

/** @type {(value: unknown) => value is unknown[]} */
const isShortArray = value =>
  Array.isArray(value) && value.length <= MOST_ENTRIES && value[Symbol.iterator] === arrayIterator

/**
 * Gives `undefined` unless all the options are known, and each is a plain value or a short array of them.
 * @type {(options: any) => FlatOptions | undefined}
 */
function flatten(options) {
  /** @type {FlatOptions} */
  const values = []
  values.push(undefined)
  for (const name of Object.getOwnPropertyNames(options)) {
    if (name !== 'base' && !KNOWN_NAMES.has(name)) {
      // As `readOptions` does, pass over a hidden property such as `__esModule`. Leave any other for it to report.
      if (Object.prototype.propertyIsEnumerable.call(options, name)) return undefined
      continue
    }
    const value = options[name]
    if (name === 'base' && value !== undefined) {
      if (typeof value !== 'string') return undefined
      values[BASE_INDEX] = value
      values.push(name, HAS_BASE)
    } else if (isPlain(value)) {
      values.push(name, value)
    } else if (isShortArray(value)) {
      values.push(name, LIST_START)
      for (const entry of value) {
        if (!isPlain(entry)) return undefined
        values.push(entry)
      }
      values.push(LIST_END)
    } else {
      return undefined
    }
  }
  return values
}

/**
 * The options as they were when they were flattened. The caller's object is not read again, since a getter could then
 * give other values than those that the policy is kept under.
 * @type {(values: FlatOptions) => object}
 */
function unflatten(values) {
  const entries = []
  let at = FIRST_NAME_INDEX
  while (at < values.length) {
    const name = values[at]
    const value = values[at + 1]
    at += 2
    if (value === HAS_BASE) {
      entries.push([name, values[BASE_INDEX]])
    } else if (value === LIST_START) {
      const end = values.indexOf(LIST_END, at)
      entries.push([name, values.slice(at, end)])
      at = end + 1
    } else {
      entries.push([name, value])
    }
  }
  return Object.fromEntries(entries)
}

/** @type {(first: FlatOptions, second: FlatOptions) => boolean} */
function areEqualButForBase(first, second) {
  if (first.length !== second.length) return false
  for (let at = FIRST_NAME_INDEX; at < first.length; at++) {
    if (first[at] !== second[at]) return false
  }
  return true
}

/** @type {(values: FlatOptions) => KeptPolicy | undefined} */
function findKept(values) {
  for (let index = 0; index < kept.length; index++) {
    const entry = kept[index]
    if (!areEqualButForBase(entry.values, values)) continue
    // Each use moves it one place towards the front.
    if (index > 0) {
      kept[index] = kept[index - 1]
      kept[index - 1] = entry
    }
    return entry
  }
}

/**
 * A string that was sliced from a large page would keep that page alive, so it is copied. An option's name is not, as
 * a literal is quicker to compare than a copy.
 * @type {(value: unknown) => unknown}
 */
function withoutParent(value) {
  const mayBeSlice = typeof value === 'string' && value.length > LONGEST_COPIED_SLICE && !KNOWN_NAMES.has(value)
  return mayBeSlice ? ownCopy(value) : value
}

function dropLeastUsed() {
  const index = kept.findLastIndex(entry => entry.users === 0)
  if (index < 0) return
  const [dropped] = kept.splice(index, 1)
  dropped.policy.dispose()
}

/**
 * Throws for a bad option.
 * @type {(values: FlatOptions) => KeptPolicy}
 */
function keep(values) {
  const policy = DEFAULT_POLICY.derive(readOptions(unflatten(values), OPTION_NAMES))
  if (kept.length >= MOST_KEPT) dropLeastUsed()
  const entry = { values: values.map(withoutParent), policy, lastBaseLength: 0, users: 0 }
  kept.unshift(entry)
  return entry
}

/** @type {(entry: KeptPolicy, base: string) => void} */
function changeBase(entry, base) {
  // If `setBase` throws, the next call must not take the old base for granted.
  entry.values[BASE_INDEX] = undefined
  entry.policy.setBase(base)
  // Remembering a base takes a copy, which pays only if it comes again. One as long as the last has likely done so.
  if (base.length === entry.lastBaseLength) entry.values[BASE_INDEX] = ownCopy(base)
  entry.lastBaseLength = base.length
}

/**
 * Runs `use` under a kept policy. Gives `undefined` if the options must be compiled for this call alone.
 * @template Input, Result
 * @param {any} options
 * @param {(input: Input, policy: CompiledPolicy) => Result} use It never gives `undefined`.
 * @param {Input} input
 * @returns {Result | undefined}
 */
function withKeptPolicy(options, use, input) {
  if (!isPlainObject(options, isProxy)) return undefined
  const values = flatten(options)
  if (values === undefined) return undefined
  const entry = findKept(values) ?? keep(values)
  if (entry.values[BASE_INDEX] !== values[BASE_INDEX]) {
    // Another call is still using the old base.
    if (entry.users > 0) return undefined
    changeBase(entry, values[BASE_INDEX])
  }
  entry.users++
  try {
    return use(input, entry.policy)
  } finally {
    entry.users--
  }
}

module.exports = { withKeptPolicy }
