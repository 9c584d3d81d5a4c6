'use strict'

// Reads an options object, and words the TypeError for a bad one.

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

/** @type {(options: Record<string, unknown>, names: readonly string[]) => void} */
function checkNames(options, names) {
  const unknown = Object.keys(options).find(name => !names.includes(name))
  if (unknown !== undefined) throw new TypeError(`Unknown option ${unknown}, set to ${show(options[unknown])}`)
}

/** @type {(holder: object) => boolean} True of the Object.prototype of any realm, such as a `vm` context's. */
const isObjectPrototype = holder => Object.getPrototypeOf(holder) === null && Object.hasOwn(holder, 'isPrototypeOf')

/** @type {(options: object, name: string) => boolean} Whether `options[name]` would come from Object.prototype. */
function isPolluted(options, name) {
  let holder = options
  while (holder !== null && !Object.hasOwn(holder, name)) holder = Object.getPrototypeOf(holder)
  return holder !== null && holder !== options && isObjectPrototype(holder)
}

/**
 * Reads each option once, from the object or its class but never from Object.prototype, which any bug elsewhere in a
 * program can write to. Throws for a name that is not known.
 * @param {unknown} options
 * @param {readonly string[]} names
 * @returns {Map<string, any>} The options that are not `undefined`, in the order of `names`.
 */
function readOptions(options, names) {
  if (tagOf(options) !== '[object Object]') throw new TypeError(`The options must be an object; got ${show(options)}`)
  const given = /** @type {Record<string, unknown>} */ (options)
  checkNames(given, names)
  const stated = new Map()
  for (const name of names) {
    const value = given[name]
    if (value !== undefined && !isPolluted(given, name)) stated.set(name, value)
  }
  return stated
}

module.exports = { badOption, checkNames, readOptions, tagOf }
