'use strict'

// Collects the licence notices of everything compiled into the addon or the WebAssembly, from each crate's own files.

const fs = require('node:fs')
const path = require('node:path')
const { lockedCrates } = require('./cargo')
const { fail, root, run } = require('./run')

/** @import { Crate } from './cargo' */

const NOTICE_FILE = /^(?:licen[cs]e|copying|copyright|notice|unlicense)/i
/** Build scripts turn these crates' data into tables, which are compiled in though the crates are not. */
const TABLE_SOURCES = ['entities', 'tld', 'unicode-script', 'unicode-security']
const SUFFIX_NOTICE =
  'The Public Suffix List, from https://publicsuffix.org/list/, is under the Mozilla Public License 2.0: ' +
  'https://mozilla.org/MPL/2.0/'
const RULE = '='.repeat(78)

/**
 * The crates compiled in for any target, so that one file of notices serves every binary.
 * @returns {Crate[]}
 */
function cratesCompiledIn() {
  const tree = run('cargo', [
    'tree',
    '--locked',
    '--package=is-url-http',
    '--all-features',
    '--edges=normal,no-proc-macro',
    '--target=all',
    '--prune=psl',
    '--prefix=none',
    '--format={p}'
  ])
  const linked = new Set(tree.split('\n').map(line => line.split(' ', 2).join(' ')))
  const coreCrates = lockedCrates()
    .filter(({ name }) => !name.startsWith('is-url-http'))
    .filter(({ name, version }) => linked.has(`${name} v${version}`) || TABLE_SOURCES.includes(name))
  const lzmaCrates = lockedCrates('build/lzma').filter(({ name }) => name !== 'lzma')
  return [...coreCrates, ...lzmaCrates].sort((a, b) => (a.name < b.name ? -1 : 1))
}

/** @type {(file: string) => string} */
const read = file => fs.readFileSync(file, 'utf8').replaceAll('\r', '').replace(/^\n+/, '').trimEnd()

/** The MIT licence without its copyright line, from our own licence file. */
const [, MIT_TERMS] = read(path.join(root, 'LICENSE')).split(/(?=Permission is hereby granted)/)

/** @type {(holder: string) => string} */
const mitFor = holder => `Copyright (c) ${holder}\n\n${MIT_TERMS}`

/** @type {(crate: Crate) => string[]} */
function textsOf({ name, license, manifest_path: manifest, authors }) {
  const folder = path.dirname(manifest)
  const files = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(file => file.isFile() && NOTICE_FILE.test(file.name))
  // Where a crate offers a choice, we take MIT, whose text is a tenth of Apache's.
  const offersMit = /^MIT$|^MIT(?: OR |\/)[\w.-]+$|^[\w.-]+(?: OR |\/)MIT$/.test(license)
  const names = files.map(file => file.name).filter(file => !(offersMit && /apache|unlicense/i.test(file)))
  if (names.length > 0) return names.sort().map(file => read(path.join(folder, file)))
  // Some crates are published without their licence file.
  if (!offersMit) fail(`The crate ${name} has no licence file, and its licence is ${license}.`)
  const authorNames = authors.map(author => author.replace(/ *<.*/, '')).join(', ')
  return [mitFor(authorNames || `the authors of ${name}`)]
}

/** @type {(titles: string[], text: string) => string} */
const section = (titles, text) => ['', RULE, ...titles, RULE, '', text, ''].join('\n')

/** The whole file of notices. Each licence text appears once, under the titles of everything that it covers. */
function notices() {
  /** @type {Map<string, string[]>} */
  const covered = new Map([
    [mitFor('The Rust Project Contributors'), ["Rust's standard library (MIT OR Apache-2.0)"]],
    [mitFor('2014 Alex Crichton'), ['dlmalloc, its allocator in WebAssembly (MIT OR Apache-2.0)']],
    [SUFFIX_NOTICE, ['The Public Suffix List, in suffixes.js (MPL-2.0)']]
  ])
  for (const crate of cratesCompiledIn()) {
    const title = `${crate.name} ${crate.version} (${crate.license})`
    for (const text of textsOf(crate)) covered.set(text, [...(covered.get(text) ?? []), title])
  }
  const sections = [...covered].map(([text, titles]) => section(titles, text))
  const heading = 'The binaries, the WebAssembly and the lists of is-url-http hold code or data of the following.\n'
  return heading + sections.join('')
}

module.exports = { SUFFIX_NOTICE, notices, section }
