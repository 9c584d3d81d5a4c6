'use strict'

// The root entry for `require` in a browser bundle. The WebAssembly is bundled, but starts only when it is used.

const { isPublicHostname, isUrlHttp } = require('../lib/browser-rule')

/** @type {(name: string) => (...args: unknown[]) => unknown} */
const fromWasm =
  name =>
  (...args) =>
    /** @type {any} */ (require('../index.js'))[name](...args)

const NAMES = [
  'addressScope',
  'checkUrl',
  'cleanUrl',
  'createPolicy',
  'displayUrl',
  'findUrls',
  'normalizeUrl',
  'parseHostList',
  'testLines',
  'urlKey'
]

module.exports = Object.assign(
  isUrlHttp,
  { isUrlHttp, isPublicHostname, engine: 'wasm' },
  Object.fromEntries(NAMES.map(name => [name, fromWasm(name)]))
)
