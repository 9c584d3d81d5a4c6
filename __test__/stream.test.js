'use strict'

// The command's parts, in this process, where the chunks can be chosen.

const test = require('ava')
const { createPolicy, findUrls } = require('is-url-http')
const { toUtf8 } = require('../lib/cli/encoding')
const { readLines } = require('../lib/cli/lines')
const { Report } = require('../lib/cli/report')
const { TableReader, inspectTable } = require('../lib/cli/table')
const { DEFAULT_POLICY } = require('../lib/compiled-policy')
const { awkwardFile, awkwardTable } = require('./helpers/files')
const { POLICIES } = require('./helpers/policies')
const { awkwardProse } = require('./helpers/prose')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

// For a terminal, the command leaves out its fast path.
async function run(chunks, flags, { options = {}, isTerminal = false, limit = 1e6 } = {}) {
  const seen = { out: '', warnings: [] }
  let fastBytes = 0
  const report = new Report(flags, DEFAULT_POLICY.derive(new Map(Object.entries(options))), {
    isTerminal,
    print: line => (seen.out += `${line}\n`),
    printRow: row => (seen.out += row.toString('latin1')),
    warn: line => seen.warnings.push(line),
    addBytes(bytes) {
      fastBytes += bytes.length
      seen.out += bytes.toString(flags.column ? 'latin1' : 'utf8')
    }
  })
  const text = await toUtf8(chunks)
  report.startFile('-', text.encoding)
  if (flags.column) {
    const table = await inspectTable(text.chunks, flags, '-')
    await new TableReader(report, limit).read(table.chunks, table.layout, false).catch(error => seen.warnings.push(error.message))
  } else {
    await readLines(text.chunks, report, limit)
  }
  return { seen: { ...seen, accepted: report.accepted, refused: report.refused }, fastBytes }
}

// The options for cleaning go only with --clean or --key.
const formsUnder = ({ unwrap }) => [
  ...(unwrap ? [] : [{}, { invert: true }, { normalize: true }, { display: true }]),
  { clean: true, unwrap },
  { key: true, unwrap }
]

const inChunks = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => bytes.subarray(index * size, (index + 1) * size))

test('the fast path prints and counts as the general path does', async t => {
  const random = createRandom()
  for (const options of POLICIES) {
    const chunks = [awkwardFile(random, sized(500, 5000))]
    for (const flags of formsUnder(options)) {
      const [fast, general] = await Promise.all([false, true].map(isTerminal => run(chunks, flags, { options, isTerminal })))
      t.deepEqual(fast.seen, general.seen)
      const withoutTabs = general.seen.out.replace(/[^\n]*\n/g, line => (line.includes('\t') ? '' : line))
      t.deepEqual([fast.fastBytes, general.fastBytes], [Buffer.byteLength(withoutTabs), 0])
      t.true(fast.fastBytes > 0 && fast.seen.warnings.length > 0)
    }
  }
})

test('where the chunks fall makes no difference', async t => {
  const random = createRandom()
  const file = awkwardFile(random, sized(8, 25), awkwardProse)
  const utf16 = Buffer.from(`\ufeff${file}`, 'utf16le')
  for (const bytes of [file, Buffer.from(`\ufeff${file}`), utf16, Buffer.from(utf16).swap16()]) {
    for (const flags of [{}, { json: true }, { find: true, json: true }]) {
      const expected = JSON.stringify((await run([bytes], flags)).seen)
      const splits = Array.from(bytes.keys(), cut => [bytes.subarray(0, cut), bytes.subarray(cut)])
      for (const chunks of [...splits, inChunks(bytes, 1)]) t.is(JSON.stringify((await run(chunks, flags, { limit: 4000 })).seen), expected)
    }
  }
})

test('nor does it around lines that are too long to hold', async t => {
  const bytes = awkwardFile(createRandom(), 200, awkwardProse)
  for (const flags of [{}, { json: true }, { find: true, json: true }]) {
    const [expected, ...others] = await Promise.all(
      Array.from({ length: 40 }, async (_, size) => (await run(inChunks(bytes, size + 1), flags, { limit: 40 })).seen)
    )
    t.regex(JSON.stringify(expected), /too long/)
    for (const seen of others) t.deepEqual(seen, expected)
  }
})

test('--find reads a long line in pieces, and gives the links of the whole', async t => {
  const links = Array.from({ length: 200 }, (_, index) => `https://example.com/é${index}`)
  for (const text of [links.join(' '), JSON.stringify(links), links.map(link => `<td>${link}</td>`).join('')]) {
    const { out } = (await run(inChunks(Buffer.from(text), 50), { find: true, json: true }, { limit: 200 })).seen
    t.deepEqual(out.trim().split('\n').map(line => JSON.parse(line)), findUrls(text).map(link => ({ line: 1, ...link })))
  }
})

test('the rows whose cell passes come out byte for byte, on the fast path and off it', async t => {
  const random = createRandom()
  for (const options of POLICIES) {
    const { header, rows } = awkwardTable(random, 1500)
    const chunks = inChunks(Buffer.concat([header, ...rows.map(row => row.bytes)]), 4096)
    const { test: passes } = createPolicy(options)
    const isKept = ({ url }) => url.trim() !== '' && !/[\t\r\n]/.test(url.trim()) && passes(url.trim())
    for (const flags of formsUnder(options)) {
      const [fast, general] = await Promise.all([false, true].map(isTerminal => run(chunks, { ...flags, column: 'url' }, { options, isTerminal })))
      t.deepEqual(fast.seen, general.seen)
      t.true(fast.fastBytes > 0 && general.fastBytes === 0)
      const kept = rows.filter(row => row.url !== undefined && isKept(row) !== Boolean(flags.invert))
      if (flags.invert || Object.keys(flags).length === 0) t.is(fast.seen.out, Buffer.concat([header, ...kept.map(row => row.bytes)]).toString('latin1'))
    }
  }
})

test('where the chunks fall makes no difference to a table', async t => {
  const { header, rows } = awkwardTable(createRandom(), 130)
  const bytes = Buffer.concat([header, ...rows.map(row => row.bytes)])
  for (const flags of [{}, { json: true }, { normalize: true }, { find: true, json: true }]) {
    const { seen } = await run([bytes], { ...flags, column: '2' })
    t.true(seen.out.length > 500)
    for (const size of [1, 2, 3, 5, 7, 64, 1000]) t.deepEqual((await run(inChunks(bytes, size), { ...flags, column: '2' })).seen, seen)
  }
})

test('nor to which row is over the limit', async t => {
  const bytes = Buffer.from(`id,url\n${'1,http://a.io\n'.repeat(120)}${'2,http://a.io/'.padEnd(63, 'a')}\n${'3,"'.padEnd(64, '\n')}\n`)
  for (let size = 1; size < 70; size++) {
    const { seen } = await run(inChunks(bytes, size), { column: 'url' }, { limit: 64 })
    t.regex(`${seen.accepted} ${seen.warnings}`, /^121 line 123: the row is over/)
  }
})
