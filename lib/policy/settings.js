'use strict'

// Puts options in the form that the engine takes. This file checks their JavaScript types, and the core their values.

const { calls } = require('../engine/calls')
const { ensureRoom } = require('../engine/memory-allowance')
const { OPTIONS } = require('./option-table')
const { badOption, tagOf } = require('./read-options')

/** @import { Entries, OptionProblem, PolicyOptions } from '../engine/generated' */
/** @import { Option } from './option-table' */

const OPTION_NAMED = new Map(OPTIONS.map(option => [option.name, option]))

const HOST_LISTS = ['allowHosts', 'blockHosts', 'trustHosts']

/** @type {(name: string) => Option} */
const optionNamed = name => /** @type {Option} */ (OPTION_NAMED.get(name))

/** @type {(value: unknown) => boolean} */
const isBoolean = value => typeof value === 'boolean'

/** About what it takes on the heap to copy a list and write it out, for each entry and for each character. */
const BYTES_PER_ENTRY = 24
const BYTES_PER_CHARACTER = 2
/** Joining a whole list at once is slower, and could pass V8's limit on a string's length. */
const ENTRIES_IN_PIECE = 2048

/**
 * @param {Option} option
 * @param {any} list An array or a set.
 * @returns {Entries}
 */
function encodeList({ name, type, expected }, list) {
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
  const pieces = []
  for (let start = 0; start < entries.length; start += ENTRIES_IN_PIECE) {
    const piece = entries.slice(start, start + ENTRIES_IN_PIECE)
    piece.push('')
    pieces.push(piece.join('\n'))
  }
  return { pieces, count: entries.length }
}

/** @type {(option: Option, value: unknown) => string | boolean | Entries} */
function encodeValue(option, value) {
  const { name, type, choices, expected } = option
  if (type === 'choice') {
    if (choices.includes(value)) return choices.every(isBoolean) ? Boolean(value) : `${value}`
  } else if (type === 'url') {
    if (typeof value === 'string' || tagOf(value) === '[object URL]') return `${value}`
  } else if (Array.isArray(value) || tagOf(value) === '[object Set]') {
    return encodeList(option, value)
  }
  throw badOption(name, expected, value)
}

/**
 * Throws if a value is of the wrong type.
 * @type {(options: Map<string, unknown>) => PolicyOptions}
 */
function encode(options) {
  const encoded = Object.create(null)
  for (const [name, value] of options) encoded[name] = encodeValue(optionNamed(name), value)
  return encoded
}

/** @type {(problem: OptionProblem, value: unknown) => never} */
function refuse({ option: name, badEntry }, value) {
  if (badEntry === undefined) {
    throw badOption(name, `left out when ${name === 'base' ? 'defaultScheme' : 'base'} is set`, value)
  }
  const { type, expected } = optionNamed(name)
  const entries = type.endsWith('list') ? [.../** @type {unknown[]} */ (value)] : [value]
  // The core can only tell that some entry has a line feed, and not which.
  const withLineFeed = entries.find(entry => type === 'string list' && String(entry).includes('\n'))
  if (withLineFeed !== undefined) throw badOption(name, expected, withLineFeed)
  // `schemes: []` is bad as a whole, and has no entry to show.
  const shown = badEntry < entries.length ? entries[badEntry] : entries
  throw badOption(name, expected, shown, HOST_LISTS.includes(name) ? calls.wrongPart(String(shown)) : undefined)
}

module.exports = { encode, refuse }
