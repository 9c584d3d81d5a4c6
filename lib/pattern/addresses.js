'use strict'

// Patterns for the usual spellings of IP addresses, after RFC 3986.

const OCTET = String.raw`(?:2(?:5[0-5]|[0-4]\d)|1\d\d|[1-9]?\d)`
const IPV4 = String.raw`${OCTET}(?:\.${OCTET}){3}`

const GROUP = String.raw`[\da-f]{1,4}`

/**
 * The pattern for IPv6 addresses with that many groups before the `::`: 2 for `2001:db8::1`.
 * @type {(before: number) => string}
 */
function compressed(before) {
  const head = before > 0 ? `(?:${GROUP}:){${before}}:` : '::'
  const endings = [
    before <= 5 && `(?:${GROUP}:){0,${5 - before}}${IPV4}`,
    before <= 6 && `${GROUP}(?::${GROUP}){0,${6 - before}}`
  ]
  return `${head}(?:${endings.filter(Boolean).join('|')})?`
}

const spellings = [`(?:${GROUP}:){6}(?:${IPV4}|${GROUP}:${GROUP})`, ...[0, 1, 2, 3, 4, 5, 6, 7].map(compressed)]
const IPV6 = String.raw`(?=[\da-f]{0,4}:)(?:${spellings.join('|')})(?:%[\da-z]+)?`

module.exports = { IPV4, IPV6 }
