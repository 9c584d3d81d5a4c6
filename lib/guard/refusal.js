'use strict'

// Tells the guard's own error from the errors that wrap it, some of which copy its `code`.

/** It is registered, so that a second copy of the package knows this copy's errors. */
const REFUSAL = Symbol.for('is-url-http.refusal')
/** A chain of causes can be a circle. */
const MOST_CAUSES = 1_000_000

/** @type {(error: Error) => Error} */
const markAsRefusal = error => Object.defineProperty(error, REFUSAL, { value: true })

/** @type {typeof import('../../entries/guard').getRefusal} */
function getRefusal(error) {
  /** @type {any} */
  let link = error
  try {
    for (let depth = 0; link && depth < MOST_CAUSES; depth++) {
      if (link[REFUSAL] === true) return link
      link = link.cause
    }
  } catch {
    // A getter threw, or the value is a revoked proxy. Neither is one of the guard's errors.
  }
  return undefined
}

module.exports = { getRefusal, markAsRefusal }
