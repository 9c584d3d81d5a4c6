'use strict'

/** @type {Set<string>} */
const warned = new Set()

/**
 * A server may make a guard for each request, so each message is given once for the process.
 * @type {(code: string, message: string) => void}
 */
function warnOnce(code, message) {
  if (!warned.has(message)) process.emitWarning(message, { code })
  warned.add(message)
}

module.exports = { warnOnce }
