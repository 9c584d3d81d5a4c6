'use strict'

// The root entry's exports that load on first use, which keeps `require` quick.

const calls = require('../engine/calls')
const { check } = require('./check')
const { find } = require('./find')
const { parseHostList } = require('./host-list')
const { testLines } = require('./lines')
const { createPolicy, withPolicy } = require('../policy')
const { warnIfOptions } = require('../policy/ignored-options')
const { clean, display, key } = require('./rewrite')
const { readable } = require('../text')

/** @import { CheckResult, Link, RefusedLink, Scope } from '../../index' */

/** @type {(host: unknown) => boolean} */
function isPublicHostname(host) {
  const text = readable(host)
  return text !== undefined && calls.isPublicHostname(text)
}

/** @type {(address: unknown) => Scope | undefined} */
function addressScope(address) {
  const text = readable(address)
  return text === undefined ? undefined : calls.addressScope(text)
}

/**
 * Makes a function warn if it is given options, which it would otherwise ignore in silence.
 * @template Result
 * @param {string} name
 * @param {string} method The method of a policy to use instead.
 * @param {(input: any) => Result} use
 * @returns {(input: unknown, extra?: unknown) => Result}
 */
const withoutOptions = (name, method, use) => (input, extra) => {
  warnIfOptions(name, extra, `policy.${method}, with a policy from createPolicy`)
  return use(input)
}

module.exports = {
  createPolicy,
  parseHostList,
  isPublicHostname: withoutOptions('isPublicHostname', 'test', isPublicHostname),
  addressScope: withoutOptions('addressScope', 'check', addressScope),
  /** @type {(input: unknown, options?: unknown) => CheckResult} */
  checkUrl: (input, options) => withPolicy(options, check, input),
  /** @type {(text: unknown, options?: unknown) => (Link | RefusedLink)[]} */
  findUrls: (text, options) => withPolicy(options, find, text),
  /** @type {(input: unknown, options?: unknown) => string | false} */
  cleanUrl: (input, options) => withPolicy(options, clean, input),
  /** @type {(input: unknown, options?: unknown) => string | false} */
  urlKey: (input, options) => withPolicy(options, key, input),
  /** @type {(input: unknown, options?: unknown) => string | false} */
  displayUrl: (input, options) => withPolicy(options, display, input),
  testLines: withoutOptions('testLines', 'testLines', bytes => withPolicy(undefined, testLines, bytes))
}
