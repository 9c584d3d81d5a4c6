'use strict'

/** In UTF-16 units. `MAX_UNITS` of `src/url/input.rs` is the same limit for bytes. */
const MAX_LENGTH = 2 * 1024 * 1024

/**
 * Converts as `new URL` does.
 * @param {unknown} input
 * @returns {string | undefined} `undefined` if the conversion throws.
 */
function toText(input) {
  if (typeof input === 'string') return input
  try {
    return `${input}`
  } catch {
    return undefined
  }
}

/**
 * @param {unknown} input
 * @returns {string | undefined} `undefined` if the input is refused unread.
 */
function readable(input) {
  const text = toText(input)
  return text !== undefined && text.length <= MAX_LENGTH ? text : undefined
}

module.exports = { MAX_LENGTH, readable, toText }
