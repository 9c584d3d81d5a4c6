'use strict'

const engine = require('./lib/engine/index.js')
const { readable } = require('./lib/text')

// Taken out once: a property of the addon is slow to read.
const { isUrlHttp: test, normalizeUrl: normalize } = engine

// The rest loads on first use, so that a program which calls only `isUrlHttp` starts quickly.
/** @typedef {typeof import('./lib/functions')} Lazy */
/** @type {Lazy | undefined} */
let loaded
const lazy = () => (loaded ??= require('./lib/functions'))

// The default value keeps each function's `length` at 1. Some frameworks pass a callback to a function that takes two.

/** @type {Lazy['isUrlHttp']} */
const isUrlHttp = (input, extra = undefined) => {
  if (typeof extra === 'object') return lazy().isUrlHttp(input, extra)
  const text = readable(input)
  return text !== undefined && test(text) !== undefined
}

/** @type {Lazy['normalizeUrl']} */
const normalizeUrl = (input, extra = undefined) => {
  if (typeof extra === 'object') return lazy().normalizeUrl(input, extra)
  const text = readable(input)
  return text !== undefined && (normalize(text) ?? false)
}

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
