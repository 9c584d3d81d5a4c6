'use strict'

const { getDomain } = require('tldts')
const { check } = require('../lib/check')
const { withPolicy } = require('../lib/policy')

/** @import { CompiledPolicy } from '../lib/compiled-policy' */

// The host is canonical already, and must not be parsed a second way.
const AS_GIVEN = { allowPrivateDomains: true, extractHostname: false, validateHostname: false, detectIp: false }

/** @type {(url: unknown, policy: CompiledPolicy) => string | false} */
function siteOf(url, policy) {
  const result = check(url, policy)
  if (!result.ok) return false
  if (result.kind !== 'domain') return result.hostname
  // With `hosts: 'any'`, the sites of `a.com.` and `b.com.` would both come out as `com.`.
  let end = result.hostname.length
  while (end > 1 && result.hostname[end - 1] === '.') end--
  const name = result.hostname.slice(0, end)
  return getDomain(name, AS_GIVEN) || name
}

/** @type {(urls: [unknown, unknown], policy: CompiledPolicy) => boolean} */
function haveOneSite([a, b], policy) {
  const site = siteOf(a, policy)
  return site !== false && site === siteOf(b, policy)
}

/** @type {(options: unknown) => unknown} Anything else is ignored, such as the index in `urls.map(getSite)`. */
const ifObject = options => (typeof options === 'object' && options !== null ? options : undefined)

/** @type {(url: unknown, options?: unknown) => string | false} */
const getSite = (url, options) => withPolicy(ifObject(options), siteOf, url)

/** @type {(a: unknown, b: unknown, options?: unknown) => boolean} */
const isSameSite = (a, b, options) => withPolicy(ifObject(options), haveOneSite, [a, b])

module.exports = { getSite, isSameSite }
