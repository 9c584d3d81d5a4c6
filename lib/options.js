'use strict'

// Turns options into a policy in the engine. Their types are checked here, and their values there.

const { badOption, checkNames, tagOf } = require('./bad-option')
const engine = require('./engine')

const HOST_ENTRIES = 'a list of hosts, *.wildcards, addresses and CIDR blocks'

/** @type {Record<string, { type: string, isList?: boolean, expected: string }>} */
const OPTIONS = {
  base: { type: 'string', expected: 'an http(s) URL' },
  defaultScheme: { type: 'string', expected: '"http" or "https"' },
  schemes: { type: 'string', isList: true, expected: 'a list of "http", "https" or both' },
  credentials: { type: 'boolean', expected: 'true or false' },
  hosts: { type: 'string', expected: '"public" or "any"' },
  extraTlds: { type: 'string', isList: true, expected: 'a list of single labels, without dots' },
  strict: { type: 'boolean', expected: 'true or false' },
  ports: { type: 'number', isList: true, expected: 'a list of whole numbers from 0 to 65535' },
  allowHosts: { type: 'string', isList: true, expected: HOST_ENTRIES },
  blockHosts: { type: 'string', isList: true, expected: HOST_ENTRIES },
  network: { type: 'string', expected: '"any" or "public"' },
  allowAddresses: { type: 'string', isList: true, expected: 'a list of addresses and CIDR blocks' }
}
const POLICY_OPTIONS = Object.keys(OPTIONS)

/**
 * Copies the options that are set, so that each is read once, and throws for a name that is not known.
 * @param {unknown} options
 * @param {string[]} names
 * @returns {Record<string, any>}
 */
function readOptions(options = {}, names = POLICY_OPTIONS) {
  checkNames(options, names)
  /** @type {Record<string, unknown>} */
  const copy = {}
  for (const name of names) {
    const value = options[name]
    if (value !== undefined) copy[name] = value
  }
  return copy
}

/** @type {(policy: import('./types').Handle, name: string, value: unknown) => void} */
function configure(policy, name, value) {
  const { type, isList, expected } = OPTIONS[name]
  if (isList && !Array.isArray(value) && tagOf(value) !== '[object Set]') throw badOption(name, expected, value)
  if (name === 'base' && tagOf(value) === '[object URL]') value = String(value)
  const values = isList ? [.../** @type {unknown[]} */ (value)] : [value]
  let bad = values.findIndex(item => typeof item !== type)
  if (bad < 0) bad = engine.configure(policy, name, values.map(String))
  if (bad >= 0) throw badOption(name, expected, values.length > 0 ? values[bad] : values)
}

/**
 * @param {Record<string, unknown>} options Policy options from `readOptions`.
 * @returns {import('./types').Handle} The caller must release it.
 */
function compile(options) {
  if (options.base !== undefined && options.defaultScheme !== undefined) {
    throw badOption('defaultScheme', 'left out when base is set', options.defaultScheme)
  }
  const policy = engine.createPolicy()
  try {
    for (const name of Object.keys(options)) configure(policy, name, options[name])
  } catch (error) {
    engine.releasePolicy(policy)
    throw error
  }
  return policy
}

/** @type {import('./types').Handle | undefined} */
let defaultPolicy

/**
 * Lends `use` a policy for one call.
 * @template Input, Result
 * @param {Record<string, unknown> | undefined} options
 * @param {(input: Input, policy: import('./types').Handle) => Result} use
 * @param {Input} input
 * @returns {Result}
 */
function withPolicy(options, use, input) {
  if (options === undefined) return use(input, (defaultPolicy ??= compile({})))
  const policy = compile(options)
  try {
    return use(input, policy)
  } finally {
    engine.releasePolicy(policy)
  }
}

module.exports = { POLICY_OPTIONS, compile, readOptions, withPolicy }
