'use strict'

// `isUrlHttp` and `isPublicHostname`, written over the browser's own `URL`. A page that wants only a yes or a no
// then needs no WebAssembly.

const { faultOfName } = require('./name-rule')
const { hostnameOf } = require('./runtime-url')
const { isOptions, takesNoOptions } = require('../policy/is-options')
const { readable } = require('../text')

const ADDRESS = /^\[|^\d+\.\d+\.\d+\.\d+$/
/** A host and nothing else. It has no character that ends a host, such as `/`, or that `URL` drops, such as a tab. */
const BARE_HOST = /^(?:\[[\da-f:.]+\]|[^\0- /\\?#@:]+)$/i

/** @type {(text: string) => URL | undefined} */
function parse(text) {
  try {
    return new URL(text)
  } catch {
    return undefined
  }
}

/** @type {(host: string) => boolean} */
const isPublic = host => ADDRESS.test(host) || faultOfName(host) === undefined

/** @type {(input: unknown, extra?: unknown) => boolean} */
function isUrlHttp(input, extra = undefined) {
  if (isOptions(extra)) throw takesNoOptions('In a browser, isUrlHttp', 'createPolicy(options).test')
  const url = parse(readable(input) ?? '')
  if (url === undefined || !/^https?:$/.test(url.protocol)) return false
  return !url.username && !url.password && isPublic(url.hostname)
}

/** @type {(host: unknown, extra?: unknown) => boolean} */
function isPublicHostname(host, extra = undefined) {
  if (isOptions(extra)) {
    throw takesNoOptions('In a browser, isPublicHostname', 'createPolicy(options).test on a whole URL')
  }
  const text = readable(host) ?? ''
  return BARE_HOST.test(text) && isPublic(hostnameOf(text) ?? '')
}

module.exports = { isPublicHostname, isUrlHttp }
