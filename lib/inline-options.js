'use strict'

// Keeps the policies of options that come with each call, as in `checkUrl(url, { network: 'public' })`. Only options
// without a list are kept, as a list would have to be read whole to see that it is the same.

const { DEFAULT_POLICY } = require('./compiled-policy')
const { isProxy } = require('./engine')
const { OPTIONS } = require('./option-table')
const { ownCopy } = require('./text')

/** @import { CompiledPolicy } from './compiled-policy' */

/** A program has few places that call with options. Past this many, options are compiled for each call. */
const MOST_KEPT = 64

/** A key has a digit for each option that is a choice: 0 if it is left out, and else the choice's number from 1. */
const DIGITS = new Map()
let nextWeight = 1
for (const { name, type, choices } of OPTIONS) {
  if (type !== 'choice') continue
  DIGITS.set(name, { choices, weight: nextWeight })
  nextWeight *= choices.length + 1
}

/** @type {Map<number, CompiledPolicy>} */
const kept = new Map()
/** @type {{ key: number, base: string, policy: CompiledPolicy } | undefined} A page's links come one after another. */
let lastWithBase

/** @type {(key: number) => CompiledPolicy | undefined} */
function policyOf(key) {
  if (kept.size === MOST_KEPT) return undefined
  const stated = new Map()
  for (const [name, { choices, weight }] of DIGITS) {
    const digit = Math.floor(key / weight) % (choices.length + 1)
    if (digit > 0) stated.set(name, choices[digit - 1])
  }
  const policy = DEFAULT_POLICY.derive(stated)
  kept.set(key, policy)
  return policy
}

/**
 * The options as a key, apart from `base`. `undefined` unless they are a plain object of choices and a base, all its own.
 * @type {(options: any) => number | undefined}
 */
function keyOf(options) {
  // A proxy can answer for names that it does not list.
  if (typeof options !== 'object' || options === null || isProxy(options) || Object.getPrototypeOf(options) !== Object.prototype) return undefined
  let key = 0
  for (const name of Object.getOwnPropertyNames(options)) {
    if (name === 'base') continue
    const digit = DIGITS.get(name)
    if (digit === undefined) return undefined
    const value = options[name]
    const number = digit.choices.indexOf(value) + 1
    if (number === 0 && value !== undefined) return undefined
    key += number * digit.weight
  }
  return key
}

/**
 * Runs `use` under a kept policy. Gives `undefined` if the options must be read and compiled in full, which is also
 * what explains a bad one.
 * @template Input, Result
 * @param {any} options
 * @param {(input: Input, policy: CompiledPolicy) => Result} use It never gives `undefined`.
 * @param {Input} input
 * @returns {Result | undefined}
 */
function withKeptPolicy(options, use, input) {
  const key = keyOf(options)
  if (key === undefined) return undefined
  const policy = kept.get(key) ?? policyOf(key)
  if (policy === undefined) return undefined
  const base = 'base' in options && Object.hasOwn(options, 'base') ? options.base : undefined
  if (base === undefined) return use(input, policy)
  if (typeof base !== 'string' || policy.states('defaultScheme')) return undefined

  // It is taken out while in use, since converting the input can run code that calls again with another base.
  const last = lastWithBase
  const entry = last?.key === key && last.base === base ? last : { key, policy: policy.derive(new Map([['base', base]])), base: ownCopy(base) }
  if (entry === last) lastWithBase = undefined
  try {
    return use(input, entry.policy)
  } finally {
    lastWithBase?.policy.dispose()
    lastWithBase = entry
  }
}

module.exports = { withKeptPolicy }
