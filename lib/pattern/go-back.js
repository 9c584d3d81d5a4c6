'use strict'

const { isAsciiLetter, isInDomain, isSpace } = require('./characters')

/**
 * Goes back from `index` over characters of one kind, no further than `limit`, and gives the position that it reaches.
 * @typedef {(text: string, index: number, limit: number) => number} GoBack
 */

/**
 * Goes back over the characters that a domain may hold.
 * @type {GoBack}
 */
function runStart(text, index, limit) {
  while (index > limit && isInDomain(text.charCodeAt(index - 1))) index--
  return index
}

/**
 * Goes back over ASCII letters.
 * @type {GoBack}
 */
function schemeStart(text, index, limit) {
  while (index > limit && isAsciiLetter(text.charCodeAt(index - 1))) index--
  return index
}

/**
 * Goes back over anything but white space.
 * @type {GoBack}
 */
function wordStart(text, index, limit) {
  while (index > limit && !isSpace(text.charCodeAt(index - 1))) index--
  return index
}

module.exports = { runStart, schemeStart, wordStart }
