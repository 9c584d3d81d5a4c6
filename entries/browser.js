'use strict'

// The root entry for `require` in a browser bundle. The WebAssembly is bundled, but starts only when it is used.
// Jest's jsdom comes here too, and there index.js may load the addon.

const withEngine = require('../index.js')
const { isOptions } = require('../lib/policy/is-options')
const withoutEngine = require('../lib/portable/browser-rule')

/** @type {(name: 'isUrlHttp' | 'isPublicHostname') => (input: unknown, extra?: any) => boolean} */
const startingEngineForOptions =
  name =>
  (input, extra = undefined) =>
    isOptions(extra) ? withEngine[name](input, extra) : withoutEngine[name](input)

const isUrlHttp = startingEngineForOptions('isUrlHttp')
const isPublicHostname = startingEngineForOptions('isPublicHostname')

module.exports = Object.assign(isUrlHttp, withEngine, { isUrlHttp, isPublicHostname })
