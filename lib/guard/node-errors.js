'use strict'

// Node checks the options for sockets and TLS, and quotes a bad value in its error. That may be a passphrase or a key.

/** Errors that quote the value in the middle of their message, each with the options that cause it. */
const OPTIONS_BEHIND = new Map([
  ['ERR_CRYPTO_ENGINE_UNKNOWN', 'clientCertEngine or privateKeyEngine'],
  ['ERR_INVALID_IP_ADDRESS', 'localAddress'],
  ['ERR_TLS_INVALID_PROTOCOL_METHOD', 'secureProtocol'],
  ['ERR_TLS_INVALID_PROTOCOL_VERSION', 'minVersion or maxVersion'],
  ['ERR_TLS_PROTOCOL_VERSION_CONFLICT', 'secureProtocol']
])

/** The others end with it: `must be of type string. Received type number (1234)`, or `is not a number: abc`. */
const QUOTED_VALUE = / Received .*|(?<= is not a number):.*/s

/**
 * Takes an option's value out of an error's message and stack.
 * @type {(error: any) => void}
 */
function hideValue(error) {
  const { code, message, stack } = error ?? {}
  if (!String(code).startsWith('ERR_') || typeof message !== 'string') return
  const options = OPTIONS_BEHIND.get(code)
  const hidden = options ? `Node refused the value of the option ${options}` : message.replace(QUOTED_VALUE, '')
  if (hidden === message) return
  error.message = hidden
  error.stack = stack?.replace(message, () => hidden)
}

/**
 * Runs a function of Node's that is given the guard's options.
 * @template Result
 * @param {() => Result} run
 * @returns {Result}
 */
function hidingValues(run) {
  try {
    return run()
  } catch (error) {
    hideValue(error)
    throw error
  }
}

module.exports = { hideValue, hidingValues }
