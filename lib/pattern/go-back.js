'use strict'

const { isAsciiLetter, isInDomain, isSpace } = require('./characters')

/**
 * Gives the start of the stretch of text that ends at `index`, but not before `limit`.
 * @typedef {(text: string, index: number, limit: number) => number} GoBack
 */

/** @type {GoBack} Over the characters that a domain may hold. */
function runStart(text, index, limit) {
  while (index > limit && isInDomain(text.charCodeAt(index - 1))) index--
  return index
}

/** @type {GoBack} Over ASCII letters. */
function schemeStart(text, index, limit) {
  while (index > limit && isAsciiLetter(text.charCodeAt(index - 1))) index--
  return index
}

/** @type {GoBack} Over anything but white space. */
function wordStart(text, index, limit) {
  while (index > limit && !isSpace(text.charCodeAt(index - 1))) index--
  return index
}

module.exports = { runStart, schemeStart, wordStart }
