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

/**
 * Setting the bit 0x20 turns an ASCII capital into its small letter.
 * @type {CodeTest}
 */
const isAsciiLetter = code => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a

/** @type {CodeTest} */
const isAlphanumeric = code => isAsciiLetter(code) || (code >= 0x30 && code <= 0x39)

/**
 * Whether a label may start or end with this character.
 * @type {CodeTest}
 */
const isLabelEdge = code => isAlphanumeric(code) || code >= 0xa1

/**
 * Whether this is `.`, `-` or `_`, which a domain may hold only between other characters.
 * @type {CodeTest}
 */
const isJoiner = code => code === DOT || code === HYPHEN || code === UNDERSCORE

/**
 * Whether a domain may hold this character.
 * @type {CodeTest}
 */
const isInDomain = code => isLabelEdge(code) || isJoiner(code)

/**
 * Whether `\s` matches this character. Below U+00A0 only the space and the controls from tab to carriage return do.
 * @type {CodeTest}
 */
function isSpace(code) {
  if (code < 0xa0) return code === 0x20 || (code >= 9 && code <= 13)
  return /\s/.test(String.fromCharCode(code))
}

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
