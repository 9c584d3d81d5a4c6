'use strict'

// `isUrlHttp` and `isPublicHostname` for runtimes whose `URL` may not follow the URL Standard. React Native's accepts
// almost anything, and its polyfills lack IDNA.
//
// If `URL` reads a few sample hosts correctly, browser-rule.js answers. Otherwise only hosts that need no parser pass,
// such as `example.com` and `192.0.2.1`. Every other host is refused, such as `bücher.de` and `0x7f.1`.

const hasHttpScheme = require('../../lightweight')
const browserRule = require('./browser-rule')
const { isPlainAddress } = require('./plain-address')
const { isOptions, takesNoOptions } = require('../policy/is-options')
const { readable } = require('../text')

/** Captures the host and the port. */
const PLAIN_URL = /^https?:\/\/(\[[^\]]*\]|[^:/?#]*)(?::(\d*))?(?:[/?#]|$)/i
const PLAIN_NAME = /^[\w.-]*$/
/** Punycode, or a number that may make the host an address. */
const NEEDS_PARSER = /(?:^|\.)(?:xn--|\d+$)/i

/** Each sample is a host and the `hostname` that the URL Standard gives it, or `undefined` if parsing must fail. */
const SAMPLES = [
  ['0x7f.1', '127.0.0.1'],
  ['[0:0::1]', '[::1]'],
  ['B\u00dc\u00adcher\u3002%64e', 'xn--bcher-kva.de'],
  ['\u00adxn--a.com', undefined],
  ['a\u200db.com', undefined],
  ['a.com:65536', undefined]
]

/** @type {(host: string | undefined) => string | undefined} */
function hostnameOf(host) {
  try {
    return new URL(`http://${host}`).hostname
  } catch {
    return undefined
  }
}

/**
 * The `URL` class that `isStandard` describes. A polyfill may replace `URL` after this file loads.
 * @type {unknown}
 */
let sampledUrl
let isStandard = false

function hasStandardUrl() {
  if (sampledUrl !== globalThis.URL) {
    sampledUrl = globalThis.URL
    isStandard = SAMPLES.every(([host, hostname]) => hostnameOf(host) === hostname)
  }
  return isStandard
}

/** @type {(host: string) => boolean} */
function isPlainPublicHost(host) {
  if (isPlainAddress(host)) return true
  if (!PLAIN_NAME.test(host) || NEEDS_PARSER.test(host)) return false
  const name = host.toLowerCase()
  return hostnameOf(name) === name && browserRule.isPublicHostname(name)
}

/** @type {(input: unknown, extra?: unknown) => boolean} */
function isUrlHttp(input, extra = undefined) {
  if (isOptions(extra)) throw takesNoOptions('Without WebAssembly, isUrlHttp', 'them on your server')
  if (hasStandardUrl()) return browserRule.isUrlHttp(input)
  const text = readable(input) ?? ''
  const [, host = '', port = ''] = PLAIN_URL.exec(text) ?? []
  // The app will hand the URL to this runtime's `URL`, so that must take it too.
  return Number(port) <= 65535 && isPlainPublicHost(host) && hasHttpScheme(text)
}

/** @type {(host: unknown, extra?: unknown) => boolean} */
function isPublicHostname(host, extra = undefined) {
  if (isOptions(extra)) throw takesNoOptions('Without WebAssembly, isPublicHostname', 'them on your server')
  return hasStandardUrl() ? browserRule.isPublicHostname(host) : isPlainPublicHost(readable(host) ?? '')
}

module.exports = { isPublicHostname, isUrlHttp }
