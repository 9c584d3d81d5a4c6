'use strict'

// Moves the TLDs, the Public Suffix List and Unicode to their newest, rebuilds, and prints what changed as Markdown.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { lockedCrates } = require('./cargo')
const { fail, root, run } = require('./run')

const LIST_CRATES = /^(?:tld|psl)$/
const UNICODE_CRATES = /^(?:icu_.*|idna.*|unicode-(?:normalization|script|security))$/
/** The tests compare the parser with these npm packages, so they are updated along with Unicode. */
const REFERENCES = ['whatwg-url', 'tr46']
const MOST_NAMES_SHOWN = 40

/** @type {(file: string) => string} */
const read = file => fs.readFileSync(path.join(root, file), 'utf8')

/** @type {(file: string, pattern: RegExp, text: string) => void} */
function replaceIn(file, pattern, text) {
  if (!pattern.test(read(file))) fail(`${file} has no match for ${pattern}.`)
  fs.writeFileSync(path.join(root, file), read(file).replace(pattern, text))
}

/** @type {(names: RegExp) => void} */
function updateCrates(names) {
  const crates = lockedCrates().filter(({ name }) => names.test(name))
  run('cargo', ['update', ...crates.map(({ name }) => name)])
}

/**
 * The one string that a generated module in npm/ exports.
 * @type {(name: string) => string}
 */
const readGenerated = name => read(`npm/${name}.js`).split("'")[1]

/** Builds, and gives the data that it was built with. */
function build() {
  run(process.execPath, ['scripts/build.js'])
  // The suffixes are grouped by parent: `ac:com,edu` stands for `com.ac` and `edu.ac`.
  const groups = readGenerated('suffixes').split(' ')
  const rules = groups.map(group => group.split(':'))
  return {
    description: readGenerated('data'),
    tlds: readGenerated('tlds').split(' '),
    suffixes: rules.flatMap(([parent, labels]) => labels.split(',').map(label => `${label}.${parent}`))
  }
}

/**
 * Updates the Unicode crates and gives true. If only some of them have moved to a new version of Unicode, it restores
 * Cargo.lock and gives false.
 */
function updateUnicode() {
  const lock = read('Cargo.lock')
  updateCrates(UNICODE_CRATES)
  const { status, stderr } = spawnSync('cargo', ['check', '--locked'], { cwd: root, encoding: 'utf8' })
  if (status !== 0) {
    fs.writeFileSync(path.join(root, 'Cargo.lock'), lock)
    if (!stderr.includes('not at one version of Unicode')) fail(stderr)
    return false
  }
  run('npm', ['install', '--save-dev', '--save-exact', '--ignore-scripts', ...REFERENCES.map(name => `${name}@latest`)])
  return true
}

/**
 * A line of the report for the `names` that `others` lacks, or no line if there are none.
 * @type {(title: string, names: string[], others: string[]) => string[]}
 */
function listMissing(title, names, others) {
  const known = new Set(others)
  const missing = names.filter(name => !known.has(name))
  if (missing.length === 0) return []
  const shown = missing.slice(0, MOST_NAMES_SHOWN).map(name => `\`${name}\``)
  const more = missing.length > shown.length ? ', …' : ''
  return [`- ${title} (${missing.length}): ${shown.join(', ')}${more}`]
}

const suffixVersion = () => lockedCrates().find(({ name }) => name === 'psl')?.version

const before = build()
const oldSuffixVersion = suffixVersion()
updateCrates(LIST_CRATES)
if (suffixVersion() !== oldSuffixVersion) {
  replaceIn('crates/core/Cargo.toml', /(?<=^suffixes-taken = ").*(?=")/m, new Date().toISOString().slice(0, 10))
}
const isUnicodeNewest = updateUnicode()
const after = build()

// The fuzz targets build the core from a lock file of their own.
fs.copyFileSync(path.join(root, 'Cargo.lock'), path.join(root, 'fuzz/Cargo.lock'))
run('cargo', ['update', '--workspace', '--quiet', '--manifest-path=fuzz/Cargo.toml'])
replaceIn('README.md', /(?<=^- It is built with ).*/m, after.description)

const summary =
  before.description === after.description
    ? `The data is as it was: ${after.description}`
    : `Was: ${before.description}\n\nNow: ${after.description}`
const report = [
  summary,
  '',
  ...listMissing('New TLDs', after.tlds, before.tlds),
  ...listMissing('Retired TLDs', before.tlds, after.tlds),
  ...listMissing('New suffix rules', after.suffixes, before.suffixes),
  ...listMissing('Retired suffix rules', before.suffixes, after.suffixes)
]
if (!isUnicodeNewest) report.push('- Unicode stays, as its crates have not all moved to the new version yet.')
console.log(report.join('\n').trim())
