'use strict'

// Tests of one UTF-16 code unit, as the pattern sees it with the `i` flag. Each is false for NaN, which `charCodeAt`
// gives outside the text.

const AT_SIGN = 0x40
const COLON = 0x3a
const DOT = 0x2e
const HYPHEN = 0x2d
const OPEN_BRACKET = 0x5b
const SLASH = 0x2f
const UNDERSCORE = 0x5f

/** @typedef {(code: number) => boolean} CodeTest */

/** @type {CodeTest} */
const isAsciiLetter = code => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a

/** @type {CodeTest} */
const isAlphanumeric = code => isAsciiLetter(code) || (code >= 0x30 && code <= 0x39)

/** @type {CodeTest} Whether a label may start or end with it. */
const isLabelEdge = code => isAlphanumeric(code) || code >= 0xa1

/** @type {CodeTest} Whether it may stand only between a domain's other characters. */
const isJoiner = code => code === DOT || code === HYPHEN || code === UNDERSCORE

/** @type {CodeTest} Whether a domain may hold it. */
const isInDomain = code => isLabelEdge(code) || isJoiner(code)

/** @type {CodeTest} */
const isSpace = code =>
  code < 0xa0 ? code === 0x20 || (code >= 9 && code <= 13) : /\s/.test(String.fromCharCode(code))

module.exports = {
  AT_SIGN,
  COLON,
  DOT,
  HYPHEN,
  OPEN_BRACKET,
  SLASH,
  UNDERSCORE,
  isAlphanumeric,
  isAsciiLetter,
  isInDomain,
  isJoiner,
  isLabelEdge,
  isSpace
}
