'use strict'

const calls = require('../engine/calls')
const { ensureRoom } = require('../engine/memory-allowance')
const { badOption, readOptions } = require('../policy/read-options')
const { toWholeText } = require('../text')

/** About what the arrays take on the heap for each character of the core's reply. */
const BYTES_PER_CHARACTER = 3

/** @type {(text: unknown, options?: unknown) => import('../../index').HostList} */
function parseHostList(text, options = {}) {
  const stated = readOptions(typeof options === 'number' ? {} : options, ['subdomains', 'use'])
  const use = stated.get('use')
  if (use !== undefined && use !== 'block' && use !== 'allow') throw badOption('use', '"block" or "allow"', use)
  // A blocked site's subdomains are its own, but an allowed site's may be anybody's.
  const subdomains = stated.has('subdomains') ? stated.get('subdomains') : use === 'block'
  if (typeof subdomains !== 'boolean') throw badOption('subdomains', 'true or false', subdomains)
  const list = { text: toWholeText(text), use, subdomains }
  return calls.parseHostList(list, characters => ensureRoom(BYTES_PER_CHARACTER * characters))
}

module.exports = { parseHostList }
