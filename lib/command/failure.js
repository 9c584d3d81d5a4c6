'use strict'

/** Ends the command with status 2 and its message, which is one line. */
class Failure extends Error {}

/** @type {(action: string, error: unknown) => Failure} */
function systemFailure(action, error) {
  const { errno = 0, message } = /** @type {NodeJS.ErrnoException} */ (error)
  const description = require('node:util').getSystemErrorMap().get(errno)?.[1]
  return new Failure(`cannot ${action}: ${description ?? message}`)
}

module.exports = { Failure, systemFailure }
