'use strict'

const { checkUrl, createPolicy, normalizeUrl } = require('../..')
const { hostileUrls } = require('../../__test__/helpers/hostile')
const { flat } = require('../inputs')
const { measure } = require('../measure')
const { reportGrowth } = require('./hostile-growth')

const LONGEST_URL = 2_000_000

/** @type {(url: string) => URL | undefined} */
function parse(url) {
  try {
    return new URL(url)
  } catch {
    return undefined
  }
}

/** The options under which a host may be longer than the DNS allows, beside the default rule and Node's own parser. */
function compareHugeUrls() {
  const contenders = {
    'new URL': parse,
    checkUrl,
    trustHosts: createPolicy({ trustHosts: ['*.corp.internal'] }).check,
    "hosts: 'any'": createPolicy({ hosts: 'any' }).check
  }
  /** @type {(title: string, cells: string[]) => void} */
  const printRow = (title, cells) =>
    console.log(`  ${title.padEnd(24)}${cells.map(cell => cell.padStart(14)).join('')}`)
  console.log(`\nHostile URLs of ${LONGEST_URL} characters, in ms`)
  printRow('', Object.keys(contenders))
  for (const [name, make] of Object.entries(hostileUrls)) {
    const times = Object.values(measure(contenders, flat([make(LONGEST_URL)]), 3))
    printRow(
      name,
      times.map(time => (time / 1e6).toFixed(1))
    )
  }
}

module.exports = () => {
  // `hosts: 'any'` lets the long hosts through to the later stages.
  const { clean, key, display } = createPolicy({
    hosts: 'any',
    unwrap: true,
    sortQuery: true,
    protectHosts: ['example.org']
  })
  for (const [name, call] of Object.entries({ normalizeUrl, cleanUrl: clean, urlKey: key, displayUrl: display })) {
    reportGrowth(`Hostile URLs: ${name}`, hostileUrls, call)
  }
  compareHugeUrls()
}
