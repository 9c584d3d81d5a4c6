'use strict'

/**
 * An error with the code that Node gives for a bad argument.
 * @type {(message: string, code?: string) => TypeError}
 */
exports.invalid = (message, code = 'ERR_INVALID_ARG_VALUE') => Object.assign(new TypeError(message), { code })
