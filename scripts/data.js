'use strict'

// The data that the build writes out for JavaScript, and how old it is. Some of it needs the addon to have been built.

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
 * Sorted words as lib/portable/tlds.js reads them. In a gzipped bundle, the TLDs then take a fifth less.
 * @param {string[]} words
 */
function frontCoded(words) {
  // The code around them is full of these characters, so gzip spends few bits on each.
  const marks = '{,=(.):;}'
  const coded = words.map((word, index) => {
    const previous = words[index - 1] ?? ''
    let shared = 0
    while (shared < marks.length - 1 && word[shared] === previous[shared]) shared++
    return marks[shared] + word.slice(shared)
  })
  return { marks, names: coded.join('') }
}

/** `urlField` lacks the options that give these. */
const NOT_OF_FORM = ['HOST_BLOCKED', 'PORT_NOT_ALLOWED', 'LOOKALIKE_HOST']

/** The message of each code under `defaultScheme`, and what it becomes if `schemes` has only http or only https. */
function formMessages() {
  /** @type {Record<string, object>} */
  const messages = {}
  for (const [code, ...wordings] of require('../lib/engine/calls').vocabulary.refusals) {
    if (NOT_OF_FORM.includes(code)) continue
    // See `Wording::index` in the core.
    const [any, http, https] = wordings.filter((_, index) => index % 2 === 1)
    messages[code] ??= http === any && https === any ? { any } : { any, http, https }
  }
  return messages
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

module.exports = { describeData, formMessages, frontCoded, suffixes }
