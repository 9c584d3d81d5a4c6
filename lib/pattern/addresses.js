'use strict'

// Patterns for the usual spellings of IP addresses, after RFC 3986. They spell out both cases, as url-regex-safe does,
// because callers of `returnString` often leave out the `i` flag.

const OCTET = String.raw`(?:2(?:5[0-5]|[0-4]\d)|1\d\d|[1-9]?\d)`
const IPV4 = String.raw`${OCTET}(?:\.${OCTET}){3}`

const HEX = String.raw`[\da-fA-F]`
const GROUP = `${HEX}{1,4}`
/** A character of the `eth0` in `fe80::1%eth0`. */
const ZONE = String.raw`[\da-zA-Z]`

/**
 * What may follow the `::` of an IPv6 address. `before` counts the groups before the `::`, so it is 2 in `2001:db8::1`.
 * An address has eight groups. The `::` stands for at least one of them, and an IPv4 ending for two.
 * @type {(before: number) => string}
 */
function afterGap(before) {
  if (before === 7) return ''
  const groups = `${GROUP}(?::${GROUP}){0,${6 - before}}`
  if (before === 6) return `(?:${groups})?`
  const groupsThenIpv4 = `(?:${GROUP}:){0,${5 - before}}${IPV4}`
  return `(?:${groupsThenIpv4}|${groups})?`
}

/**
 * What may follow the first `count` groups of an IPv6 address, each with its colon: `count` is 2 after `2001:db8:`.
 * The spellings are nested, not listed side by side, so that the engine reads each group only once.
 * @type {(count: number) => string}
 */
function afterGroups(count) {
  const moreGroups = count < 7 ? `${GROUP}:${afterGroups(count + 1)}` : GROUP
  const gap = `:${afterGap(count)}`
  return count === 6 ? `(?:${IPV4}|${moreGroups}|${gap})` : `(?:${moreGroups}|${gap})`
}

const IPV6 = `(?:${GROUP}:${afterGroups(1)}|::${afterGap(0)})(?:%${ZONE}+)?`

module.exports = { GROUP, HEX, IPV4, IPV6, OCTET, ZONE }
