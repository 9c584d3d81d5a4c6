'use strict'

// The policy that users hold, and the one way in which any function takes options or a policy.

const { check, normalize, test } = require('./check')
const { DEFAULT_POLICY } = require('./compiled-policy')
const { find } = require('./find')
const { withKeptPolicy } = require('./inline-options')
const { testLines } = require('./lines')
const { readOptions } = require('./read-options')
const { clean, display, key } = require('./rewrite')
const { OPTION_NAMES } = require('./settings')

/** @import { CompiledPolicy } from './compiled-policy' */

/** Where the runtime has no such symbol, compilers of `using` look for this one. */
const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose')

class Policy {
  #compiled

  /** @param {CompiledPolicy} compiled Each function holds it, so one that is detached keeps the policy alive. */
  constructor(compiled) {
    this.#compiled = compiled
    this.test = (/** @type {unknown} */ input) => test(input, compiled)
    this.normalize = (/** @type {unknown} */ input) => normalize(input, compiled)
    this.check = (/** @type {unknown} */ input) => check(input, compiled)
    this.testLines = (/** @type {Uint8Array} */ bytes) => testLines(bytes, compiled)
    this.find = (/** @type {unknown} */ text) => find(text, compiled)
    this.clean = (/** @type {unknown} */ input) => clean(input, compiled)
    this.key = (/** @type {unknown} */ input) => key(input, compiled)
    this.display = (/** @type {unknown} */ input) => display(input, compiled)
    this.with = (/** @type {unknown} */ options) => new Policy(derive(compiled, options))
    this.dispose = () => compiled.dispose()
    Object.defineProperty(this, DISPOSE, { value: this.dispose })
    Object.freeze(this)
  }

  /** @type {(value: unknown) => CompiledPolicy | undefined} `undefined` unless it is a policy. */
  static compiledOf(value) {
    return typeof value === 'object' && value !== null && #compiled in value ? value.#compiled : undefined
  }
}

const { compiledOf } = Policy

/** @type {(original: CompiledPolicy, options: unknown) => CompiledPolicy} */
function derive(original, options = {}) {
  const other = compiledOf(options)
  return other === undefined ? original.derive(readOptions(options, OPTION_NAMES)) : original.merge(other)
}

/** @type {(options?: unknown) => Policy} */
const createPolicy = options => new Policy(derive(DEFAULT_POLICY, options))

/**
 * Runs `use` under a policy, under options, or else under the default rule.
 * @template Input, Result
 * @param {unknown} options
 * @param {(input: Input, policy: CompiledPolicy) => Result} use
 * @param {Input} input
 * @returns {Result}
 */
function withPolicy(options, use, input) {
  const existing = options === undefined ? DEFAULT_POLICY : compiledOf(options)
  if (existing !== undefined) return use(input, existing)
  return withKeptPolicy(options, use, input) ?? withTemporaryPolicy(options, use, input)
}

/** @type {typeof withPolicy} */
function withTemporaryPolicy(options, use, input) {
  const temporary = derive(DEFAULT_POLICY, options)
  try {
    return use(input, temporary)
  } finally {
    temporary.dispose()
  }
}

module.exports = { compiledOf, createPolicy, withPolicy }
