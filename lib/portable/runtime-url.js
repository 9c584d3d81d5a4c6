'use strict'

// The runtime's `URL` class, which may not follow the URL Standard. React Native's accepts almost anything, and its
// polyfills lack IDNA.

/** An IPv4 address in the one spelling that every parser reads alike. */
const DOTTED_DECIMAL = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/

/** Each sample is a host and the `hostname` that the URL Standard gives it, or `undefined` if parsing must fail. */
const SAMPLES = [
  ['0x7f.1', '127.0.0.1'],
  ['[0:0::1]', '[::1]'],
  ['B\u00dc\u00adcher\u3002%64e', 'xn--bcher-kva.de'],
  ['\u00adxn--a.com', undefined],
  ['a\u200db.com', undefined],
  ['a.com:65536', undefined]
]

/** @type {(host: string | undefined) => string | undefined} */
function hostnameOf(host) {
  try {
    return new URL(`http://${host}`).hostname
  } catch {
    return undefined
  }
}

/**
 * The `URL` class that `isStandard` describes. A polyfill may replace `URL` after this file loads.
 * @type {unknown}
 */
let sampledUrl
let isStandard = false

function hasStandardUrl() {
  if (sampledUrl !== globalThis.URL) {
    sampledUrl = globalThis.URL
    isStandard = SAMPLES.every(([host, hostname]) => hostnameOf(host) === hostname)
  }
  return isStandard
}

module.exports = { DOTTED_DECIMAL, hasStandardUrl, hostnameOf }
