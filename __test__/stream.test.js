'use strict'

// The command's parts, in this process, where the chunks can be chosen.

const test = require('ava')
const { findUrls } = require('is-url-http')
const { toBlocks } = require('../lib/cli/blocks')
const { toUtf8 } = require('../lib/cli/input')
const { Report } = require('../lib/cli/report')
const { DEFAULT_POLICY } = require('../lib/compiled-policy')
const { awkwardFile } = require('./helpers/files')
const { POLICIES } = require('./helpers/policies')
const { awkwardProse } = require('./helpers/prose')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

// For a terminal, the command leaves out its fast path.
function run(chunks, flags, { options = {}, isTerminal = false, limit = 1e6 } = {}) {
  const seen = { out: '', warnings: [] }
  let fastBytes = 0
  const report = new Report(flags, DEFAULT_POLICY.derive(new Map(Object.entries(options))), {
    isTerminal,
    print: line => (seen.out += `${line}\n`),
    warn: line => seen.warnings.push(line),
    addBytes(bytes) {
      fastBytes += bytes.length
      seen.out += bytes
    }
  })
  report.startFile('-')
  for (const block of toBlocks(toUtf8(chunks), Boolean(flags.find), limit)) report.addBlock(block)
  return { seen: { ...seen, accepted: report.accepted, refused: report.refused }, fastBytes }
}

const inChunks = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => bytes.subarray(index * size, (index + 1) * size))

test('the fast path prints and counts as the general path does', t => {
  const random = createRandom()
  for (const options of POLICIES) {
    const chunks = [awkwardFile(random, sized(500, 5000))]
    for (const flags of [{}, { invert: true }, { normalize: true }]) {
      const [fast, general] = [false, true].map(isTerminal => run(chunks, flags, { options, isTerminal }))
      t.deepEqual(fast.seen, general.seen)
      t.deepEqual([fast.fastBytes, general.fastBytes], [Buffer.byteLength(general.seen.out), 0])
      t.true(fast.fastBytes > 0 && fast.seen.warnings.length > 0)
    }
  }
})

test('where the chunks fall makes no difference', t => {
  const random = createRandom()
  const file = awkwardFile(random, sized(8, 25), awkwardProse)
  const utf16 = Buffer.from(`\ufeff${file}`, 'utf16le')
  for (const bytes of [file, Buffer.from(`\ufeff${file}`), utf16, Buffer.from(utf16).swap16()]) {
    for (const flags of [{}, { json: true }, { find: true, json: true }]) {
      const expected = JSON.stringify(run([bytes], flags).seen)
      const splits = Array.from(bytes.keys(), cut => [bytes.subarray(0, cut), bytes.subarray(cut)])
      for (const chunks of [...splits, inChunks(bytes, 1)]) t.is(JSON.stringify(run(chunks, flags, { limit: 4000 }).seen), expected)
    }
  }
})

test('nor does it around lines that are too long to hold', t => {
  const bytes = awkwardFile(createRandom(), 200, awkwardProse)
  for (const flags of [{}, { json: true }, { find: true, json: true }]) {
    const [expected, ...others] = Array.from({ length: 40 }, (_, size) => run(inChunks(bytes, size + 1), flags, { limit: 40 }).seen)
    t.regex(JSON.stringify(expected), /too long/)
    for (const seen of others) t.deepEqual(seen, expected)
  }
})

test('--find reads a long line in pieces, and gives the links of the whole', t => {
  const links = Array.from({ length: 200 }, (_, index) => `https://example.com/é${index}`)
  for (const text of [links.join(' '), JSON.stringify(links), links.map(link => `<td>${link}</td>`).join('')]) {
    const { out } = run(inChunks(Buffer.from(text), 50), { find: true, json: true }, { limit: 200 }).seen
    t.deepEqual(out.trim().split('\n').map(line => JSON.parse(line)), findUrls(text).map(link => ({ line: 1, ...link })))
  }
})
