'use strict'

// Quotes a bad value for an error's message. Errors go into logs, and a value that is in the wrong place may be a
// secret, so only the start of a string is shown, and nothing of what an object holds.

const MOST_SHOWN = 48
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i

/** Each matches up to where a secret may start. */
const BEFORE_SECRET = [
  // `?token=…` and `Bearer …`, but not the host entry `=example.com`.
  /[^=]=|\S\s/,
  // `me:…`, but not the colons of a port or an IPv6 address.
  /:(?![\da-f:.\]*]*(\/|$))/i,
  // A long word that is no label of a host name, as in `sk-l…` or `/hooks/T024…`.
  /(?<![\w.-])[\w-]{4}(?=[\w-]{6,}(?![\w.-]))/
]

/** @type {(text: string) => string} */
function startOf(text) {
  const start = text.slice(0, MOST_SHOWN)
  const scheme = SCHEME.exec(start)?.[0] ?? ''
  const rest = start.slice(scheme.length)
  // Before an `@`, any colon may start a password, as in `me:1234/5@example.com`.
  const patterns = /@|%40/.test(text) ? [/:/, ...BEFORE_SECRET] : BEFORE_SECRET
  const ends = patterns.map(pattern => pattern.exec(rest)).map(found => found && found.index + found[0].length)
  const shown = scheme + rest.slice(0, Math.min(...ends.map(end => end ?? rest.length)))
  return shown === text ? text : `${shown}…`
}

/** @type {(value: unknown) => string} */
function showValue(value) {
  if (typeof value === 'string') return JSON.stringify(startOf(value))
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`
  if (typeof value !== 'object' || value === null) return String(value)
  if (Array.isArray(value)) return value.length === 0 ? '[]' : '[…]'
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1)
  if (kind === 'URL') return `the URL object ${showValue(String(value))}`
  if (kind !== 'Object') return `an instance of ${kind}`
  return Object.keys(value).length === 0 ? '{}' : '{…}'
}

module.exports = { showValue }
