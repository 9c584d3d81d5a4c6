'use strict'

/**
 * A slice keeps the whole string that it came from alive. Joining and slicing again makes the runtime copy it out.
 * @type {(slice: string) => string}
 */
exports.ownCopy = slice => ` ${slice}`.slice(1)
