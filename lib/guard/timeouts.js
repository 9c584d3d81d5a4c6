'use strict'

/** How long a guard waits for a connection, or for a lookup that it makes by itself. It is undici's default. */
const DEFAULT_TIMEOUT = 10_000
/** `setTimeout` fires at once if its delay is longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1

/**
 * Starts no timer for a timeout of `0` or `Infinity`, which mean to wait for ever.
 * @type {(timeout: number, onTimeout: () => void) => NodeJS.Timeout | undefined}
 */
const startTimer = (timeout, onTimeout) =>
  timeout > 0 && timeout <= LONGEST_TIMER ? setTimeout(onTimeout, timeout) : undefined

/**
 * It has the code that Node's own resolver gives.
 * @type {(timeout: number) => Error}
 */
const lookupTimeoutError = timeout =>
  Object.assign(new Error(`The lookup gave no answer in ${timeout} ms`), { code: 'ETIMEOUT' })

module.exports = { DEFAULT_TIMEOUT, lookupTimeoutError, startTimer }
