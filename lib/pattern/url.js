'use strict'

const { ANY, AT_LABEL_START, hostClue, hostPattern } = require('./host')

/** @import { Options } from '../../entries/url-regex-safe' */

const SLASHES = String.raw`(?:(?<![a-z])[a-z]+:)?\/\/`
const WWW = String.raw`${AT_LABEL_START}www\.`

/** A cheap test that rejects most positions: those inside a word, and words with no dot or colon after them. */
const MAY_START = String.raw`(?!(?<=[a-z])[a-z])(?=[/[]|[${ANY}_-]{0,63}[.:]|localhost|[a-z]{64})`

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

/** @type {(options: Options, isAnchored: boolean) => string} All that comes before the host. */
function prefixPattern(options, isAnchored) {
  const plain = `${MAY_START}(?:${SLASHES}|${options.strict ? '' : `${AT_LABEL_START}|`}${WWW})`
  if (!options.auth) return plain
  // Credentials run to the last `@` of a word, so they are tried only from the first place in it where they could
  // start. Trying every place would be quadratic.
  const start = options.strict
    ? String.raw`(?=${SLASHES}|${WWW})(?<!(?:\/\/|${WWW})\S*?)(?:${SLASHES}|www\.)`
    : String.raw`(?<!\S)`
  return `(?:${start}${credentialsPattern(options, isAnchored)}|${plain})`
}

/** @type {(options: Options, isAnchored: boolean) => string} */
function urlPattern(options, isAnchored) {
  const pattern = String.raw`${prefixPattern(options, isAnchored)}${hostPattern(options)}(?::\d{2,5})?${pathPattern(options)}`
  return isAnchored ? `^${pattern}$` : pattern
}

/**
 * A clue for SkippingRegExp: a pattern that occurs in every match.
 * @type {(options: Options) => string}
 */
const cluePattern = options => (options.strict ? String.raw`\/\/|www\.` : hostClue(options))

module.exports = { cluePattern, urlPattern }
