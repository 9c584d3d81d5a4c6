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
/** @type {typeof import('./lib/policy') | undefined} */
let loadedPolicy
const policy = () => (loadedPolicy ??= require('./lib/policy'))
/** @type {typeof import('./lib/find') | undefined} */
let loadedFind
const find = () => (loadedFind ??= require('./lib/find'))

// Node finds the names for `import { … }` by reading lines of exactly this form.
module.exports = isUrlHttp
module.exports.isUrlHttp = isUrlHttp
module.exports.isPublicHostname = isPublicHostname
module.exports.normalizeUrl = normalizeUrl
/** @type {typeof import('./lib/policy').checkUrl} */
module.exports.checkUrl = (input, options) => policy().checkUrl(input, options)
/** @type {typeof import('./lib/policy').createPolicy} */
module.exports.createPolicy = options => policy().createPolicy(options)
/** @type {typeof import('./lib/policy').addressScope} */
module.exports.addressScope = address => policy().addressScope(address)
/** @type {typeof import('./lib/find').findUrls} */
module.exports.findUrls = (text, options) => find().findUrls(text, options)
module.exports.engine = engine.name
