'use strict'

// Text as people type it, which may lack a scheme. The core's `policy/typed.rs` has the same rules.

const { numberSchemes } = require('../../npm/form-data')
const { parseName } = require('./host')

/** Controls, Unicode spaces and zero-width marks. */
const INVISIBLE = /[\0- \s\x85\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069]/
/** White space or a control character. */
const SPACE = /[\0- \s\x7f-\x9f]/
const SCHEME = /^([a-z][a-z\d+.-]*):/i
const PORT_FIRST = /^\d+(?:[/\\?#]|$)/
/** Captures the slashes and the authority. */
const AUTHORITY = /^([/\\]*)([^/\\?#]*)/
/** A colon inside brackets does not start the port. */
const HOST = /^(?:[^:[]*\[[^\]]*)?[^:]*/
/** One to three numbers, such as `3.14`. It may parse as an address, but is rarely meant as one. */
const BARE_NUMBER = /^(?:(?:\d+|0x[\da-f]*)(?:\.|$)){1,3}$/

/**
 * A regular expression for the end would take quadratic time over a long run of spaces inside.
 * @type {(text: string) => string}
 */
function trim(text) {
  let start = 0
  let end = text.length
  while (start < end && INVISIBLE.test(text[start])) start++
  while (start < end && INVISIBLE.test(text[end - 1])) end--
  return text.slice(start, end)
}

/**
 * The scheme, in lower case. `example.com:8080` has none, but `tel:123` has.
 * @type {(text: string) => string | undefined}
 */
function schemeOf(text) {
  const scheme = SCHEME.exec(text)?.[1].toLowerCase()
  if (scheme === undefined || scheme === 'http' || scheme === 'https' || numberSchemes.includes(scheme)) return scheme
  return PORT_FIRST.test(text.slice(scheme.length + 1)) ? undefined : scheme
}

/**
 * Splits `//me@example.com:80/a`, which is what follows a scheme's colon, into its parts as written.
 * @param {string} text
 */
function splitAuthority(text) {
  const [untilTail, slashes, authority] = /** @type {string[]} */ (AUTHORITY.exec(text))
  const atSign = authority.lastIndexOf('@')
  const hostAndPort = authority.slice(atSign + 1)
  const [host] = /** @type {string[]} */ (HOST.exec(hostAndPort))
  return {
    slashes,
    userinfo: atSign < 0 ? undefined : authority.slice(0, atSign),
    host,
    port: hostAndPort.slice(host.length + 1),
    tail: text.slice(untilTail.length)
  }
}

/**
 * Whether text with no scheme is meant to start with a host. `/a`, `3.14` and the handle `@example.com` are not.
 * @type {(text: string) => boolean}
 */
function startsWithHost(text) {
  const { slashes, userinfo, host } = splitAuthority(text)
  if (slashes.length === 1 || userinfo === '') return false
  const name = parseName(host)
  return typeof name === 'string' || !BARE_NUMBER.test(name.hostname)
}

module.exports = { SPACE, schemeOf, splitAuthority, startsWithHost, trim }
