'use strict'

// Carries one option into the core. This file checks its JavaScript type, and the core checks its value.

const calls = require('../engine/calls')
const { ensureRoom } = require('../engine/memory-allowance')
const { OPTIONS } = require('./option-table')
const { badOption, tagOf } = require('./read-options')

/** @import { OptionProblem, OptionRequest } from '../engine/calls' */
/** @import { Handle } from '../engine/types' */
/** @import { Option } from './option-table' */

const OPTION_NAMED = new Map(OPTIONS.map(option => [option.name, option]))

const HOST_LISTS = ['allowHosts', 'blockHosts', 'trustHosts']

/** @type {(name: string) => Option} */
const optionNamed = name => /** @type {Option} */ (OPTION_NAMED.get(name))

/** About what it takes on the heap to copy a list and write it out, for each entry and for each character. */
const BYTES_PER_ENTRY = 24
const BYTES_PER_CHARACTER = 2

/**
 * @param {Option} option
 * @param {any} list An array or a set.
 * @returns {OptionRequest}
 */
function requestForList({ name, type, expected }, list) {
  const entryBytes = BYTES_PER_ENTRY * (list.length ?? list.size ?? 0)
  ensureRoom(entryBytes)
  const entries = [...list]
  const entryType = type === 'number list' ? 'number' : 'string'
  let characters = 0
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index]
    if (typeof entry !== entryType) throw badOption(name, expected, entry)
    characters += entry.length ?? 0
  }
  ensureRoom(entryBytes + BYTES_PER_CHARACTER * characters)
  return calls.listOptionRequest(name, entries)
}

/** @type {(option: Option, value: unknown) => OptionRequest} */
function requestFor(option, value) {
  const { name, type, choices, expected } = option
  if (type === 'choice') {
    if (choices.includes(value)) return calls.optionRequest(name, `${value}`)
  } else if (type === 'url') {
    if (typeof value === 'string' || tagOf(value) === '[object URL]') return calls.optionRequest(name, `${value}`)
  } else if (Array.isArray(value) || tagOf(value) === '[object Set]') {
    return requestForList(option, value)
  }
  throw badOption(name, expected, value)
}

/** @type {(name: string, value: unknown, problem: OptionProblem | undefined) => void} */
function throwIfRefused(name, value, problem) {
  if (problem === undefined) return
  if ('conflict' in problem) {
    const other = problem.conflict.find(conflicting => conflicting !== name)
    throw badOption(name, `left out when ${other} is set`, value)
  }
  const { type, expected } = optionNamed(name)
  const entries = type.endsWith('list') ? [.../** @type {unknown[]} */ (value)] : [value]
  // The core can only tell that some entry has a line feed, and not which.
  const withLineFeed = entries.find(entry => type === 'string list' && String(entry).includes('\n'))
  if (withLineFeed !== undefined) throw badOption(name, expected, withLineFeed)
  // `schemes: []` is bad as a whole, and has no entry to show.
  const shown = problem.badEntry < entries.length ? entries[problem.badEntry] : entries
  throw badOption(name, expected, shown, HOST_LISTS.includes(name) ? calls.wrongPartOfEntry(String(shown)) : undefined)
}

/** @typedef {{ name: string, value: unknown, request: OptionRequest }} EncodedOption */

/**
 * Throws if the value is of the wrong type.
 * @type {(name: string, value: unknown) => EncodedOption}
 */
const encode = (name, value) => ({ name, value, request: requestFor(optionNamed(name), value) })

/** @type {(policy: Handle, option: EncodedOption) => void} */
const set = (policy, { name, value, request }) => throwIfRefused(name, value, calls.setOption(request, policy))

/** @type {(policy: Handle, base: string) => void} */
const setBase = (policy, base) => throwIfRefused('base', base, calls.setBase(base, policy))

/** @type {(policy: Handle, request: OptionRequest) => void} */
function setAgain(policy, request) {
  if (calls.setOption(request, policy) !== undefined) {
    throw new Error('The engine refused an option that it took before')
  }
}

/**
 * Takes an option from the policy `source`, with no copy of its list.
 * @type {(policy: Handle, name: string, source: Handle) => void}
 */
function share(policy, name, source) {
  throwIfRefused(name, 'a policy that sets it', calls.shareOption({ name, source }, policy))
}

module.exports = { encode, set, setAgain, setBase, share }
