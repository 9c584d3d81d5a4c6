'use strict'

// Patterns for hosts. Every repeat is bounded by DNS's limits, or can start only once in a run of text.

const ASCII_TLDS = require('../../npm/tlds')
const UNICODE_TLDS = require('../../npm/unicode-tlds')
const { IPV4, IPV6 } = require('./addresses')

/** What url-regex-safe takes into a label: nearly all that is not ASCII, punctuation too. */
const ANY = String.raw`a-z\d\u00a1-\uffff`
/** Latin, Greek and Cyrillic, whose letters go on with a label that they touch. Chinese text, say, does not. */
const LETTER = String.raw`a-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u1e00-\u1fff`
const OTHER_LETTER = String.raw`\u0531-\u0586\u05d0-\u05ea\u0620-\u06d3\u0900-\u0963\u0980-\u1dff\u3040-\ud7a3`

const AT_LABEL_START = `(?<![${LETTER}][_-]{0,61})`
const AT_LABEL_END = `(?![_-]{0,61}[${LETTER}]|(?<=[${OTHER_LETTER}])[${OTHER_LETTER}])`
const SHORT_ENOUGH = `(?![${LETTER}._-]{253}[._-]{0,61}[${LETTER}])`

/** @type {(joiners: string) => string} */
const label = joiners => `[${ANY}](?:[${ANY}${joiners}]{0,61}[${ANY}])?`

// Where a domain failed to match from one label, it would fail from the next, so it is not tried there. The exceptions
// are a label after a prefix or another match, and a label with an underscore, which only a first label may have.
const AFTER_PREFIX = String.raw`(?<=(?:www|localhost|\d\.\d{1,3}|:[\da-f]{1,5}|%[\da-z]{1,63})\.)`
const AT_DOMAIN_START =
  String.raw`(?:(?<![${ANY}]\.)|${AFTER_PREFIX}|(?=[${ANY}-]{1,61}_))` + `(?:(?<![${ANY}])|(?=[a-z\\d]))`

/** @type {(words: readonly string[]) => string} Branches on the first letter, which spares trying each word. */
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

/** @type {(options: import('../../url-regex-safe').Options) => string} */
function hostPattern({ strict, tlds, localhost, ipv4, ipv6, trailingPeriod }) {
  const tld = strict
    ? String.raw`xn--[a-z\d-]{0,58}[a-z\d]|[a-z\u00a1-\uffff]{2,63}`
    : anyOf(tlds || `${ASCII_TLDS} ${UNICODE_TLDS}`.split(' '))
  const domain = String.raw`${AT_DOMAIN_START}${SHORT_ENOUGH}${label('_-')}(?:\.${label('-')}){0,125}\.(?:${tld})`
  const hosts = [localhost && 'localhost', ipv4 && IPV4, ipv6 && IPV6].filter(Boolean).map(host => host + AT_LABEL_END)
  if (ipv6) hosts.push(String.raw`\[${IPV6}\]`)
  return `(?:${[...hosts, `${domain}${AT_LABEL_END}${trailingPeriod ? '\\.?' : ''}`].join('|')})`
}

module.exports = { ANY, AT_LABEL_START, SHORT_ENOUGH, hostPattern }
