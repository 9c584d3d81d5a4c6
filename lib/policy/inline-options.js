'use strict'

// Keeps the policies of options that come with each call, as in `checkUrl(url, { schemes: ['https'] })`. The options are
// read whole at each call, and a policy serves only those that are the same in every value.

const { DEFAULT_POLICY } = require('./compiled')
const { isProxy } = require('../engine')
const { readOptions } = require('./read-options')
const { OPTION_NAMES } = require('./settings')
const { ownCopy } = require('../text')

/** @import { CompiledPolicy } from './compiled' */

/**
 * @typedef {object} Kept
 * @property {unknown[]} values What `flatten` gave. The base changes from page to page.
 * @property {CompiledPolicy} policy
 * @property {number} users Calls in progress. Converting an input can run code that calls again.
 */

/** A program has few places that call with options. */
const MOST_KEPT = 64
/** A longer list is compiled for each call. */
const MOST_ENTRIES = 64
/** These mark a list's ends among the values, and no caller has them. */
const LIST_START = Symbol('[')
const LIST_END = Symbol(']')
const BASE = 0
const { [Symbol.iterator]: arrayIterator } = Array.prototype

/** @type {Kept[]} Those that are used most come first. */
const kept = []

/** @type {(value: unknown) => boolean} Such a value cannot change after it was read. */
const isPlain = value =>
  typeof value === 'string' || typeof value === 'boolean' || typeof value === 'number' || value === undefined

/** @type {(value: unknown) => unknown} A short string is never a slice, and a literal is quicker to compare than a copy. */
const withoutParent = value =>
  typeof value === 'string' && value.length > 12 && !OPTION_NAMES.includes(value) ? ownCopy(value) : value

/**
 * The base or `undefined`, and then each name and its value, with a list spread out and with only the type of a base.
 * @type {(options: any) => any[] | undefined} `undefined` unless all are plain values or short arrays of them.
 */
function flatten(options) {
  /** @type {unknown[]} */
  const values = []
  values.push(undefined)
  for (const name of Object.getOwnPropertyNames(options)) {
    let value = options[name]
    if (name === 'base' && value !== undefined) {
      if (typeof value !== 'string') return undefined
      values[BASE] = value
      value = 'string'
    }
    if (isPlain(value)) {
      values.push(name, value)
      continue
    }
    if (!Array.isArray(value) || value.length > MOST_ENTRIES || value[Symbol.iterator] !== arrayIterator)
      return undefined
    values.push(name, LIST_START)
    for (const entry of value) {
      if (!isPlain(entry)) return undefined
      values.push(entry)
    }
    values.push(LIST_END)
  }
  return values
}

/** @type {(values: unknown[]) => object} The options that were flattened, as they were then. */
function unflatten(values) {
  const entries = []
  for (let at = BASE + 1; at < values.length;) {
    const end = values[at + 1] === LIST_START ? values.indexOf(LIST_END, at) : at + 1
    entries.push([
      values[at],
      values[at] === 'base' ? values[BASE] : end > at + 1 ? values.slice(at + 2, end) : values[end]
    ])
    at = end + 1
  }
  return Object.fromEntries(entries)
}

/** @type {(values: unknown[]) => Kept | undefined} */
function findKept(values) {
  for (let index = 0; index < kept.length; index++) {
    const entry = kept[index]
    let same = BASE + 1
    if (entry.values.length !== values.length) continue
    while (same < values.length && entry.values[same] === values[same]) same++
    if (same < values.length) continue
    if (index > 0) [kept[index - 1], kept[index]] = [entry, kept[index - 1]]
    return entry
  }
}

/** @type {(values: unknown[]) => Kept} Throws for a bad option. */
function keep(values) {
  const policy = DEFAULT_POLICY.derive(readOptions(unflatten(values), OPTION_NAMES))
  const unused = kept.length < MOST_KEPT ? -1 : kept.findLastIndex(entry => entry.users === 0)
  if (unused >= 0) kept.splice(unused, 1)[0].policy.dispose()
  const entry = { values: values.map(withoutParent), policy, users: 0 }
  kept.unshift(entry)
  return entry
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
  // A proxy can answer for names that it does not list.
  if (
    typeof options !== 'object' ||
    options === null ||
    isProxy(options) ||
    Object.getPrototypeOf(options) !== Object.prototype
  )
    return undefined
  const values = flatten(options)
  if (values === undefined) return undefined
  const entry = findKept(values) ?? keep(values)
  if (entry.values[BASE] !== values[BASE]) {
    if (entry.users > 0) return undefined
    const base = ownCopy(values[BASE])
    entry.values[BASE] = undefined
    entry.policy.setBase(base)
    entry.values[BASE] = base
  }
  entry.users++
  try {
    return use(input, entry.policy)
  } finally {
    entry.users--
  }
}

module.exports = { withKeptPolicy }
