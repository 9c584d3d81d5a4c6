'use strict'

// Patterns for hosts. To keep matching linear, every repetition is either bounded by DNS's limits or can start only
// once in a run of text.

const ASCII_TLDS = require('../../npm/tlds')
const UNICODE_TLDS = require('../../npm/unicode-tlds')
const { IPV4, IPV6 } = require('./addresses')

/** @import { Options } from '../../entries/url-regex-safe' */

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
const AT_LABEL_START = String.raw`(?!(?<=[${LETTER}][_-]{0,61})[${LETTER}:]|${INSIDE_OTHER}|(?<=[\ud800-\udbff])[\udc00-\udfff])`
/** Fails where the label continues, as after the `jp` of `photo.jpeg` or the `com` of `example.com-based`. */
const AT_LABEL_END = `(?!(?<=[${LETTER}${OTHER_LETTER}:])[_-]{0,61}[${LETTER}]|${INSIDE_OTHER})`
/** Fails if the name ahead is over DNS's limit of 253 characters. */
const SHORT_ENOUGH = `(?![${LETTER}._-]{253}[._-]{0,61}[${LETTER}])`

/**
 * A label of up to 63 characters, with `joiners` allowed only inside it.
 * @type {(joiners: string) => string}
 */
const label = joiners => `[${ANY}](?:[${ANY}${joiners}]{0,61}[${ANY}])?`

// If no domain matches from the `a` of `a.b.c`, none matches from `b`, so a domain is not tried right after a label
// and a dot. There are two exceptions: after `www.` or the end of another match, such as `localhost.`; and at a
// label with an underscore, as in `a.b_c.com`, since only a first label may have one.
const AFTER_PREFIX = String.raw`(?<=(?:${SHORT_ENOUGH}www|localhost|\d\.\d{1,3}|:[\da-f]{1,5}|%[\da-z]{1,63})\.)`
const AT_DOMAIN_START = String.raw`(?=[${ANY}])(?:(?<![${ANY}]\.)|${AFTER_PREFIX}|(?=[${ANY}-]{1,61}_))`

/**
 * An alternation grouped by first letter, so that the engine need not try every word: `c(?:om|o)|o(?:rg)`.
 * @type {(words: readonly string[]) => string}
 */
function anyOf(words) {
  /** @type {(text: string) => string} */
  const escape = text => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')
  /** @type {Map<string, string[]>} */
  const endings = new Map()
  for (const word of [...words].sort((a, b) => b.length - a.length)) {
    const initial = word.slice(0, 1).toLowerCase()
    if (!endings.get(initial)?.push(word.slice(1))) endings.set(initial, [word.slice(1)])
  }
  return [...endings].map(([initial, rests]) => `${escape(initial)}(?:${rests.map(escape).join('|')})`).join('|')
}

/** @type {(options: Options) => string} */
function tldPattern({ strict, tlds }) {
  if (strict) return String.raw`(?:xn--[a-z\d-]{0,58}[a-z\d]|[a-z\u00a1-\uffff]{2,63})`
  return `(?:${anyOf(tlds || `${ASCII_TLDS} ${UNICODE_TLDS}`.split(' '))})`
}

/** @type {(options: Options) => string} */
function hostPattern(options) {
  const { localhost, ipv4, ipv6, trailingPeriod } = options
  const hosts = [localhost && 'localhost', ipv4 && IPV4, ipv6 && IPV6].filter(Boolean).map(host => host + AT_LABEL_END)
  if (ipv6) hosts.push(String.raw`\[${IPV6}\]`)
  const labels = String.raw`${AT_DOMAIN_START}${SHORT_ENOUGH}${label('_-')}(?:\.${label('-')}){0,125}`
  hosts.push(String.raw`${labels}\.${tldPattern(options)}${AT_LABEL_END}${trailingPeriod ? '\\.?' : ''}`)
  return `(?:${hosts.join('|')})`
}

/**
 * A clue for SkippingRegExp: a pattern that is quick to search for and occurs in every host, such as `.com`.
 * @type {(options: Options) => string}
 */
function hostClue(options) {
  const clues = [String.raw`\.${tldPattern(options)}(?![a-z\d])`]
  if (options.localhost) clues.push('localhost')
  if (options.ipv4) clues.push(String.raw`\.\d{1,3}\.\d{1,3}\.\d`)
  if (options.ipv6) clues.push(String.raw`::|:[\da-f]{1,4}:[\da-f]{1,4}:`)
  return clues.join('|')
}

module.exports = { ANY, AT_LABEL_START, hostClue, hostPattern }
