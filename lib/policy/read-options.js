'use strict'

// Reads an options object, and words the TypeError for a bad one.

const { invalid } = require('../invalid')
const { JSON_MARK, isPolluted, looksLikePolicy } = require('./is-options')
const { nearestName } = require('./nearest-name')
const { showValue } = require('./show-value')

/** @type {(value: unknown) => string} */
const tagOf = value => Object.prototype.toString.call(value)

/**
 * The three properties are not enumerable. The command uses them to word the error for a flag.
 * @typedef {TypeError & { option: string, expected: string, shownValue: string }} OptionError
 */

/** @type {(option: string, expected: string, value: unknown, wrongPart?: string) => OptionError} */
function badOption(option, expected, value, wrongPart) {
  const shownValue = showValue(value) + (wrongPart ? `, whose ${wrongPart} is the problem` : '')
  const error = invalid(`Option ${option} must be ${expected}; got ${shownValue}`)
  const details = { option: { value: option }, expected: { value: expected }, shownValue: { value: shownValue } }
  return /** @type {OptionError} */ (Object.defineProperties(error, details))
}

/** @type {(options: Record<string, unknown>, names: readonly string[]) => void} */
function checkNames(options, names) {
  const unknown = Object.keys(options).find(name => !names.includes(name))
  if (unknown === undefined) return
  const nearest = nearestName(unknown, names)
  const hint = nearest ? `. Did you mean ${nearest}?` : ''
  throw invalid(`Unknown option ${unknown}${hint}`)
}

/** What `JSON.stringify` makes of a policy. With no mark it would be `{}`, which as options allows everything. */
const POLICY_AS_JSON = { [JSON_MARK]: 'A policy cannot be sent as JSON. Send the options that it was made from.' }

/**
 * Throws for a value such as `{ ...policy }`. Read as options, it would state none, and so would allow too much.
 * @type {(value: any) => void}
 */
function checkNotPolicy(value) {
  if (value && Object.hasOwn(value, JSON_MARK)) {
    throw invalid('These options are a policy that went through JSON, and lost its rules. Send the options instead.')
  }
  if (!looksLikePolicy(value)) return
  throw invalid(
    'These options inherit from a policy, copy one, or are a policy of another copy of is-url-http. ' +
      'Pass a policy of this copy, or use policy.with.'
  )
}

/**
 * Reads each option once, from the object or its class but never from Object.prototype, which any bug elsewhere in a
 * program can write to. Throws for a name that is not known.
 * @param {unknown} options
 * @param {readonly string[]} names
 * @returns {Map<string, any>} The options that are not `undefined`, in the order of `names`.
 */
function readOptions(options, names) {
  if (tagOf(options) !== '[object Object]') throw invalid(`The options must be an object; got ${showValue(options)}`)
  const given = /** @type {Record<string, unknown>} */ (options)
  checkNotPolicy(given)
  checkNames(given, names)
  const stated = new Map()
  for (const name of names) {
    const value = given[name]
    if (value !== undefined && !isPolluted(given, name)) stated.set(name, value)
  }
  return stated
}

module.exports = { POLICY_AS_JSON, badOption, checkNames, checkNotPolicy, readOptions, tagOf }
