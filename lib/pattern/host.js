'use strict'

// Patterns for hosts. To keep matching linear, every repetition is either bounded by DNS's limits or can start
// only a bounded number of times in a run of text.

const ASCII_TLDS = require('../../npm/tlds')
const UNICODE_TLDS = require('../../npm/unicode-tlds')
const { HEX, IPV4, IPV6, ZONE } = require('./addresses')
const { anyOf } = require('./any-of')

/** @import { Options } from '../../entries/url-regex-safe' */

const MAX_LABEL_LENGTH = 63
const MAX_NAME_LENGTH = 253
/** Not counting the TLD. */
const MAX_LABELS = 126
/** The most characters from the start of a domain to its TLD. */
const MAX_SPAN = MAX_LABELS * (MAX_LABEL_LENGTH + 1)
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
/** Fails inside a word, as at the `1` of `v1.2.3.4`, and inside a surrogate pair. */
const AT_LABEL_START = String.raw`(?![${LETTER}:](?<=[${LETTER}][_-]{0,61}[^])|${INSIDE_OTHER}|(?<=[\ud800-\udbff])[\udc00-\udfff])`
/** Fails where the label continues, as after the `jp` of `photo.jpeg` or the `com` of `example.com-based`. */
const AT_LABEL_END = `(?!(?<=[${LETTER}${OTHER_LETTER}:])[_-]{0,61}[${LETTER}]|${INSIDE_OTHER})`
/** Fails if the name ahead is over DNS's limit. Only letters that would continue a label count towards it. */
const SHORT_ENOUGH = `(?![${LETTER}._-]{${MAX_NAME_LENGTH}}[._-]{0,61}[${LETTER}])`
/** Part of a name, in which SHORT_ENOUGH fails everywhere but in the last 253 characters. */
const LONG_NAME = `(?:[._-]{0,61}[${LETTER}]){1,${4 * MAX_NAME_LENGTH}}`

/** A first label and its dot. The last character is checked after the dot, which makes backtracking cheap. */
const FIRST_LABEL = String.raw`[${ANY}][${ANY}_-]{0,${MAX_LABEL_LENGTH - 1}}\.(?<![_-]\.)`
/**
 * Any later label and its dot. V8 reads `*` and 64 classes written out twice as fast as it counts to 63. Only the
 * domains that start in the 126 labels before can reach a label that is too long, so this stays linear.
 */
const LATER_LABEL = String.raw`[${ANY}][${ANY}-]*\.(?<!-\.|${'[^.]'.repeat(MAX_LABEL_LENGTH + 1)}\.)`

// If no domain matches from the `a` of `a.b.c`, none matches from `b`, so a domain is not tried right after a label
// and a dot. There are two exceptions: after `www.` or the end of another match, such as `localhost.`; and at a
// label with an underscore, as in `a.b_c.com`, since only a first label may have one.
/** @type {(www: string) => string} */
function atDomainStart(www) {
  const afterPrefix = String.raw`(?<=(?:${www}|localhost|\d\.\d{1,3}|:${HEX}{1,5}|%${ZONE}{1,63})\.)`
  return String.raw`(?=[${ANY}])(?:(?<![${ANY}]\.)|${afterPrefix}|(?=[${ANY}-]{1,61}_))`
}

const AT_DOMAIN_START = atDomainStart(`${SHORT_ENOUGH}www`)
// The lookahead keeps the engine from reading the domain again for each of the alternatives that holds.
const LABELS = `(?=${AT_DOMAIN_START})${SHORT_ENOUGH}${FIRST_LABEL}(?:${LATER_LABEL}){0,${MAX_LABELS - 1}}`

/**
 * Part of a name in which no domain may start, such as all but the first label of `a.b.c`. It stops after every `www.`,
 * since measuring the name from each would be slow. Under `strict` it stops at white space too, such as U+3000: a search
 * looks only a short way ahead in such a part, and the credentials of the next word may be long.
 * @type {(options: Options) => string}
 */
const noStartPattern = ({ strict }) =>
  `(?:(?!${strict ? '\\s|' : ''}${AT_LABEL_START}${atDomainStart('www')})[${ANY}._-]){1,${4 * MAX_NAME_LENGTH}}`

/** @type {string | undefined} */
let ianaTlds

/** @type {(options: Options) => string} A TLD, up to the end of its label. */
function tldPattern({ strict, tlds }) {
  if (strict) return String.raw`(?:xn--[a-z\d-]{0,58}[a-z\d]|[a-z\u00a1-\uffff]{2,63})${AT_LABEL_END}`
  return (tlds ? anyOf(tlds) : (ianaTlds ??= anyOf(`${ASCII_TLDS} ${UNICODE_TLDS}`.split(' ')))) + AT_LABEL_END
}

/** @type {(options: Options) => string} Any host that is not a domain: `localhost` or an IP address. */
function addressPattern({ localhost, ipv4, ipv6 }) {
  const bare = [localhost && 'localhost', ipv4 && IPV4, ipv6 && IPV6].filter(Boolean)
  return bare.length === 0 ? '(?!)' : `(?:(?:${bare.join('|')})${AT_LABEL_END}${ipv6 ? String.raw`|\[${IPV6}\]` : ''})`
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
