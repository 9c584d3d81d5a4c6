'use strict'

// `isUrlHttp` and `isPublicHostname`, written over the browser's own `URL`. A page that only checks a form field then
// needs no WebAssembly.

const TLDS = require('../../npm/tlds')
const { isOptions, takesNoOptions } = require('../policy/is-options')
const { readable } = require('../text')

const ADDRESS = /^\[|^\d+\.\d+\.\d+\.\d+$/
/** Captures the TLD. */
const DOMAIN = /^(?:[a-z\d](?:[\w-]{0,61}[a-z\d])?\.)+([a-z\d-]+)$/
/** A host and nothing else. It has no character that ends a host, such as `/`, or that `URL` drops, such as a tab. */
const BARE_HOST = /^(?:\[[\da-f:.]+\]|[^\0- /\\?#@:]+)$/i

/** @type {Set<string> | undefined} */
let tlds

/** @type {(text: string) => URL | undefined} */
function parse(text) {
  try {
    return new URL(text)
  } catch {
    return undefined
  }
}

/** @type {(host: string) => boolean} */
function isPublic(host) {
  if (host === 'localhost' || ADDRESS.test(host)) return true
  if (host.length > 253) return false
  const tld = DOMAIN.exec(host)?.[1]
  if (tld === undefined) return false
  tlds ??= new Set(TLDS.split(' '))
  if (!tlds.has(tld)) return false
  const hasPunycode = /(?:^|\.)xn--/.test(host)
  if (!hasPunycode) return true
  // The URL Standard checks punycode only in a host that is not all ASCII, so it accepts the invalid `xn--a.com`.
  // Adding a soft hyphen (U+00AD) forces the check, and the parser then drops that character.
  return parse(`http://\u00ad${host}`)?.hostname === host
}

/** @type {(input: unknown, extra?: unknown) => boolean} */
function isUrlHttp(input, extra = undefined) {
  if (isOptions(extra)) throw takesNoOptions('In a browser, isUrlHttp', 'createPolicy(options).test')
  const url = parse(readable(input) ?? '')
  if (url === undefined || !/^https?:$/.test(url.protocol)) return false
  return !url.username && !url.password && isPublic(url.hostname)
}

/** @type {(host: unknown, extra?: unknown) => boolean} */
function isPublicHostname(host, extra = undefined) {
  if (isOptions(extra)) {
    throw takesNoOptions('In a browser, isPublicHostname', 'createPolicy(options).test on a whole URL')
  }
  const text = readable(host) ?? ''
  return BARE_HOST.test(text) && isPublic(parse(`http://${text}`)?.hostname ?? '')
}

module.exports = { isPublicHostname, isUrlHttp }
