'use strict'

/** Ends the command with status 2 and its message, which is one line. */
class Failure extends Error {}

/** @type {(action: string, error: unknown) => Failure} */
function systemFailure(action, error) {
  const { errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (error)
  const description = require('node:util').getSystemErrorMap().get(errno)?.[1]
  return new Failure(`cannot ${action}: ${description ?? message}`)
}

/**
 * The core and V8 throw a RangeError when they have no room. Node has two codes of its own.
 * @type {(error: any) => boolean}
 */
const isOutOfMemory = error =>
  (error instanceof RangeError && /memory|allocation|string length/.test(error.message)) ||
  ['ERR_MEMORY_ALLOCATION_FAILED', 'ERR_STRING_TOO_LONG'].includes(error?.code)

module.exports = { Failure, isOutOfMemory, systemFailure }
