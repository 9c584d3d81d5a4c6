'use strict'

// The root entry's exports that load on first use, which keeps `require` quick.

const { calls } = require('../engine/calls')
const { check, normalize, test } = require('./check')
const { find } = require('./find')
const { parseHostList } = require('./host-list')
const { testLines } = require('./lines')
const { createPolicy, withPolicy, withPolicyIfGiven } = require('../policy')
const { isOptions, takesNoOptions } = require('../policy/is-options')
const { clean, display, key } = require('./rewrite')
const { readable } = require('../text')

/** @import { CheckResult, Link, RefusedLink, Scope } from '../../index' */

/** @type {(host: unknown, policy: import('../policy/compiled').CompiledPolicy) => boolean} */
function takesHost(host, policy) {
  const text = readable(host)
  const { handle } = policy
  return text !== undefined && calls.isPublicHostname(text, handle)
}

/** @type {(address: unknown, extra?: unknown) => Scope | undefined} */
function addressScope(address, extra) {
  if (isOptions(extra)) throw takesNoOptions('addressScope', 'checkUrl')
  const text = readable(address)
  return text === undefined ? undefined : (calls.addressScope(text) ?? undefined)
}

module.exports = {
  addressScope,
  createPolicy,
  parseHostList,
  /** @type {(input: unknown, extra?: unknown) => boolean} */
  isUrlHttp: (input, extra) => withPolicyIfGiven(extra, test, input),
  /** @type {(input: unknown, extra?: unknown) => string | false} */
  normalizeUrl: (input, extra) => withPolicyIfGiven(extra, normalize, input),
  /** @type {(host: unknown, extra?: unknown) => boolean} */
  isPublicHostname: (host, extra) => withPolicyIfGiven(extra, takesHost, host),
  /** @type {(bytes: Uint8Array, extra?: unknown) => Uint8Array} */
  testLines: (bytes, extra) => withPolicyIfGiven(extra, testLines, bytes),
  /** @type {(input: unknown, options?: unknown) => CheckResult} */
  checkUrl: (input, options) => withPolicy(options, check, input),
  /** @type {(text: unknown, options?: unknown) => (Link | RefusedLink)[]} */
  findUrls: (text, options) => withPolicy(options, find, text),
  /** @type {(input: unknown, options?: unknown) => string | false} */
  cleanUrl: (input, options) => withPolicy(options, clean, input),
  /** @type {(input: unknown, options?: unknown) => string | false} */
  urlKey: (input, options) => withPolicy(options, key, input),
  /** @type {(input: unknown, options?: unknown) => string | false} */
  displayUrl: (input, options) => withPolicy(options, display, input)
}
