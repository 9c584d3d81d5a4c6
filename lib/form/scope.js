'use strict'

// The kind of network that an address belongs to, by the core's blocks.

const { ipv4Blocks, ipv6Blocks } = require('../../npm/form-data')

/** @import { Scope } from '../../index' */
/** @import { Host } from './host' */

/** @type {(parts: string[], radix: number, width: number) => string} */
const inBinary = (parts, radix, width) =>
  parts.map(part => parseInt(part, radix).toString(2).padStart(width, '0')).join('')

/**
 * A block with no scope, such as that of `::ffff:10.0.0.1`, has addresses that end in an IPv4 address.
 * @type {(blocks: string[][], bits: string) => Scope}
 */
function scopeIn(blocks, bits) {
  const scope = /** @type {Scope | undefined} */ (blocks.find(([prefix]) => bits.startsWith(prefix))?.[1])
  return scope ?? scopeIn(ipv4Blocks, bits.slice(-32))
}

/** @type {(host: Host) => Scope | undefined} */
function scopeOf({ hostname, kind }) {
  if (kind === 'domain') return undefined
  if (kind === 'ipv4') return scopeIn(ipv4Blocks, inBinary(hostname.split('.'), 10, 8))
  const halves = hostname.split('::')
  const [head, tail = ''] = halves.map(half => inBinary(half.match(/\w+/g) ?? [], 16, 16))
  return scopeIn(ipv6Blocks, head.padEnd(128 - tail.length, '0') + tail)
}

module.exports = { scopeOf }
