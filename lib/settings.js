'use strict'

// Carries one option into the core. Its JavaScript type is checked here, and its value there.

const { textFunction } = require('./core')
const { OPTIONS } = require('./option-table')
const { badOption, tagOf } = require('./read-options')

/** @import { Option } from './option-table' */
/** @import { Handle } from './types' */

const setOption = textFunction('setOption')
const shareOption = textFunction('shareOption')

const OPTION_NAMED = new Map(OPTIONS.map(option => [option.name, option]))
const OPTION_NAMES = [...OPTION_NAMED.keys()]

/** @type {(name: string) => Option} */
const optionNamed = name => /** @type {Option} */ (OPTION_NAMED.get(name))

/** @type {(option: Option, value: unknown) => string} The name and the value, or each entry of a list, on a line each. */
function toCoreText({ name, type, choices, expected }, value) {
  if (type === 'choice' && choices.includes(value)) return `${name}\n${value}`
  if (type === 'url' && (typeof value === 'string' || tagOf(value) === '[object URL]')) return `${name}\n${value}`
  if (!type.endsWith('list') || !(Array.isArray(value) || tagOf(value) === '[object Set]')) throw badOption(name, expected, value)
  const entries = [.../** @type {unknown[]} */ (value)]
  const bad = entries.findIndex(entry =>
    type === 'number list' ? typeof entry !== 'number' : typeof entry !== 'string' || entry.includes('\n')
  )
  if (bad >= 0) throw badOption(name, expected, entries[bad])
  entries.unshift(name)
  entries.push('')
  return entries.join('\n')
}

/** @type {(name: string, value: unknown, reply: string | undefined) => void} See `reply_with_error` in the core. */
function throwIfRefused(name, value, reply) {
  if (reply === undefined) return
  /** @type {number | string[]} */
  const problem = JSON.parse(reply)
  if (typeof problem !== 'number') throw badOption(name, `left out when ${problem.find(other => other !== name)} is set`, value)
  const entries = optionNamed(name).type.endsWith('list') ? [.../** @type {unknown[]} */ (value)] : [value]
  throw badOption(name, optionNamed(name).expected, problem < entries.length ? entries[problem] : entries)
}

/** @typedef {{ name: string, value: unknown, text: string }} Encoded An option, with the text that sets it in the core. */

/** @type {(name: string, value: unknown) => Encoded} */
const encode = (name, value) => ({ name, value, text: toCoreText(optionNamed(name), value) })

/** @type {(policy: Handle, option: Encoded) => void} */
const set = (policy, { name, value, text }) => throwIfRefused(name, value, setOption(text, policy))

/** @type {(policy: Handle, text: string) => void} */
function setAgain(policy, text) {
  if (setOption(text, policy) !== undefined) throw new Error('The engine refused an option that it took before')
}

/** @type {(policy: Handle, name: string, source: Handle) => void} Takes an option from another policy, with no copy. */
const share = (policy, name, source) => throwIfRefused(name, 'a policy that sets it', shareOption(`${name}\n${source}`, policy))

module.exports = { OPTION_NAMES, encode, set, setAgain, share }
