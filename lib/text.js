'use strict'

/** In UTF-16 units. `MAX_UNITS` of the core's `url/input.rs` is the same limit for bytes. */
const MAX_LENGTH = 2 * 1024 * 1024

/**
 * Converts as `new URL` does, with two exceptions. A missing value does not become the relative URL "undefined". And an
 * array, which a server makes of `?u=A&u=B`, does not become `A,B`, which would pass with the host of A.
 * @param {unknown} input
 * @returns {string | undefined} `undefined` for those, or if the conversion throws.
 */
function toText(input) {
  if (typeof input === 'string') return input
  try {
    return input === undefined || input === null || Array.isArray(input) ? undefined : `${input}`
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

module.exports = { MAX_LENGTH, readable, toText }
