'use strict'

/** In UTF-16 units. `MAX_UNITS` of `src/url/input.rs` is the same limit for bytes. */
const MAX_LENGTH = 2 * 1024 * 1024
/** UTF-8 of more bytes is over that limit, whatever its characters. */
const MAX_LINE_BYTES = 3 * MAX_LENGTH

/**
 * Converts as `new URL` does, except that a missing value does not become the relative URL "undefined" or "null".
 * @param {unknown} input
 * @returns {string | undefined} `undefined` for a missing value, or if the conversion throws.
 */
function toText(input) {
  if (typeof input === 'string') return input
  try {
    return input === undefined || input === null ? undefined : `${input}`
  } catch {
    return undefined
  }
}

/**
 * @param {unknown} input
 * @returns {string | undefined} `undefined` for input that is refused without being read: it is missing, cannot be
 *   converted, or is too long.
 */
function readable(input) {
  const text = toText(input)
  return text !== undefined && text.length <= MAX_LENGTH ? text : undefined
}

/**
 * A slice keeps the whole string that it came from alive. Joining and slicing again makes the runtime copy it out.
 * @type {(slice: string) => string}
 */
const ownCopy = slice => ` ${slice}`.slice(1)

module.exports = { MAX_LENGTH, MAX_LINE_BYTES, ownCopy, readable, toText }
