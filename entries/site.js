'use strict'

const { getDomain } = require('tldts')
const { checkUrl } = require('../lib/policy')

// The host is canonical already, and must not be parsed a second way.
const AS_GIVEN = { allowPrivateDomains: true, extractHostname: false, validateHostname: false, detectIp: false }

/** @type {(url: unknown) => string | false} */
function getSite(url) {
  const result = checkUrl(url)
  if (!result.ok) return false
  return (result.kind === 'domain' && getDomain(result.hostname, AS_GIVEN)) || result.hostname
}

/** @type {(a: unknown, b: unknown) => boolean} */
function isSameSite(a, b) {
  const site = getSite(a)
  return site !== false && site === getSite(b)
}

module.exports = { getSite, isSameSite }
