'use strict'

// The lists that plain JavaScript needs, and how old the data is. Each function needs the addon to have been built.

const fs = require('node:fs')
const path = require('node:path')
const { lockedCrates } = require('./cargo')
const { fail } = require('./run')

/** @import { Crate } from './cargo' */

/** @type {(name: string, text?: string) => string} */
const ask = (name, text = '') =>
  require('../lib/engine/core').textFunction(name)(text) ?? fail(`${name} gave nothing for "${text}".`)

/** @type {Crate[] | undefined} */
let crates
/** @type {(name: string) => Crate} */
const crate = name =>
  (crates ??= lockedCrates()).find(known => known.name === name) ?? fail(`Cargo.lock has no ${name}.`)

/** @type {(name: string, file: string) => string} */
const readFromCrate = (name, file) => fs.readFileSync(path.join(crate(name).manifest_path, '..', file), 'utf8')

const tlds = () => ask('tlds').split(' ').sort()

const unicodeTlds = () =>
  tlds()
    .filter(tld => tld.startsWith('xn--'))
    .map(tld => ask('fromPunycode', tld.slice('xn--'.length)))

/** The rules of the Public Suffix List, in ASCII, as lib/functions/site.js reads them: `*.ck` and `!www.ck` give `ck:*,!www`. */
function suffixes() {
  const { check } = require('..').createPolicy({ hosts: 'any' })
  /** @type {Map<string, string[]>} */
  const labelsUnder = new Map()
  for (const rule of readFromCrate('psl', 'data/rules.txt').trim().split(/\s+/)) {
    const mark = rule.startsWith('!') ? '!' : ''
    const url = check(`https://${rule.slice(mark.length)}`)
    const [label, ...rest] = url.ok ? url.hostname.split('.') : fail(`The suffix rule "${rule}" is no name.`)
    // Any last label is a suffix without a rule.
    if (rest.length > 0) labelsUnder.set(rest.join('.'), [...(labelsUnder.get(rest.join('.')) ?? []), mark + label])
  }
  return [...labelsUnder].map(([parent, labels]) => `${parent}:${labels}`)
}

/** One sentence, for `--version` and the README. */
function describeData() {
  const date =
    /\d{4}-\d\d-\d\d/.exec(readFromCrate('tld', 'build.rs'))?.[0] ?? fail('The tld crate no longer dates its list.')
  const domains = process.env.TLD_LIST ? 'the top-level domains of TLD_LIST' : `the IANA top-level domains of ${date}`
  const taken = crate('is-url-http').metadata['suffixes-taken']
  return `Unicode ${ask('unicodeVersion')}, ${domains}, and the Public Suffix List of psl ${crate('psl').version}, taken on ${taken}.`
}

module.exports = { describeData, suffixes, tlds, unicodeTlds }
