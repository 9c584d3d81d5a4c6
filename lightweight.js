'use strict'

const { isOptions, takesNoOptions } = require('./lib/policy/is-options')
const { toText } = require('./lib/text')

/** @type {(input: unknown, extra?: unknown) => boolean} */
module.exports = (input, extra = undefined) => {
  if (isOptions(extra)) throw takesNoOptions('The lightweight entry', 'is-url-http itself')
  try {
    return ['http:', 'https:'].includes(new URL(toText(input) ?? '').protocol)
  } catch {
    return false
  }
}
