'use strict'

const calls = require('../engine/calls')
const { ensureRoom, longestString, outOfMemory } = require('../engine/memory-allowance')
const { badOption, invalid, readOptions } = require('../policy/read-options')
const { asWhole, notText, piecesOf } = require('./pieces')

/** How many times as long as a list its entries can be. Punycode turns `㌖` into `xn--nckucudvbh5g`. */
const MOST_GROWTH = 32
/** About what an entry takes on the heap, as a slice of the reply and an item of an array. */
const BYTES_PER_HOST = 48
/** The same for each character of the skipped lines' numbers. */
const BYTES_PER_DIGIT = 3

const VISIBLE = /[\p{L}\p{N}\p{P}\p{S}]/u

/**
 * A failed download must not pass for a list that blocks nothing. Only a list of comments may be empty.
 * @type {(whole: import('./pieces').Whole, skipped: number[]) => void}
 */
function checkEmptyList(whole, skipped) {
  /** @type {(reason: string) => TypeError} */
  const notAList = reason => invalid(`This is not a host list: ${reason}.`, 'ERR_NOT_A_HOST_LIST')
  if (skipped.length > 0) throw notAList(`it gives no entry, and line ${skipped[0]} was skipped`)
  for (const piece of piecesOf(whole)) if (VISIBLE.test(piece)) return
  throw notAList('it is blank')
}

/** @type {(text: unknown, options?: unknown) => import('../../index').HostList} */
function parseHostList(text, options = {}) {
  const stated = readOptions(options, ['subdomains', 'use'])
  const use = stated.get('use')
  if (use !== 'block' && use !== 'allow') throw badOption('use', '"block" or "allow"', use)
  // A blocked site's subdomains are its own, but an allowed site's may be anybody's.
  const subdomains = stated.has('subdomains') ? stated.get('subdomains') : use === 'block'
  if (typeof subdomains !== 'boolean') throw badOption('subdomains', 'true or false', subdomains)
  const whole = asWhole(text)
  if (whole === undefined) throw notText('parseHostList', text)
  const longestReply = longestString(MOST_GROWTH * whole.length)
  const reply = calls.parseHostList({ pieces: piecesOf(whole), use, subdomains, longestReply })
  if (reply === undefined) throw outOfMemory()
  ensureRoom(BYTES_PER_HOST * reply.hostCount + BYTES_PER_DIGIT * reply.skippedLength)
  const list = reply.read()
  if (list.hosts.length === 0) checkEmptyList(whole, list.skipped)
  return list
}

module.exports = { parseHostList }
