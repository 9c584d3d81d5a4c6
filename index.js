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

/** @type {(host: unknown) => boolean} */
const isPublicHostname = host => {
  const text = readable(host)
  return text !== undefined && engine.isPublicHostname(text) !== undefined
}

/** @type {(input: unknown) => string | false} */
const normalizeUrl = input => {
  const text = readable(input)
  return text !== undefined && (normalize(text) ?? false)
}

// The rest loads on first use, which keeps `require` quick.
/** @type {typeof import('./lib/rest') | undefined} */
let loaded
const rest = () => (loaded ??= require('./lib/rest'))

// Node finds the names for `import { … }` by reading lines of exactly this form.
module.exports = isUrlHttp
module.exports.isUrlHttp = isUrlHttp
module.exports.isPublicHostname = isPublicHostname
module.exports.normalizeUrl = normalizeUrl
/** @type {typeof import('./lib/rest').checkUrl} */
module.exports.checkUrl = (input, options) => rest().checkUrl(input, options)
/** @type {typeof import('./lib/rest').createPolicy} */
module.exports.createPolicy = options => rest().createPolicy(options)
/** @type {typeof import('./lib/rest').addressScope} */
module.exports.addressScope = address => rest().addressScope(address)
/** @type {typeof import('./lib/rest').findUrls} */
module.exports.findUrls = (text, options) => rest().findUrls(text, options)
/** @type {typeof import('./lib/rest').testLines} */
module.exports.testLines = bytes => rest().testLines(bytes)
module.exports.engine = engine.name
