'use strict'

const { AT_LABEL_START, hostPattern, tldPattern } = require('./host')

/** @import { Options } from '../../entries/url-regex-safe' */

const SLASHES = String.raw`(?:(?<![a-z])[a-z]+:)?\/\/`
const WWW = String.raw`${AT_LABEL_START}www\.`

/**
 * A cheap test that changes no match but rejects most positions: those inside a word, and ASCII words with no dot or
 * colon after them. Upper case is for `FE80::1` without the `i` flag.
 */
const MAY_START = String.raw`(?!(?<=[a-z])[a-z])(?=[/[]|[a-zA-F\d_-]{0,63}[.:\u00a1-\uffff]|localhost|[a-z]{64})`

/**
 * The characters that end a path, besides white space.
 * @type {(options: Options) => string}
 */
const stops = ({ parens, apostrophes }) => `"${parens ? '' : ')'}${apostrophes ? '' : "'"}`

/** @type {(options: Options) => string} */
function pathPattern(options) {
  const inside = String.raw`[/?#][^\s${stops(options)}]*`
  return options.trailingPeriod ? `(?:${inside})?` : String.raw`(?:${inside}[^\s${stops(options)}.?!]|\/)?`
}

/**
 * Credentials: anything up to an `@`. When anchored, it first checks that a path after the `@` could reach the end of
 * the input. Otherwise `a@a.io/a@a.io/…"` would be read to its end once for every `@`.
 * @type {(options: Options, isAnchored: boolean) => string}
 */
function credentialsPattern(options, isAnchored) {
  if (!isAnchored) return String.raw`\S+@`
  const plain = String.raw`[^\s${stops(options)}]`
  const ending = options.trailingPeriod ? '' : '(?<![.?!])'
  const unbroken = String.raw`(?=\S*$${ending})(?:\S*[${stops(options)}](?=${plain}*$)|(?=${plain}*$)${plain})${plain}*@`
  // A label may hold a Unicode space such as U+3000. Then only the last `@` before that space can precede the host.
  return String.raw`(?:${unbroken}|\S+@(?=[^\s@]*\s))`
}

/** @type {(options: Options) => string} What comes before a host that has no credentials. */
const plainPrefix = ({ strict }) => `(?:${SLASHES}|${AT_LABEL_START}(?:www\\.)${strict ? '' : '??'})`

/**
 * Credentials run to the last `@` of a word, so they are tried only from the first place in it where they could start.
 * Trying every place would be quadratic.
 * @type {(options: Options, isAnchored: boolean) => string}
 */
function credentialsPrefix(options, isAnchored) {
  const start = options.strict
    ? String.raw`(?=${SLASHES}|${WWW})(?<!(?:\/\/|${WWW})\S*?)(?:${SLASHES}|www\.)`
    : String.raw`(?<!\S)`
  return start + credentialsPattern(options, isAnchored)
}

/** @type {(options: Options) => string} What comes after the host. */
const suffix = options => String.raw`(?::\d{2,5})?${pathPattern(options)}`

/** @type {(options: Options, isAnchored: boolean) => string} */
function urlPattern(options, isAnchored) {
  const plain = (options.strict ? '' : MAY_START) + plainPrefix(options)
  const prefix = options.auth ? `(?:${credentialsPrefix(options, isAnchored)}|${plain})` : plain
  const pattern = prefix + hostPattern(options, tldPattern(options)) + suffix(options)
  return isAnchored ? `^${pattern}$` : pattern
}

module.exports = { SLASHES, WWW, credentialsPrefix, plainPrefix, suffix, urlPattern }
