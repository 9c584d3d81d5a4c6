'use strict'

// The URL Standard's host parser. The runtime's `URL` converts international names and addresses. ASCII names are read
// here, as `URL` does not say why it fails, and runtimes disagree on them: Chromium takes `exa mple.com`.

const { PUNYCODE } = require('../portable/name-rule')
const { DOTTED_DECIMAL, hasStandardUrl, hostnameOf } = require('../portable/runtime-url')

/** @import { Accepted, Code } from '../../index' */

/** @typedef {Pick<Accepted, 'hostname' | 'kind'>} Host */

const NOT_ASCII = /[^\0-\x7f]/
/** https://url.spec.whatwg.org/#forbidden-domain-code-point */
const FORBIDDEN = /[^!-~]|[#%/:<>?@[\\\]^|]/
const ENDS_IN_NUMBER = /(?:^|\.)(?:\d+|0x[\da-f]*)\.?$/
/** What IDNA drops, such as soft hyphens, or refuses on sight. It keeps the two joiners. */
const UNCOUNTED = /(?![\u200c\u200d])\p{DI}/gu
/** `URL` takes quadratic time over an international name: minutes for a long run of combining marks. */
const MAX_INTERNATIONAL_LENGTH = 1000
/** The letters of Hebrew, Arabic and their neighbours. */
const RIGHT_TO_LEFT = /(?=\p{L})[\u05d0-\u08c9]/u
/**
 * Up to version 22, Node takes the bad punycode `xn---bcherkva` and `xn--abc-`. It also takes most labels that start
 * with `xn--xn--`, of which few are valid.
 */
const DOUBTFUL_PUNYCODE = /(?:^|\.)xn--(?:xn--|(?:-[^-.]*|[^.]*-)(?:\.|$))/

/**
 * `undefined` too if the runtime's answer would be in doubt.
 * @type {(host: string) => string | undefined}
 */
const askRuntime = host => (hasStandardUrl() ? hostnameOf(host) : undefined)

/** @type {(name: string) => boolean} */
const hasDoubtfulPunycode = name => (hasStandardUrl() ? DOUBTFUL_PUNYCODE : PUNYCODE).test(name)

/**
 * Throws for a lone surrogate.
 * @type {(name: string) => string | undefined}
 */
function toAscii(name) {
  // No label may start with a digit beside right-to-left text, as in `1.مصر`. Node checks that only from version 26.
  if (RIGHT_TO_LEFT.test(name) && /(?:^|\.)\d/.test(name)) return undefined
  // Before Unicode 15.1, and so up to Node 22, the capital `ẞ` became `ss`. That is another host than `ß` gives.
  const escaped = encodeURIComponent(name.replace(/ẞ/g, 'ß'))
  // With one more label, `URL` does not take `１．２` for an address.
  const ascii = askRuntime(`${escaped}.a`)?.slice(0, -'.a'.length)
  return ascii && hasDoubtfulPunycode(ascii) ? undefined : ascii
}

/**
 * Gives the name in lower-case ASCII, even if it is a number: `Bücher.de` becomes `xn--bcher-kva.de`.
 * @type {(written: string) => Host | Code}
 */
function parseName(written) {
  try {
    const decoded = decodeURIComponent(written)
    const isInternational = NOT_ASCII.test(decoded)
    if (isInternational && decoded.replace(UNCOUNTED, '').length > MAX_INTERNATIONAL_LENGTH) return 'HOST_TOO_LONG'
    const name = isInternational ? toAscii(decoded) : decoded
    return !name || FORBIDDEN.test(name) ? 'INVALID_HOST' : { hostname: name.toLowerCase(), kind: 'domain' }
  } catch {
    // It has a stray `%`, or is not valid Unicode.
    return 'INVALID_HOST'
  }
}

/** @type {(written: string) => Host | Code} */
function parseHost(written) {
  if (written.startsWith('[')) {
    // Chromium takes more than the Standard does: a soft hyphen, or the leading zero in `[::01.2.3.4]`.
    const lastPart = written.slice(written.lastIndexOf(':') + 1, -1)
    const isPlain = !/[^\da-f:.[\]]/i.test(written) && (!lastPart.includes('.') || DOTTED_DECIMAL.test(lastPart))
    const hostname = isPlain && askRuntime(written)
    return hostname ? { hostname, kind: 'ipv6' } : 'INVALID_IPV6'
  }
  const name = parseName(written)
  if (typeof name === 'string' || !ENDS_IN_NUMBER.test(name.hostname)) return name
  const hostname = DOTTED_DECIMAL.test(name.hostname) ? name.hostname : askRuntime(name.hostname)
  return hostname ? { hostname, kind: 'ipv4' } : 'INVALID_IPV4'
}

module.exports = { NOT_ASCII, hasDoubtfulPunycode, parseHost, parseName }
