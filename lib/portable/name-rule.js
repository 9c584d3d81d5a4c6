'use strict'

// The default rule for a host name, as the core's `host/labels.rs` has it. JavaScript has no other copy.

const { hostnameOf } = require('./runtime-url')
const { readTlds } = require('./tlds')

/** @import { Code } from '../../index' */

const MAX_NAME_LENGTH = 253
const WELL_FORMED = /^(?:[a-z\d](?:[\w-]{0,61}[a-z\d])?(?:\.|$))+$/
const OVERLONG_LABEL = /[^.]{64}/
const PUNYCODE = /(?:^|\.)xn--/

/** @type {Set<string> | undefined} */
let tlds

/** @type {(label: string) => boolean} */
const isTld = label => (tlds ??= new Set(readTlds())).has(label)

/**
 * @param {string} name In lower-case ASCII.
 * @returns {Code | undefined} Why the name is refused, if it is.
 */
function faultOfName(name) {
  const tldStart = name.lastIndexOf('.') + 1
  if (tldStart === 0) return name === 'localhost' ? undefined : 'SINGLE_LABEL'
  if (tldStart === name.length) return 'TRAILING_DOT'
  if (name.length > MAX_NAME_LENGTH) return 'HOST_TOO_LONG'
  if (!WELL_FORMED.test(name)) return OVERLONG_LABEL.test(name) ? 'HOST_TOO_LONG' : 'INVALID_LABEL'
  if (!isTld(name.slice(tldStart))) return 'UNKNOWN_TLD'
  // The URL Standard checks punycode only in a host that is not all ASCII, so it accepts the invalid `xn--a.com`.
  // Adding a soft hyphen (U+00AD) forces the check, and the parser then drops that character.
  return PUNYCODE.test(name) && hostnameOf(`\u00ad${name}`) !== name ? 'INVALID_PUNYCODE' : undefined
}

module.exports = { PUNYCODE, faultOfName, isTld }
