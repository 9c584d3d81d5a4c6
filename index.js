'use strict'

const engine = require('./lib/engine/index.js')
const { readable } = require('./lib/text')

// Taken out once: a property of the addon is slow to read.
const { isUrlHttp: test, normalizeUrl: normalize } = engine

/** @type {typeof import('./lib/policy/ignored-options').warnIfOptions} */
const warnIfOptions = (name, extra, instead) =>
  require('./lib/policy/ignored-options').warnIfOptions(name, extra, instead)

// The default value keeps each function's `length` at 1.

/** @type {(input: unknown, extra?: unknown) => boolean} */
const isUrlHttp = (input, extra = undefined) => {
  if (typeof extra === 'object') warnIfOptions('isUrlHttp', extra, 'policy.test, with a policy from createPolicy')
  const text = readable(input)
  return text !== undefined && test(text) !== undefined
}

/** @type {(input: unknown, extra?: unknown) => string | false} */
const normalizeUrl = (input, extra = undefined) => {
  if (typeof extra === 'object') {
    warnIfOptions('normalizeUrl', extra, 'policy.normalize, with a policy from createPolicy')
  }
  const text = readable(input)
  return text !== undefined && (normalize(text) ?? false)
}

/** @typedef {typeof import('./lib/functions')} Lazy */
/** @type {Lazy | undefined} */
let loaded
const lazy = () => (loaded ??= require('./lib/functions'))

// Node finds the names for `import { … }` by reading lines of exactly this form.
module.exports = isUrlHttp
module.exports.isUrlHttp = isUrlHttp
module.exports.normalizeUrl = normalizeUrl
/** @type {Lazy['isPublicHostname']} */
module.exports.isPublicHostname = (host, extra = undefined) => lazy().isPublicHostname(host, extra)
/** @type {Lazy['checkUrl']} */
module.exports.checkUrl = (input, options) => lazy().checkUrl(input, options)
/** @type {Lazy['createPolicy']} */
module.exports.createPolicy = options => lazy().createPolicy(options)
/** @type {Lazy['addressScope']} */
module.exports.addressScope = (address, extra = undefined) => lazy().addressScope(address, extra)
/** @type {Lazy['findUrls']} */
module.exports.findUrls = (text, options) => lazy().findUrls(text, options)
/** @type {Lazy['testLines']} */
module.exports.testLines = (bytes, extra = undefined) => lazy().testLines(bytes, extra)
/** @type {Lazy['parseHostList']} */
module.exports.parseHostList = (text, options) => lazy().parseHostList(text, options)
/** @type {Lazy['cleanUrl']} */
module.exports.cleanUrl = (input, options) => lazy().cleanUrl(input, options)
/** @type {Lazy['urlKey']} */
module.exports.urlKey = (input, options) => lazy().urlKey(input, options)
/** @type {Lazy['displayUrl']} */
module.exports.displayUrl = (input, options) => lazy().displayUrl(input, options)
module.exports.engine = engine.name
