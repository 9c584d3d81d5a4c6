'use strict'

const { textFunction } = require('./core')
const { ensureRoom } = require('./memory-allowance')
const { badOption, readOptions } = require('./read-options')
const { toText } = require('./text')

const parseExact = textFunction('parseHostList')
const parseWithSubdomains = textFunction('parseHostListWithSubdomains')

/** About what the arrays take on the heap for each character of the core's reply. */
const BYTES_PER_CHARACTER = 3

/** @type {(text: unknown, options?: unknown) => import('../index').HostList} */
function parseHostList(text, options = {}) {
  const { subdomains } = { subdomains: false, ...Object.fromEntries(readOptions(options, ['subdomains'])) }
  if (typeof subdomains !== 'boolean') throw badOption('subdomains', 'true or false', subdomains)
  const reply = String((subdomains ? parseWithSubdomains : parseExact)(toText(text) ?? ''))
  ensureRoom(BYTES_PER_CHARACTER * reply.length)
  const hosts = reply.split('\n')
  return { hosts, skipped: JSON.parse(String(hosts.pop())) }
}

module.exports = { parseHostList }
