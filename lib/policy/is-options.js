'use strict'

// Tells options from the second argument that a framework passes to a validator: an index, yup's context, a form's
// values. The builds with no engine use this too, so it imports little.

const { invalid } = require('../invalid')

/** A test holds these to `option-table.js`, whose help texts would double the size of a browser's `isUrlHttp`. */
const OPTION_NAMES = [
  'base',
  'defaultScheme',
  'schemes',
  'credentials',
  'hosts',
  'extraTlds',
  'spaces',
  'strict',
  'ports',
  'allowHosts',
  'blockHosts',
  'trustHosts',
  'network',
  'allowAddresses',
  'lookalikes',
  'protectHosts',
  'unwrap',
  'schemeless',
  'refused',
  'escapes',
  'removeParams',
  'keepParams',
  'onlyParams',
  'sortQuery',
  'stripFragment',
  'stripTrailingSlash'
]

/** The one property of a policy that went through JSON. */
const JSON_MARK = 'isUrlHttpPolicy'
const TELLING_NAMES = new Set([...OPTION_NAMES, JSON_MARK])

/**
 * Goes by the value's methods, so that it also knows a policy of another copy of this package.
 * @type {(value: any) => boolean}
 */
const looksLikePolicy = value => typeof value?.testLines === 'function' && typeof value.with === 'function'

/**
 * True of the Object.prototype of any realm, such as a `vm` context's.
 * @type {(holder: object) => boolean}
 */
const isObjectPrototype = holder =>
  Object.getPrototypeOf(holder) === null && Object.prototype.hasOwnProperty.call(holder, 'isPrototypeOf')

/**
 * Whether `options[name]` would come from Object.prototype.
 * @type {(options: object, name: string) => boolean}
 */
function isPolluted(options, name) {
  let holder = options
  while (holder !== null && !Object.prototype.hasOwnProperty.call(holder, name)) holder = Object.getPrototypeOf(holder)
  return holder !== null && holder !== options && isObjectPrototype(holder)
}

/** @typedef {(value: unknown) => boolean} IsProxy Only an engine can tell. With none, any object may be a proxy. */

/**
 * Whether `Object.getOwnPropertyNames` lists every option of this value. A class or a proxy can supply others.
 * @type {(value: unknown, isProxy?: IsProxy) => boolean}
 */
const isPlainObject = (value, isProxy = () => true) =>
  typeof value === 'object' && value !== null && !isProxy(value) && Object.getPrototypeOf(value) === Object.prototype

/**
 * Whether a value is a policy, or has the name of an option.
 * @type {(extra: any, isProxy?: IsProxy) => boolean}
 */
function isOptions(extra, isProxy) {
  if (typeof extra !== 'object' || extra === null || ArrayBuffer.isView(extra) || Array.isArray(extra)) return false
  if (Object.getOwnPropertyNames(extra).some(name => TELLING_NAMES.has(name)) || looksLikePolicy(extra)) return true
  if (isPlainObject(extra, isProxy)) return false
  return OPTION_NAMES.some(name => extra[name] !== undefined && !isPolluted(extra, name))
}

/**
 * For a function that cannot apply options. If it ignored them, it would accept what they refuse.
 * @type {(name: string, instead: string) => TypeError}
 */
const takesNoOptions = (name, instead) => invalid(`${name} takes no options. Use ${instead}.`)

module.exports = {
  JSON_MARK,
  OPTION_NAMES,
  isOptions,
  isPlainObject,
  isPolluted,
  looksLikePolicy,
  takesNoOptions
}
