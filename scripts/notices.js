'use strict'

// The licence notices of all that is compiled into the addon or the WebAssembly, from each crate's own files.

const fs = require('node:fs')
const path = require('node:path')
const { fail, root, run } = require('./run')

/** @typedef {{ name: string, version: string, license: string, manifest_path: string, repository: string | null, authors: string[] }} Crate */

const NOTICE_FILE = /^(?:licen[cs]e|copying|copyright|notice|unlicense)/i
/** Build scripts turn these crates' data into tables, which are compiled in though the crates are not. */
const TABLE_SOURCES = ['tld', 'unicode-script', 'unicode-security']
const RULE = '='.repeat(78)

/** @returns {Crate[]} For every target, so that one file serves each binary. */
function cratesCompiledIn() {
  const selection = ['--locked', '--features=node,wasm']
  const tree = run('cargo', ['tree', ...selection, '--edges=normal,no-proc-macro', '--target=all', '--prefix=none', '--format={p}'])
  const linked = new Set(tree.split('\n').map(line => line.split(' ', 2).join(' ')))
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(run('cargo', ['metadata', ...selection, '--format-version=1']))
  return packages
    .filter(({ name, version }) => name !== 'is-url-http' && (linked.has(`${name} v${version}`) || TABLE_SOURCES.includes(name)))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
}

/** @type {(file: string) => string} */
const read = file => fs.readFileSync(file, 'utf8').replaceAll('\r', '').replace(/^\n+/, '').trimEnd()

/** @type {(holder: string) => string} Our own licence file has the terms, below its copyright line. */
const mitFor = holder => `Copyright (c) ${holder}\n\n${read(path.join(root, 'LICENSE')).replace(/^[^]*?(?=Permission is)/, '')}`

/** @type {(crate: Crate) => string[]} */
function textsOf({ name, license, manifest_path: manifest, authors }) {
  const folder = path.dirname(manifest)
  const files = fs.readdirSync(folder, { withFileTypes: true }).filter(file => file.isFile() && NOTICE_FILE.test(file.name))
  if (files.length > 0) return files.map(file => file.name).sort().map(file => read(path.join(folder, file)))
  // Some crates are published without their licence file.
  if (!/^MIT$|^MIT OR | OR MIT$/.test(license)) fail(`The crate ${name} has no licence file, and its licence is ${license}.`)
  return [mitFor(authors.map(author => author.replace(/ *<.*/, '')).join(', ') || `the authors of ${name}`)]
}

/** @type {(titles: string[], text: string) => string} */
const section = (titles, text) => ['', RULE, ...titles, RULE, '', text, ''].join('\n')

/** Each text comes once, after all that it covers. */
function notices() {
  /** @type {Map<string, string[]>} */
  const covered = new Map([
    [mitFor('The Rust Project Contributors'), ["Rust's standard library (MIT OR Apache-2.0)"]],
    [mitFor('2014 Alex Crichton'), ['dlmalloc, its allocator in WebAssembly (MIT OR Apache-2.0)']]
  ])
  for (const crate of cratesCompiledIn()) {
    const title = `${crate.name} ${crate.version} (${crate.license})`
    for (const text of textsOf(crate)) covered.set(text, [...(covered.get(text) ?? []), title])
  }
  const sections = [...covered].map(([text, titles]) => section(titles, text))
  return ['The binaries and the WebAssembly of is-url-http hold code or data of the following.\n', ...sections].join('')
}

module.exports = { notices, section }
