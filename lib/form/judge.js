'use strict'

// The verdict on typed text. The checks come in the order of their codes, as in the core's `policy/mod.rs`.

const { faultOfName } = require('../portable/name-rule')
const { MAX_LENGTH } = require('../text')
const { hasDoubtfulPunycode, parseHost } = require('./host')
const { scopeOf } = require('./scope')
const { serializeTail } = require('./tail')
const { SPACE, schemeOf, splitAuthority, startsWithHost, trim } = require('./typed')

/** @import { Accepted, Code } from '../../index' */
/** @import { Rules } from './options' */

const DEFAULT_PORTS = { http: 80, https: 443 }
/** Whoever types `www.google` has left the ending out, although `google` is a TLD too. */
const WWW_AND_ONE_WORD = /^www\.[^.]*$/

/** @type {(text: string, rules: Rules) => Accepted | Code} */
function judge(text, rules) {
  if (text.length > MAX_LENGTH) return 'TOO_LONG'
  const trimmed = trim(text)
  if (trimmed === '') return 'EMPTY'
  const cleaned = trimmed.replace(/[\t\n\r]+/g, '')

  const ownScheme = schemeOf(cleaned)
  if (!ownScheme && !startsWithHost(cleaned)) return 'MISSING_SCHEME'
  const scheme = rules.schemes.find(allowed => allowed === (ownScheme ?? rules.defaultScheme))
  if (!scheme) return 'UNSUPPORTED_SCHEME'

  const written = splitAuthority(ownScheme ? cleaned.slice(ownScheme.length + 1) : cleaned)
  if (written.host === '') return 'MISSING_HOST'
  const host = parseHost(written.host)
  if (typeof host === 'string') return host
  const { hostname, kind } = host
  // Only dotted decimal is an address. Typed, `555123456` is a telephone number.
  if (kind === 'ipv4' && hostname !== written.host) return 'INVALID_IPV4'
  const port = Number(written.port || DEFAULT_PORTS[scheme])
  if (/\D/.test(written.port) || port > 65535) return 'INVALID_PORT'

  if (written.userinfo && written.userinfo !== ':') {
    const isEmailAddress = cleaned === `${written.userinfo}@${written.host}` && !/[:@]/.test(written.userinfo)
    return isEmailAddress ? 'EMAIL_ADDRESS' : 'CREDENTIALS'
  }
  const fault = kind === 'domain' && faultOfName(hostname)
  if (fault) return fault
  if (WWW_AND_ONE_WORD.test(hostname)) return 'UNKNOWN_TLD'
  if (hasDoubtfulPunycode(hostname)) return 'INVALID_PUNYCODE'
  if (SPACE.test(trimmed)) return 'WHITE_SPACE'
  const rest = serializeTail(written.tail)
  if (typeof rest === 'string') return rest

  if (!rules.allowsHost(hostname)) return 'HOST_NOT_ALLOWED'
  const scope = scopeOf(host)
  const isPublic = scope ? scope === 'public' : hostname !== 'localhost' && !hostname.endsWith('.arpa')
  if (rules.network === 'public' && !isPublic) return 'NOT_PUBLIC'

  const href = `${scheme}://${hostname}${port === DEFAULT_PORTS[scheme] ? '' : `:${port}`}${rest.tail}`
  return { ok: true, href, hostname, port, kind, ...(scope && { scope }) }
}

module.exports = { judge }
