'use strict'

// The root entry's exports that load on first use, which keeps `require` quick.

const { check } = require('./check')
const { textFunction } = require('./core')
const { find } = require('./find')
const { parseHostList } = require('./host-list')
const { testLines } = require('./lines')
const { createPolicy, withPolicy } = require('./policy')
const { readable } = require('./text')

/** @import { CheckResult, Link, Scope } from '../index' */

/** @type {(name: string) => (input: unknown) => string | undefined} For input that may be no string, or too long. */
function onHost(name) {
  const ask = textFunction(name)
  return input => {
    const text = readable(input)
    return text === undefined ? undefined : ask(text)
  }
}

const publicHostname = onHost('isPublicHostname')

module.exports = {
  createPolicy,
  parseHostList,
  /** @type {(host: unknown) => boolean} */
  isPublicHostname: host => publicHostname(host) !== undefined,
  addressScope: /** @type {(address: unknown) => Scope | undefined} */ (onHost('addressScope')),
  /** @type {(input: unknown, options?: unknown) => CheckResult} */
  checkUrl: (input, options) => withPolicy(options, check, input),
  /** @type {(text: unknown, options?: unknown) => Link[]} */
  findUrls: (text, options) => withPolicy(options, find, text),
  /** @type {(bytes: Uint8Array) => Uint8Array} */
  testLines: bytes => withPolicy(undefined, testLines, bytes)
}
