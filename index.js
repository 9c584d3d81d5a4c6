'use strict'

const engine = require('./lib/engine')
const { readable } = require('./lib/text')

// Taken out once: a property of the addon is slow to read.
const { isUrlHttp: test, normalizeUrl: normalize } = engine

/** @type {(input: unknown) => boolean} */
const isUrlHttp = input => {
  const text = readable(input)
  return text !== undefined && test(text) !== undefined
}

/** @type {(input: unknown) => string | false} */
const normalizeUrl = input => {
  const text = readable(input)
  return text !== undefined && (normalize(text) ?? false)
}

/** @typedef {typeof import('./lib/lazy-exports')} Lazy */
/** @type {Lazy | undefined} */
let loaded
const lazy = () => (loaded ??= require('./lib/lazy-exports'))

// Node finds the names for `import { … }` by reading lines of exactly this form.
module.exports = isUrlHttp
module.exports.isUrlHttp = isUrlHttp
module.exports.normalizeUrl = normalizeUrl
/** @type {Lazy['isPublicHostname']} */
module.exports.isPublicHostname = host => lazy().isPublicHostname(host)
/** @type {Lazy['checkUrl']} */
module.exports.checkUrl = (input, options) => lazy().checkUrl(input, options)
/** @type {Lazy['createPolicy']} */
module.exports.createPolicy = options => lazy().createPolicy(options)
/** @type {Lazy['addressScope']} */
module.exports.addressScope = address => lazy().addressScope(address)
/** @type {Lazy['findUrls']} */
module.exports.findUrls = (text, options) => lazy().findUrls(text, options)
/** @type {Lazy['testLines']} */
module.exports.testLines = bytes => lazy().testLines(bytes)
/** @type {Lazy['parseHostList']} */
module.exports.parseHostList = (text, options) => lazy().parseHostList(text, options)
/** @type {Lazy['cleanUrl']} */
module.exports.cleanUrl = (input, options) => lazy().cleanUrl(input, options)
/** @type {Lazy['urlKey']} */
module.exports.urlKey = (input, options) => lazy().urlKey(input, options)
/** @type {Lazy['displayUrl']} */
module.exports.displayUrl = (input, options) => lazy().displayUrl(input, options)
module.exports.engine = engine.name
