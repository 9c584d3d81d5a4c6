'use strict'

// The suffix list, which needs the addon to have been built, and how old the data is.

const fs = require('node:fs')
const path = require('node:path')
const { lockedCrates } = require('./cargo')
const { fail } = require('./run')

/** @import { Crate } from './cargo' */

/** @type {Crate[] | undefined} */
let crates
/** @type {(name: string) => Crate} */
function crate(name) {
  crates ??= lockedCrates()
  return crates.find(known => known.name === name) ?? fail(`Cargo.lock has no ${name}.`)
}

/** @type {(name: string, file: string) => string} */
const readFromCrate = (name, file) => fs.readFileSync(path.join(crate(name).manifest_path, '..', file), 'utf8')

/**
 * The rules of the Public Suffix List in ASCII, grouped as the core's site.rs reads them. The rules `*.ck` and
 * `!www.ck` give `ck:*,!www`.
 */
function suffixes() {
  const { check } = require('..').createPolicy({ hosts: 'any' })
  /** @type {Map<string, string[]>} */
  const labelsUnder = new Map()
  for (const rule of readFromCrate('psl', 'data/rules.txt').trim().split(/\s+/)) {
    const mark = rule.startsWith('!') ? '!' : ''
    const url = check(`https://${rule.slice(mark.length)}`)
    if (!url.ok) return fail(`The suffix rule "${rule}" is no name.`)
    const [label, ...rest] = url.hostname.split('.')
    // A rule such as `com` need not be kept, as a last label is always a suffix.
    if (rest.length === 0) continue
    const parent = rest.join('.')
    labelsUnder.set(parent, [...(labelsUnder.get(parent) ?? []), mark + label])
  }
  return [...labelsUnder].map(([parent, labels]) => `${parent}:${labels}`)
}

/**
 * One sentence, for `--version` and the README.
 * @param {string} unicodeVersion
 */
function describeData(unicodeVersion) {
  const date =
    /\d{4}-\d\d-\d\d/.exec(readFromCrate('tld', 'build.rs'))?.[0] ?? fail('The tld crate no longer dates its list.')
  const domains = process.env.TLD_LIST ? 'the top-level domains of TLD_LIST' : `the IANA top-level domains of ${date}`
  const taken = crate('is-url-http-core').metadata['suffixes-taken']
  const suffixList = `the Public Suffix List of psl ${crate('psl').version}, taken on ${taken}`
  return `Unicode ${unicodeVersion}, ${domains}, and ${suffixList}.`
}

module.exports = { describeData, suffixes }
