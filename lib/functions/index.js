'use strict'

// The root entry's exports that load on first use, which keeps `require` quick.

const { check } = require('./check')
const { textFunction } = require('../engine/core')
const { find } = require('./find')
const { parseHostList } = require('./host-list')
const { testLines } = require('./lines')
const { createPolicy, withPolicy } = require('../policy')
const { warnIfOptions } = require('../policy/ignored-options')
const { clean, display, key } = require('./rewrite')
const { readable } = require('../text')

/** @import { CheckResult, Link, RefusedLink, Scope } from '../../index' */

/** @type {(name: string) => (input: unknown) => string | undefined} For input that may be no string, or too long. */
function onHost(name) {
  const ask = textFunction(name)
  return input => {
    const text = readable(input)
    return text === undefined ? undefined : ask(text)
  }
}

/** @type {<Result>(name: string, method: string, use: (input: any) => Result) => (input: unknown, extra?: unknown) => Result} */
const withoutOptions = (name, method, use) => (input, extra) => {
  warnIfOptions(name, extra, `policy.${method}, with a policy from createPolicy`)
  return use(input)
}

const publicHostname = onHost('isPublicHostname')

module.exports = {
  createPolicy,
  parseHostList,
  isPublicHostname: withoutOptions('isPublicHostname', 'test', host => publicHostname(host) === 'true'),
  addressScope: withoutOptions(
    'addressScope',
    'check',
    /** @type {(address: unknown) => Scope | undefined} */ (onHost('addressScope'))
  ),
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
