'use strict'

// Moves the TLDs, the Public Suffix List and Unicode to their newest, rebuilds, and prints what changed as Markdown.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { lockedCrates } = require('./cargo')
const { fail, root, run } = require('./run')

const LIST_CRATES = /^(?:tld|psl)$/
const UNICODE_CRATES = /^(?:icu_.*|idna.*|unicode-(?:normalization|script|security))$/
/** The tests hold the parser to these, so they move with Unicode. */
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
const updateCrates = names =>
  void run('cargo', [
    'update',
    ...lockedCrates()
      .map(({ name }) => name)
      .filter(name => names.test(name))
  ])

/** Builds, and gives the data that it was built with. */
function build() {
  run(process.execPath, ['scripts/build.js'])
  const [tlds, groups, description] = ['tlds', 'suffixes', 'data'].map(name => read(`npm/${name}.js`).split("'")[1])
  const rules = groups.split(' ').map(group => group.split(':'))
  return {
    description,
    tlds: tlds.split(' '),
    suffixes: rules.flatMap(([parent, labels]) => labels.split(',').map(label => `${label}.${parent}`))
  }
}

/** False, and nothing changes, while some of the crates have a new Unicode and others do not yet. */
function updateUnicode() {
  const lock = read('Cargo.lock')
  updateCrates(UNICODE_CRATES)
  const { status, stderr } = spawnSync('cargo', ['check', '--locked'], { cwd: root, encoding: 'utf8' })
  if (status !== 0) {
    fs.writeFileSync(path.join(root, 'Cargo.lock'), lock)
    return stderr.includes('not at one version of Unicode') ? false : fail(stderr)
  }
  run('npm', ['install', '--save-dev', '--save-exact', '--ignore-scripts', ...REFERENCES.map(name => `${name}@latest`)])
  return true
}

/** @type {(title: string, names: string[], others: string[]) => string[]} */
function listMissing(title, names, others) {
  const known = new Set(others)
  const missing = names.filter(name => !known.has(name))
  const shown = missing.slice(0, MOST_NAMES_SHOWN).map(name => `\`${name}\``)
  return missing.length === 0
    ? []
    : [`- ${title} (${missing.length}): ${shown.join(', ')}${missing.length > shown.length ? ', …' : ''}`]
}

const suffixVersion = () => lockedCrates().find(({ name }) => name === 'psl')?.version

const [before, oldSuffixVersion] = [build(), suffixVersion()]
updateCrates(LIST_CRATES)
if (suffixVersion() !== oldSuffixVersion)
  replaceIn('Cargo.toml', /(?<=^suffixes-taken = ").*(?=")/m, new Date().toISOString().slice(0, 10))
const isUnicodeNewest = updateUnicode()
const after = build()

// The fuzz targets build the core from a lock file of their own.
fs.copyFileSync(path.join(root, 'Cargo.lock'), path.join(root, 'fuzz/Cargo.lock'))
run('cargo', ['update', '--workspace', '--quiet', '--manifest-path=fuzz/Cargo.toml'])
replaceIn('README.md', /(?<=^- It is built with ).*/m, after.description)

const report = [
  ...(before.description === after.description
    ? [`The data is as it was: ${after.description}`]
    : [`Was: ${before.description}`, '', `Now: ${after.description}`]),
  '',
  ...listMissing('New TLDs', after.tlds, before.tlds),
  ...listMissing('Retired TLDs', before.tlds, after.tlds),
  ...listMissing('New suffix rules', after.suffixes, before.suffixes),
  ...listMissing('Retired suffix rules', before.suffixes, after.suffixes),
  ...(isUnicodeNewest ? [] : ['- Unicode stays, as its crates have not all moved to the new version yet.'])
]
console.log(report.join('\n').trim())
