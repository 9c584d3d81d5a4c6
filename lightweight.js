'use strict'

/** @type {(input: unknown) => boolean} */
module.exports = input => {
  try {
    return ['http:', 'https:'].includes(new URL(/** @type {string} */ (input)).protocol)
  } catch {
    return false
  }
}
