'use strict'

// The typed functions of `src/`, from whichever engine has loaded. Each failure throws.

const engine = require('./index')

/**
 * napi gives a plain Error for whatever has unwound. A panic's own message is left out, as it may quote the input.
 * @type {(error: any) => unknown}
 */
function explained(error) {
  if (error?.code !== 'GenericFailure') return error
  // `OUT_OF_MEMORY` of the core's `memory.rs`.
  if (error.message === 'out of memory') return new RangeError('is-url-http ran out of memory')
  return new Error('is-url-http failed, which is a bug in it')
}

/** @type {(call: Function) => (...args: unknown[]) => unknown} */
const explaining =
  call =>
  (...args) => {
    try {
      return call(...args)
    } catch (error) {
      throw explained(error)
    }
  }

const functions = Object.entries(engine.typedCalls()).filter(([, value]) => typeof value === 'function')
/** @type {import('./types').TypedCalls} */
const calls = /** @type {any} */ (Object.fromEntries(functions.map(([name, call]) => [name, explaining(call)])))

module.exports = { calls, DEFAULT_HANDLE: 0, vocabulary: calls.vocabulary() }
