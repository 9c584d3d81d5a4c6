'use strict'

const calls = require('../engine/calls')
const { ensureRoom, longestString, outOfMemory } = require('../engine/memory-allowance')
const { badOption, readOptions } = require('../policy/read-options')
const { piecesOf, toWhole } = require('./pieces')

/** How many times as long as a list its entries can be. Punycode turns `㌖` into `xn--nckucudvbh5g`. */
const MOST_GROWTH = 32
/** About what an entry takes on the heap, as a slice of the reply and an item of an array. */
const BYTES_PER_HOST = 48
/** The same for each character of the skipped lines' numbers. */
const BYTES_PER_DIGIT = 3

/** @type {(text: unknown, options?: unknown) => import('../../index').HostList} */
function parseHostList(text, options = {}) {
  const stated = readOptions(typeof options === 'number' ? {} : options, ['subdomains', 'use'])
  const use = stated.get('use')
  if (use !== undefined && use !== 'block' && use !== 'allow') throw badOption('use', '"block" or "allow"', use)
  // A blocked site's subdomains are its own, but an allowed site's may be anybody's.
  const subdomains = stated.has('subdomains') ? stated.get('subdomains') : use === 'block'
  if (typeof subdomains !== 'boolean') throw badOption('subdomains', 'true or false', subdomains)
  const whole = toWhole(text)
  const longestReply = longestString(MOST_GROWTH * whole.length)
  const reply = calls.parseHostList({ pieces: piecesOf(whole), use, subdomains, longestReply })
  if (reply === undefined) throw outOfMemory()
  ensureRoom(BYTES_PER_HOST * reply.hostCount + BYTES_PER_DIGIT * reply.skippedLength)
  return reply.read()
}

module.exports = { parseHostList }
