'use strict'

// `isUrlHttp` takes no options, so `isUrlHttp(url, { network: 'public' })` accepts a private address. That gets a
// warning. It must not throw, because callers such as `urls.filter(isUrlHttp)` pass extra arguments too.

const { looksLikePolicy } = require('./read-options')
const { OPTION_NAMES } = require('./settings')

/** @type {Set<string>} */
const warned = new Set()

/** @type {(extra: object) => boolean} */
function isOptions(extra) {
  try {
    const names = Array.isArray(extra) || ArrayBuffer.isView(extra) ? [] : Object.keys(extra)
    if (looksLikePolicy(extra)) return true
    return names.length > 0 && names.every(name => OPTION_NAMES.includes(name))
  } catch {
    // A getter or a proxy threw, so it is no plain object of options.
    return false
  }
}

/**
 * Warns once for each function.
 * @type {(name: string, extra: unknown, instead: string) => void}
 */
function warnIfOptions(name, extra, instead) {
  if (typeof extra !== 'object' || extra === null || warned.has(name) || !isOptions(extra)) return
  warned.add(name)
  const message = `${name} takes no options, and has ignored them. Use ${instead}.`
  // A bare `process` would make a bundler add a polyfill.
  if (globalThis.process?.emitWarning) globalThis.process.emitWarning(message, { code: 'IS_URL_HTTP_IGNORED_OPTIONS' })
  else console.warn(message)
}

module.exports = { warnIfOptions }
