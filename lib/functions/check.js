'use strict'

// The verdict on one URL under a policy: as a boolean, as an `href`, or with its details.

const { vocabulary } = require('../engine/calls')
const engine = require('../engine')
const { MAX_LENGTH, readable, toText } = require('../text')

/** @import { CheckResult, Code, Refused } from '../../index' */
/** @import { CompiledPolicy } from '../policy/compiled' */

const { refusals, scopes } = vocabulary
const { test: testText, normalize: normalizeText, check: checkText, numbers } = engine
const messages = new Map(refusals.map(([code, message]) => [code, message]))

// Where `check` in src/hot/mod.rs leaves each detail in `numbers`.
const REFUSAL_PLUS_ONE = 0
const HOST_START = 1
const HOST_END = 2
const PORT = 3
const IP_VERSION = 4
const SCOPE = 5
const WORDING = 6

/** @type {(code: Code) => Refused} */
const refuse = code => ({ ok: false, code, message: /** @type {string} */ (messages.get(code)) })

// Each function converts its input first, because the input's `toString` may dispose the policy. It then reads the
// handle even if the input is too long to judge, so that a disposed policy throws for every input.

/** @type {(input: unknown, policy: CompiledPolicy) => boolean} */
function test(input, policy) {
  const text = readable(input)
  const { handle } = policy
  return text !== undefined && testText(text, handle) !== undefined
}

/** @type {(input: unknown, policy: CompiledPolicy) => string | false} */
function normalize(input, policy) {
  const text = readable(input)
  const { handle } = policy
  return text !== undefined && (normalizeText(text, handle) ?? false)
}

/** @type {(input: unknown, policy: CompiledPolicy) => CheckResult} */
function check(input, policy) {
  const text = toText(input)
  const { handle } = policy
  if (text === undefined) return refuse('EMPTY')
  if (text.length > MAX_LENGTH) return refuse('TOO_LONG')
  // The reply is the `href`. For a refusal it is the one further detail that its code can have, or nothing.
  const reply = checkText(text, handle)
  if (numbers[REFUSAL_PLUS_ONE] !== 0 || reply === undefined) {
    const refusal = refusals[numbers[REFUSAL_PLUS_ONE] - 1]
    const code = refusal[0]
    // After its code, a refusal has a message for each `Wording` of the core.
    const message = refusal[1 + numbers[WORDING]]
    if (reply === undefined) return { ok: false, code, message }
    if (code === 'HOST_BLOCKED') return { ok: false, code, message, entry: reply }
    if (code === 'LOOKALIKE_HOST') return { ok: false, code, message, imitates: reply }
    return { ok: false, code, message, suggestion: reply }
  }
  const href = reply
  const hostname = href.slice(numbers[HOST_START], numbers[HOST_END])
  const port = numbers[PORT]
  if (numbers[IP_VERSION] === 0) return { ok: true, href, hostname, port, kind: 'domain' }
  return {
    ok: true,
    href,
    hostname,
    port,
    kind: numbers[IP_VERSION] === 4 ? 'ipv4' : 'ipv6',
    scope: scopes[numbers[SCOPE]]
  }
}

module.exports = { check, normalize, refuse, test }
