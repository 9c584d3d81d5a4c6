'use strict'

const engine = require('./engine')
const { withPolicy } = require('./options')

/** Unlike `instanceof`, this knows the arrays of other realms, and cannot be fooled. */
const typedArrayKind = /** @type {() => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)?.get
)

/** @type {(bytes: Uint8Array, policy: import('./types').Handle) => Uint8Array} */
function testLinesUnder(bytes, policy) {
  if (typedArrayKind.call(bytes) !== 'Uint8Array') throw new TypeError('testLines takes a Uint8Array or a Buffer')
  const verdicts = engine.testLines(bytes, policy)
  if (verdicts === undefined) throw new RangeError('testLines ran out of memory')
  return new Uint8Array(verdicts)
}

/** @type {(bytes: Uint8Array) => Uint8Array} */
const testLines = bytes => withPolicy(undefined, testLinesUnder, bytes)

module.exports = { testLines, testLinesUnder }
