'use strict'

const { badOption } = require('./bad-option')
const engine = require('./engine')
const { POLICY_OPTIONS, readOptions, withPolicy } = require('./options')
const { toText } = require('./text')

/** @import { FindOptions, Link } from '../index' */

const FIND_OPTIONS = [...POLICY_OPTIONS, 'schemeless']
const { findLinks, takeLinks } = engine
const table = new Uint32Array(1 + 3 * 1024)

/** @type {(text: string, policy: import('./types').Handle, schemeless: boolean) => Link[]} */
function find(text, policy, schemeless) {
  const count = findLinks(text, policy, Number(schemeless)) ?? 0
  const links = []
  while (links.length < count) {
    const hrefs = takeLinks(table)
    for (let row = 0, hrefStart = 0; row < table[0]; row++) {
      const start = table[3 * row + 1]
      const end = table[3 * row + 2]
      const hrefEnd = hrefStart + table[3 * row + 3]
      const link = text.slice(start, end)
      links.push({ start, end, text: link, href: hrefEnd > hrefStart ? hrefs.slice(hrefStart, hrefEnd) : link })
      hrefStart = hrefEnd
    }
  }
  return links
}

/** @type {(text: string, policy: import('./types').Handle) => Link[]} */
const findAll = (text, policy) => find(text, policy, true)

/** @type {(input: unknown, options?: FindOptions) => Link[]} */
function findUrls(input, options) {
  const text = toText(input) ?? ''
  if (options === undefined) return withPolicy(options, findAll, text)
  const { schemeless = true, ...policyOptions } = readOptions(options, FIND_OPTIONS)
  if (typeof schemeless !== 'boolean') throw badOption('schemeless', 'true or false', schemeless)
  return withPolicy(policyOptions, (_, policy) => find(text, policy, schemeless), text)
}

module.exports = { find, findUrls }
