'use strict'

/** @type {(value: unknown) => string} */
const tagOf = value => Object.prototype.toString.call(value)

/** @type {(value: unknown) => string} */
function show(value) {
  try {
    return typeof value === 'string' || typeof value === 'object' ? JSON.stringify(value) : String(value)
  } catch {
    return tagOf(value)
  }
}

/** @type {(name: string, expected: string, value: unknown) => TypeError} */
const badOption = (name, expected, value) => new TypeError(`Option ${name} must be ${expected}; got ${show(value)}`)

/** @type {(options: unknown, names: string[]) => asserts options is Record<string, unknown>} */
function checkNames(options, names) {
  if (tagOf(options) !== '[object Object]') throw new TypeError(`The options must be an object; got ${show(options)}`)
  const given = /** @type {Record<string, unknown>} */ (options)
  const unknown = Object.keys(given).find(name => !names.includes(name))
  if (unknown !== undefined) throw new TypeError(`Unknown option ${unknown}, set to ${show(given[unknown])}`)
}

module.exports = { badOption, checkNames, tagOf }
