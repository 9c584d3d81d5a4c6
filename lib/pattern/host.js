'use strict'

// Patterns for hosts. To keep matching linear, every repetition is either bounded by DNS's limits or can start
// only a bounded number of times in a run of text.

const UNICODE_TLDS = require('../../npm/unicode-tlds')
const { readTlds } = require('../portable/tlds')
const { HEX, IPV4, IPV6, ZONE } = require('./addresses')
const { anyOf } = require('./any-of')

/** @import { Options } from '../../entries/url-regex-safe' */

const MAX_LABEL_LENGTH = 63
const MAX_NAME_LENGTH = 253
/** The most labels that a domain can have before its TLD. */
const MAX_LABELS = 126
/** The most characters from the start of a domain to its TLD. */
const MAX_SPAN = MAX_LABELS * (MAX_LABEL_LENGTH + 1)
/** The most characters that a `DomainReader` reads at once in search of a TLD. */
const MAX_READ_AHEAD = 4 * MAX_SPAN

/**
 * The characters that url-regex-safe allows in a label: nearly everything outside ASCII, punctuation included.
 */
const ANY = String.raw`a-z\d\u00a1-\uffff`
/**
 * Digits, Latin, Greek and Cyrillic. These continue a label that they touch, so `a.coñac` does not match as `a.co`.
 * Chinese text does not, so `example.com获取` matches as `example.com`.
 */
const LETTER = String.raw`a-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1fff`
/** Letters of other scripts. A match does not end between two of them, so `例子.中国人` is not `例子.中国`. */
const OTHER_LETTER = String.raw`\u0531-\u0586\u05d0-\u05ea\u0620-\u06d3\u0900-\u0963\u0980-\u1dff\u3040-\ud7a3`

const INSIDE_OTHER = `(?<=[${OTHER_LETTER}])[${OTHER_LETTER}]`
/** A letter, digit or colon that continues a word, directly or after `-` or `_`: the `b` of `ab` or of `a-b`. */
const INSIDE_WORD = `[${LETTER}:](?<=[${LETTER}][_-]{0,61}[^])`
const INSIDE_SURROGATE_PAIR = String.raw`(?<=[\ud800-\udbff])[\udc00-\udfff]`
/** Fails inside a word, as at the `1` of `v1.2.3.4`, and inside a surrogate pair. */
const AT_LABEL_START = `(?!${INSIDE_WORD}|${INSIDE_OTHER}|${INSIDE_SURROGATE_PAIR})`
/** Fails where the label continues, as after the `jp` of `photo.jpeg` or the `com` of `example.com-based`. */
const AT_LABEL_END = `(?!(?<=[${LETTER}${OTHER_LETTER}:])[_-]{0,61}[${LETTER}]|${INSIDE_OTHER})`
/** Fails if the name ahead is over DNS's limit. Only letters that would continue a label count towards it. */
const SHORT_ENOUGH = `(?![${LETTER}._-]{${MAX_NAME_LENGTH}}[._-]{0,61}[${LETTER}])`
/** Reads a name, or a bounded part of it. SHORT_ENOUGH fails everywhere in the match but in its last 253 characters. */
const LONG_NAME = `(?:[._-]{0,61}[${LETTER}]){1,${4 * MAX_NAME_LENGTH}}`

/** A first label and its dot. The last character is checked after the dot, which makes backtracking cheap. */
const FIRST_LABEL = String.raw`[${ANY}][${ANY}_-]{0,${MAX_LABEL_LENGTH - 1}}\.(?<![_-]\.)`
/**
 * Any later label and its dot. It reads the label with `*`, and then refuses one that is too long by looking behind
 * with `[^.]` written out 64 times. V8 runs that twice as fast as a repetition that counts to 63.
 *
 * The `*` has no bound, but matching stays linear: only the domains that start in the 126 labels before an overlong
 * label can reach it.
 */
const LATER_LABEL = String.raw`[${ANY}][${ANY}-]*\.(?<!-\.|${'[^.]'.repeat(MAX_LABEL_LENGTH + 1)}\.)`

/**
 * Holds where a domain is worth trying. If no domain matches from the `a` of `a.b.c`, none matches from `b`, so a
 * domain is not tried right after a label and a dot. There are two exceptions:
 *
 * - After `www.`, or after what may be the end of another match, such as `localhost.`.
 * - At a label with an underscore, such as the `b_c` of `a.b_c.com`, since only a first label may have one.
 *
 * @type {(www: string) => string}
 */
function atDomainStart(www) {
  const afterPrefix = String.raw`(?<=(?:${www}|localhost|\d\.\d{1,3}|:${HEX}{1,5}|%${ZONE}{1,63})\.)`
  const notAfterLabel = String.raw`(?<![${ANY}]\.)`
  const hasUnderscore = `(?=[${ANY}-]{1,61}_)`
  return `(?=[${ANY}])(?:${notAfterLabel}|${afterPrefix}|${hasUnderscore})`
}

const AT_DOMAIN_START = atDomainStart(`${SHORT_ENOUGH}www`)
// The labels before a TLD. The engine never backtracks into a lookahead, so the one around AT_DOMAIN_START keeps it
// from reading the domain again for each alternative of AT_DOMAIN_START that holds.
const LABELS = `(?=${AT_DOMAIN_START})${SHORT_ENOUGH}${FIRST_LABEL}(?:${LATER_LABEL}){0,${MAX_LABELS - 1}}`

/**
 * Matches a part of a name in which no domain may start, such as all but the first label of `a.b.c`.
 *
 * It stops after every `www.`, even in a name that is too long, since measuring the name from each would be slow.
 *
 * Under `strict` it also stops at white space that a label may hold, such as U+3000. Inside such a part, a search looks
 * only a short way ahead for clues, so it could miss a URL with long credentials in the next word.
 * @type {(options: Options) => string}
 */
function noStartPattern({ strict }) {
  const domainStart = AT_LABEL_START + atDomainStart('www')
  const stop = strict ? String.raw`\s|${domainStart}` : domainStart
  return `(?:(?!${stop})[${ANY}._-]){1,${4 * MAX_NAME_LENGTH}}`
}

/** @type {string | undefined} */
let ianaTlds

/**
 * A TLD, up to the end of its label.
 * @type {(options: Options) => string}
 */
function tldPattern({ strict, tlds }) {
  if (strict) return String.raw`(?:xn--[a-z\d-]{0,58}[a-z\d]|[a-z\u00a1-\uffff]{2,63})${AT_LABEL_END}`
  if (tlds) return anyOf(tlds) + AT_LABEL_END
  ianaTlds ??= anyOf([...readTlds(), ...UNICODE_TLDS.split(' ')])
  return ianaTlds + AT_LABEL_END
}

/**
 * Any host that is not a domain: `localhost` or an IP address. If the options allow none, it matches nowhere.
 * @type {(options: Options) => string}
 */
function addressPattern({ localhost, ipv4, ipv6 }) {
  const bare = [localhost && 'localhost', ipv4 && IPV4, ipv6 && IPV6].filter(Boolean)
  if (bare.length === 0) return '(?!)'
  const orInBrackets = ipv6 ? String.raw`|\[${IPV6}\]` : ''
  return `(?:(?:${bare.join('|')})${AT_LABEL_END}${orInBrackets})`
}

/** @type {(options: Options, tld: string) => string} */
const hostPattern = (options, tld) =>
  `(?:${addressPattern(options)}|${LABELS}${tld}${options.trailingPeriod ? '\\.?' : ''})`

/**
 * Reads on through a domain's characters, and stops at a dot with a TLD after it.
 * @type {(tld: string) => string}
 */
const upToTldPattern = tld => String.raw`(?:[${ANY}_-]|\.(?!${tld})){1,${MAX_READ_AHEAD}}`

module.exports = {
  ANY,
  AT_LABEL_END,
  AT_LABEL_START,
  FIRST_LABEL,
  LATER_LABEL,
  LONG_NAME,
  MAX_LABELS,
  MAX_LABEL_LENGTH,
  MAX_NAME_LENGTH,
  MAX_READ_AHEAD,
  MAX_SPAN,
  addressPattern,
  hostPattern,
  noStartPattern,
  tldPattern,
  upToTldPattern
}
