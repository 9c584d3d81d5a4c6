'use strict'

const { calls } = require('../engine/calls')
const { ensureRoom, outOfMemory } = require('../engine/memory-allowance')
const { invalid } = require('../invalid')
const { badOption, readOptions } = require('../policy/read-options')
const { asWhole, notText, piecesOf } = require('./pieces')

/** V8 makes no longer string. */
const LONGEST_STRING = 2 ** 29 - 24
/** About what an entry takes on the heap, as a slice of a string and an item of an array. */
const BYTES_PER_HOST = 48
const BYTES_PER_SKIPPED_LINE = 24

/** @type {(whole: import('./pieces').Whole) => string | undefined} */
function firstVisible(whole) {
  for (const piece of piecesOf(whole)) {
    const found = /[\p{L}\p{N}\p{P}\p{S}]/u.exec(piece)
    if (found) return found[0]
  }
}

/**
 * A failed download must not pass for a list. Only a list of comments may be empty.
 * @type {(whole: import('./pieces').Whole, list: import('../../index').HostList) => void}
 */
function checkIsList(whole, { hosts, skipped }) {
  /** @type {(reason: string) => TypeError} */
  const notAList = reason => invalid(`This is not a host list: ${reason}.`, 'ERR_NOT_A_HOST_LIST')
  if (hosts.length > skipped.length) return
  const first = firstVisible(whole)
  if (first === undefined) throw notAList('it is blank')
  if (skipped.length === 0) return
  if (hosts.length === 0) throw notAList(`it gives no entry, and line ${skipped[0]} was skipped`)
  // A line of a style sheet, such as `.page`, reads as an entry. A list that is served inside a page has far more.
  if (first === '<') throw notAList('it is a web page')
}

/** @type {(whole: import('./pieces').Whole, blocks: boolean, subdomains: boolean) => import('../../index').HostList} */
function readList(whole, blocks, subdomains) {
  // A `vm` timeout runs no `finally`, so an earlier call may have left some text.
  calls.dropHostList()
  try {
    for (const piece of piecesOf(whole)) calls.addToHostList(piece)
    const size = calls.parseHostList(blocks, subdomains)
    if (size.characters > LONGEST_STRING) throw outOfMemory()
    ensureRoom(size.characters + BYTES_PER_HOST * size.hosts + BYTES_PER_SKIPPED_LINE * size.skipped)
    const { hosts: lines, skipped } = calls.takeHostList()
    const hosts = lines.split('\n')
    hosts.pop()
    return { hosts, skipped }
  } finally {
    calls.dropHostList()
  }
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
  const list = readList(whole, use === 'block', subdomains)
  checkIsList(whole, list)
  return list
}

module.exports = { parseHostList }
