'use strict'

// Carries one option into the core. Its JavaScript type is checked here, and its value there.

const { textFunction } = require('../engine/core')
const { ensureRoom } = require('../engine/memory-allowance')
const { OPTIONS } = require('./option-table')
const { badOption, tagOf } = require('./read-options')

/** @import { Option } from './option-table' */
/** @import { Handle } from '../engine/types' */

const setOption = textFunction('setOption')
const setBaseOption = textFunction('setBase')
const shareOption = textFunction('shareOption')

const OPTION_NAMED = new Map(OPTIONS.map(option => [option.name, option]))
const OPTION_NAMES = [...OPTION_NAMED.keys()]

/** @type {(name: string) => Option} */
const optionNamed = name => /** @type {Option} */ (OPTION_NAMED.get(name))

/** About what two copies of a list and the joining of it take on the heap, for each entry and for each character. */
const BYTES_PER_ENTRY = 32
const BYTES_PER_CHARACTER = 2

/** @type {(text: string) => number} */
function countLines(text) {
  let count = 0
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) count++
  return count
}

/** @type {(option: Option, list: any) => string} The list is an array or a set. */
function listToCoreText({ name, type, expected }, list) {
  const entryBytes = BYTES_PER_ENTRY * (list.length ?? list.size ?? 0)
  ensureRoom(entryBytes)
  const entries = [...list]
  const entryType = type === 'number list' ? 'number' : 'string'
  if (entries.every(entry => typeof entry === entryType)) {
    ensureRoom(entryBytes + BYTES_PER_CHARACTER * entries.reduce((sum, entry) => sum + (entry.length ?? 0), 0))
    const text = [name].concat(entries, '').join('\n')
    // Searching each entry for a line feed would make V8 copy those that were built with `+`.
    if (countLines(text) === entries.length + 1) return text
  }
  throw badOption(
    name,
    expected,
    entries.find(entry => typeof entry !== entryType || String(entry).includes('\n'))
  )
}

/** @type {(option: Option, value: unknown) => string} The name and the value, or each entry of a list, on a line each. */
function toCoreText(option, value) {
  const { name, type, choices, expected } = option
  if (type === 'choice' && choices.includes(value)) return `${name}\n${value}`
  if (type === 'url' && (typeof value === 'string' || tagOf(value) === '[object URL]')) return `${name}\n${value}`
  if (!type.endsWith('list') || !(Array.isArray(value) || tagOf(value) === '[object Set]'))
    throw badOption(name, expected, value)
  return listToCoreText(option, value)
}

/** @type {(name: string, value: unknown, reply: string | undefined) => void} See `reply_with_error` in the core. */
function throwIfRefused(name, value, reply) {
  if (reply === undefined) return
  /** @type {number | string[]} */
  const problem = JSON.parse(reply)
  if (typeof problem !== 'number')
    throw badOption(name, `left out when ${problem.find(other => other !== name)} is set`, value)
  const entries = optionNamed(name).type.endsWith('list') ? [.../** @type {unknown[]} */ (value)] : [value]
  throw badOption(name, optionNamed(name).expected, problem < entries.length ? entries[problem] : entries)
}

/** @typedef {{ name: string, value: unknown, text: string }} Encoded An option, with the text that sets it in the core. */

/** @type {(name: string, value: unknown) => Encoded} */
const encode = (name, value) => ({ name, value, text: toCoreText(optionNamed(name), value) })

/** @type {(policy: Handle, option: Encoded) => void} */
const set = (policy, { name, value, text }) => throwIfRefused(name, value, setOption(text, policy))

/** @type {(policy: Handle, base: string) => void} With no text to join and split, as a crawler sets one for each page. */
const setBase = (policy, base) => throwIfRefused('base', base, setBaseOption(base, policy))

/** @type {(policy: Handle, text: string) => void} */
function setAgain(policy, text) {
  if (setOption(text, policy) !== undefined) throw new Error('The engine refused an option that it took before')
}

/** @type {(policy: Handle, name: string, source: Handle) => void} Takes an option from another policy, with no copy. */
const share = (policy, name, source) =>
  throwIfRefused(name, 'a policy that sets it', shareOption(`${name}\n${source}`, policy))

module.exports = { OPTION_NAMES, encode, set, setAgain, setBase, share }
