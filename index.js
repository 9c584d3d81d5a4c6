'use strict'

const engine = require('./lib/engine')
const { readable } = require('./lib/text')

/** @type {(input: unknown) => boolean} */
const isUrlHttp = input => {
  const text = readable(input)
  return text !== undefined && engine.isUrlHttp(text) !== undefined
}

/** @type {(host: unknown) => boolean} */
const isPublicHostname = host => {
  const text = readable(host)
  return text !== undefined && engine.isPublicHostname(text) !== undefined
}

/** @type {(input: unknown) => string | false} */
const normalizeUrl = input => {
  const text = readable(input)
  return text !== undefined && (engine.normalize(text) ?? false)
}

// Node finds the names for `import { … }` by reading lines of exactly this form.
module.exports = isUrlHttp
module.exports.isUrlHttp = isUrlHttp
module.exports.isPublicHostname = isPublicHostname
module.exports.normalizeUrl = normalizeUrl
module.exports.engine = engine.name
