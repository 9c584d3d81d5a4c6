'use strict'

const { AT_LABEL_START, hostPattern, tldPattern } = require('./host')

/** @import { Options } from '../../entries/url-regex-safe' */

const SLASHES = String.raw`(?:(?<![a-z])[a-z]+:)?\/\/`
const WWW = String.raw`${AT_LABEL_START}www\.`

/**
 * A cheap test that changes no match but rejects most positions: those inside a word, and ASCII words with no dot or
 * colon after them. It lists `A-F` so that `FE80::1` still matches when a caller leaves out the `i` flag.
 */
const MAY_START = String.raw`(?!(?<=[a-z])[a-z])(?=[/[]|[a-zA-F\d_-]{0,63}[.:\u00a1-\uffff]|localhost|[a-z]{64})`

/**
 * The characters that end a path, besides white space.
 * @type {(options: Options) => string}
 */
function stops({ parens, apostrophes }) {
  let characters = '"'
  if (!parens) characters += ')'
  if (!apostrophes) characters += "'"
  return characters
}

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
  const noSpaceToEnd = String.raw`(?=\S*$${ending})`
  // A path cannot hold a stop such as `"`, so the `@` must come after the last stop, if the input has one.
  const throughLastStop = String.raw`\S*[${stops(options)}](?=${plain}*$)`
  const withoutStops = `(?=${plain}*$)${plain}`
  const unbroken = `${noSpaceToEnd}(?:${throughLastStop}|${withoutStops})${plain}*@`
  // A label may hold a Unicode space such as U+3000. Then only the last `@` before that space can precede the host.
  return String.raw`(?:${unbroken}|\S+@(?=[^\s@]*\s))`
}

/**
 * What comes before a host that has no credentials: `//` with or without a scheme, or `www.`. Without `strict` it may
 * also be empty, and the lazy `??` tries that before `www.`.
 * @type {(options: Options) => string}
 */
function plainPrefix({ strict }) {
  const www = strict ? String.raw`(?:www\.)` : String.raw`(?:www\.)??`
  return `(?:${SLASHES}|${AT_LABEL_START}${www})`
}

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

/**
 * What comes after the host: a port and a path, both optional.
 * @type {(options: Options) => string}
 */
const suffix = options => String.raw`(?::\d{2,5})?${pathPattern(options)}`

/** @type {(options: Options, isAnchored: boolean) => string} */
function urlPattern(options, isAnchored) {
  const plain = options.strict ? plainPrefix(options) : MAY_START + plainPrefix(options)
  const prefix = options.auth ? `(?:${credentialsPrefix(options, isAnchored)}|${plain})` : plain
  const pattern = prefix + hostPattern(options, tldPattern(options)) + suffix(options)
  return isAnchored ? `^${pattern}$` : pattern
}

module.exports = { SLASHES, WWW, credentialsPrefix, plainPrefix, suffix, urlPattern }
