'use strict'

// `isUrlHttp` and `isPublicHostname` for runtimes whose `URL` may not follow the URL Standard.
//
// If `URL` reads a few sample hosts correctly, browser-rule.js answers. Otherwise only hosts that need no parser pass,
// such as `example.com` and `192.0.2.1`. Every other host is refused, such as `bücher.de` and `0x7f.1`.

const hasHttpScheme = require('../../lightweight')
const browserRule = require('./browser-rule')
const { faultOfName } = require('./name-rule')
const { isPlainAddress } = require('./plain-address')
const { hasStandardUrl, hostnameOf } = require('./runtime-url')
const { isOptions, takesNoOptions } = require('../policy/is-options')
const { readable } = require('../text')

/** Captures the host and the port. */
const PLAIN_URL = /^https?:\/\/(\[[^\]]*\]|[^:/?#]*)(?::(\d*))?(?:[/?#]|$)/i
const PLAIN_NAME = /^[\w.-]*$/
/** Punycode, or a number that may make the host an address. */
const NEEDS_PARSER = /(?:^|\.)(?:xn--|\d+$)/i

/** @type {(host: string) => boolean} */
function isPlainPublicHost(host) {
  if (isPlainAddress(host)) return true
  if (!PLAIN_NAME.test(host) || NEEDS_PARSER.test(host)) return false
  const name = host.toLowerCase()
  return hostnameOf(name) === name && faultOfName(name) === undefined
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
