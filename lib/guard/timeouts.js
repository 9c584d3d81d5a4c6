'use strict'

// The timers of the option `timeout`, and the errors that they end in.

/** `setTimeout` fires at once if its delay is longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1

/**
 * Starts no timer for a timeout of `0` or `Infinity`, which mean to wait for ever.
 * @type {(timeout: number, onTimeout: () => void) => NodeJS.Timeout | undefined}
 */
const startTimer = (timeout, onTimeout) =>
  timeout > 0 && timeout <= LONGEST_TIMER ? setTimeout(onTimeout, timeout) : undefined

/**
 * Rejects after `timeout`, with the code that Node's own resolver gives. A lookup cannot be cancelled, so `signal` and
 * the timeout only stop the wait.
 * @template Answer
 * @param {Promise<Answer>} lookup
 * @param {number} timeout
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
function waitForLookup(lookup, timeout, signal) {
  return new Promise((resolve, reject) => {
    /** @type {(reason: unknown) => void} */
    function giveUp(reason) {
      stopWaiting()
      reject(reason)
    }
    function stopWaiting() {
      clearTimeout(timer)
      signal?.removeEventListener('abort', onAbort)
    }
    const onAbort = () => giveUp(signal?.reason)
    const timer = startTimer(timeout, () =>
      giveUp(Object.assign(new Error(`The lookup gave no answer (timeout: ${timeout}ms)`), { code: 'ETIMEOUT' }))
    )
    signal?.addEventListener('abort', onAbort)
    lookup.finally(stopWaiting).then(resolve, reject)
  })
}

/** Passes `instanceof` for undici's class of this name, which looks for the symbols below. */
class ConnectTimeoutError extends Error {
  name = 'ConnectTimeoutError'
  code = 'UND_ERR_CONNECT_TIMEOUT'
}
for (const code of ['UND_ERR', 'UND_ERR_CONNECT_TIMEOUT']) {
  Object.defineProperty(ConnectTimeoutError.prototype, Symbol.for(`undici.error.${code}`), { value: true })
}

module.exports = { ConnectTimeoutError, startTimer, waitForLookup }
