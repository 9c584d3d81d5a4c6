'use strict'

// The policy that users hold, and the one way in which any function takes options or a policy.

const { check, normalize, test } = require('../functions/check')
const { DEFAULT_POLICY } = require('./compiled')
const { calls } = require('../engine/calls')
const { isProxy } = require('../engine')
const { find } = require('../functions/find')
const { withKeptPolicy } = require('./inline-options')
const { OPTION_NAMES, isOptions, takesNoOptions } = require('./is-options')
const { testLines } = require('../functions/lines')
const { POLICY_AS_JSON, readOptions } = require('./read-options')
const { clean, display, key } = require('../functions/rewrite')

/** @import { CompiledPolicy } from './compiled' */

/** On a runtime without `Symbol.dispose`, compilers that translate `using` look for the registered symbol. */
const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose')

class Policy {
  #compiled

  /**
   * Each method is a closure over `compiled`, so `urls.filter(policy.test)` works, and keeps the policy alive.
   * @param {CompiledPolicy} compiled
   */
  constructor(compiled) {
    this.#compiled = compiled
    /**
     * @template Result
     * @param {string} name
     * @param {(input: any, policy: CompiledPolicy) => Result} use
     * @returns {(input: unknown, extra?: unknown) => Result}
     */
    const method =
      (name, use) =>
      (input, extra = undefined) => {
        if (isOptions(extra, isProxy)) throw takesNoOptions(`policy.${name}`, `policy.with(options).${name}`)
        return use(input, compiled)
      }
    // These three call their function directly. V8 cannot inline `use`, since every method shares that call, and these
    // are quick enough for that to show.
    this.test = (/** @type {unknown} */ input, extra = undefined) =>
      typeof extra === 'object' ? method('test', test)(input, extra) : test(input, compiled)
    this.normalize = (/** @type {unknown} */ input, extra = undefined) =>
      typeof extra === 'object' ? method('normalize', normalize)(input, extra) : normalize(input, compiled)
    this.check = (/** @type {unknown} */ input, extra = undefined) =>
      typeof extra === 'object' ? method('check', check)(input, extra) : check(input, compiled)
    this.testLines = method('testLines', testLines)
    this.find = method('find', find)
    this.clean = method('clean', clean)
    this.key = method('key', key)
    this.display = method('display', display)
    this.with = (/** @type {unknown} */ options) => new Policy(derive(compiled, options))
    this.dispose = () => compiled.dispose()
    Object.defineProperty(this, DISPOSE, { value: this.dispose })
    Object.freeze(this)
  }

  toJSON() {
    return { ...POLICY_AS_JSON }
  }

  /**
   * `undefined` unless it is a policy.
   * @type {(value: unknown) => CompiledPolicy | undefined}
   */
  static compiledOf(value) {
    // `#compiled in value` alone would be right, but it is slow for a value that is no policy.
    return value instanceof Policy && #compiled in value ? value.#compiled : undefined
  }
}

const { compiledOf } = Policy

/** @type {(original: CompiledPolicy, options: unknown) => CompiledPolicy} */
function derive(original, options = {}) {
  const other = compiledOf(options)
  if (other !== undefined) return original.merge(other)
  const stated = readOptions(options, OPTION_NAMES)
  const base = stated.get('base')
  // A relative base is resolved against the old one, as a browser resolves `<base href="/docs/">` against the page.
  if (typeof base === 'string' && original.states('base')) {
    stated.set('base', calls.resolveBase(base, original.handle) ?? base)
  }
  return original.derive(stated)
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
  // A number is the index that `urls.map(cleanUrl)` passes.
  const existing = options === undefined || typeof options === 'number' ? DEFAULT_POLICY : compiledOf(options)
  if (existing !== undefined) return use(input, existing)
  return withKeptPolicy(options, use, input) ?? withTemporaryPolicy(options, use, input)
}

/**
 * `withPolicy` for the functions that frameworks call as validators, with a second argument of their own.
 * @type {typeof withPolicy}
 */
function withPolicyIfGiven(extra, use, input) {
  const policy = compiledOf(extra)
  if (policy !== undefined) return use(input, policy)
  return isOptions(extra, isProxy) ? withPolicy(extra, use, input) : use(input, DEFAULT_POLICY)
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

module.exports = { compiledOf, createPolicy, withPolicy, withPolicyIfGiven }
