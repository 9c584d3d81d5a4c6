'use strict'

const engine = require('./engine')
const { testLinesUnder } = require('./lines')
const { compile, readOptions, withPolicy } = require('./options')
const { MAX_LENGTH, readable, toText } = require('./text')

/** @import { CheckResult, Code, Policy, PolicyOptions, Refused, Scope } from '../index' */

/** @type {import('./types').Vocabulary} */
const { refusals, scopes } = JSON.parse(engine.vocabulary())
const { test: testText, normalize: normalizeText, check: checkText } = engine
const messages = new Map(refusals)
const details = new Uint32Array(new ArrayBuffer(6 * Uint32Array.BYTES_PER_ELEMENT))
const unreachable = new FinalizationRegistry(engine.releasePolicy)

/** @type {(code: Code) => Refused} */
const refuse = code => ({ ok: false, code, message: /** @type {string} */ (messages.get(code)) })

/** @type {(input: unknown, policy: import('./types').Handle) => CheckResult} */
function check(input, policy) {
  const text = toText(input)
  if (text === undefined) return refuse('EMPTY')
  if (text.length > MAX_LENGTH) return refuse('TOO_LONG')
  // Stands if the engine fails to answer.
  details[0] = 1
  const href = checkText(text, policy, details)
  if (details[0] !== 0 || href === undefined) {
    const refused = refuse(refusals[details[0] - 1][0])
    if (href !== undefined) refused.suggestion = href
    return refused
  }
  const hostname = href.slice(details[1], details[2])
  const port = details[3]
  if (details[4] === 0) return { ok: true, href, hostname, port, kind: 'domain' }
  return { ok: true, href, hostname, port, kind: details[4] === 1 ? 'ipv4' : 'ipv6', scope: scopes[details[5]] }
}

/** @type {(input: unknown, options?: PolicyOptions) => CheckResult} */
const checkUrl = (input, options) => withPolicy(options === undefined ? options : readOptions(options), check, input)

/** @type {(options?: PolicyOptions) => Policy} */
function createPolicy(options) {
  // Each function holds this, so one that is detached keeps the policy alive.
  const held = { handle: compile(readOptions(options)) }
  unreachable.register(held, held.handle)
  /** @type {Policy} */
  const policy = {
    test(input) {
      const text = readable(input)
      return text !== undefined && testText(text, held.handle) !== undefined
    },
    normalize(input) {
      const text = readable(input)
      return text !== undefined && (normalizeText(text, held.handle) ?? false)
    },
    check: input => check(input, held.handle),
    testLines: bytes => testLinesUnder(bytes, held.handle)
  }
  return Object.freeze(policy)
}

/** @type {(address: unknown) => Scope | undefined} */
function addressScope(address) {
  const text = readable(address)
  return text === undefined ? undefined : (engine.addressScope(text) ?? undefined)
}

module.exports = { addressScope, check, checkUrl, createPolicy, refuse }
