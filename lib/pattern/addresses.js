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
 * What may follow the `::` of an address with that many groups before it: 2 for `2001:db8::1`.
 * @type {(before: number) => string}
 */
function afterGap(before) {
  const endings = [
    before <= 5 && `(?:${GROUP}:){0,${5 - before}}${IPV4}`,
    before <= 6 && `${GROUP}(?::${GROUP}){0,${6 - before}}`
  ]
  return before < 7 ? `(?:${endings.filter(Boolean).join('|')})?` : ''
}

/**
 * What may follow that many groups, each with its colon. Nesting the spellings reads each group only once.
 * @type {(count: number) => string}
 */
function afterGroups(count) {
  const more = count < 7 ? `${GROUP}:${afterGroups(count + 1)}` : GROUP
  return `(?:${count === 6 ? `${IPV4}|` : ''}${more}|:${afterGap(count)})`
}

const IPV6 = `(?:${GROUP}:${afterGroups(1)}|::${afterGap(0)})(?:%${ZONE}+)?`

module.exports = { GROUP, HEX, IPV4, IPV6, OCTET, ZONE }
