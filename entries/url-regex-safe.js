'use strict'

const { badOption, checkNames } = require('../lib/policy/read-options')
const { urlParts } = require('../lib/pattern/parts')
const { SkippingRegExp } = require('../lib/pattern/skipping-regexp')
const { urlPattern } = require('../lib/pattern/url')

const DEFAULTS = {
  exact: false,
  strict: false,
  auth: false,
  localhost: true,
  parens: false,
  apostrophes: false,
  trailingPeriod: false,
  ipv4: true,
  ipv6: true,
  returnString: false
}
const FLAGS = /** @type {(keyof typeof DEFAULTS)[]} */ (Object.keys(DEFAULTS))
const NAMES = [...FLAGS, 'tlds', 're2']

/**
 * What has been built for each set of flags. Callers ask for a new expression for each text, and copying one is far
 * cheaper than building it.
 * @type {Map<number, RegExp | string>}
 */
const built = new Map()

/** @type {(options: import('./url-regex-safe').Options) => RegExp | string} */
function build(options) {
  if (options.returnString) return urlPattern(options, false)
  if (options.exact) return new RegExp(urlPattern(options, true), 'i')
  return new SkippingRegExp(urlPattern(options, false), 'gi', urlParts(options))
}

/** @type {(given?: import('./url-regex-safe').Options) => RegExp | string} */
function urlRegexSafe(given) {
  // url-regex-safe spreads its options too. So only own properties count, and `{ ipv4: undefined }` turns IPv4 off.
  const options = { ...DEFAULTS, tlds: undefined, ...given }
  checkNames(options, NAMES)
  const { tlds } = options
  if (tlds) {
    const isListOfStrings = Array.isArray(tlds) && tlds.every(tld => typeof tld === 'string')
    if (!isListOfStrings) throw badOption('tlds', 'an array of strings', tlds)
    return build(options)
  }
  // The key has one bit for each flag.
  const key = FLAGS.reduce((bits, name) => 2 * bits + Number(Boolean(options[name])), 0)
  const result = built.get(key) ?? build(options)
  built.set(key, result)
  if (typeof result === 'string') return result
  return options.exact ? new RegExp(result) : new SkippingRegExp(result)
}

module.exports = urlRegexSafe
