'use strict'

// IP addresses in the spellings that every parser reads alike.

const { DOTTED_DECIMAL } = require('./runtime-url')

const GROUP = /^[\da-f]{1,4}$/i

/** @type {(text: string) => boolean} */
function isIpv6(text) {
  // An IPv4 ending counts as two groups, so `::ffff:1.2.3.4` is checked as `::ffff:0:0`.
  const lastStart = text.lastIndexOf(':') + 1
  const inHex = DOTTED_DECIMAL.test(text.slice(lastStart)) ? `${text.slice(0, lastStart)}0:0` : text
  const halves = inHex.split('::', 3)
  if (halves.length > 2) return false
  const groups = halves.flatMap(half => (half === '' ? [] : half.split(':', 9)))
  // An address has eight groups, and a `::` stands for at least one.
  const hasGap = halves.length === 2
  const hasRightLength = hasGap ? groups.length < 8 : groups.length === 8
  return hasRightLength && groups.every(group => GROUP.test(group))
}

/**
 * Whether the host is dotted decimal IPv4, or IPv6 in brackets.
 * @type {(host: string) => boolean}
 */
exports.isPlainAddress = host => {
  const isInBrackets = host.startsWith('[') && host.endsWith(']')
  return isInBrackets ? isIpv6(host.slice(1, -1)) : DOTTED_DECIMAL.test(host)
}
