'use strict'

// The command gives the same wherever the chunks of its input fall.

const test = require('ava')
const { findUrls } = require('is-url-http')
const { awkwardFile, awkwardTable } = require('./helpers/files')
const { inChunks, parseOut, runInProcess } = require('./helpers/in-process')
const { awkwardProse } = require('./helpers/prose')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const run = async (...args) => (await runInProcess(...args)).seen

test.serial('in lines, whatever their encoding', async t => {
  const file = awkwardFile(createRandom(), sized(3, 25), awkwardProse)
  const utf16 = Buffer.from(`\ufeff${file}`, 'utf16le')
  for (const bytes of [file, Buffer.from(`\ufeff${file}`), utf16, Buffer.from(utf16).swap16()]) {
    for (const flags of [{}, { invert: true }, { json: true }, { find: true, json: true }]) {
      const expected = JSON.stringify(await run([bytes], flags))
      const splits = Array.from(bytes.keys(), cut => [bytes.subarray(0, cut), bytes.subarray(cut)])
      for (const chunks of [...splits, inChunks(bytes, 1)]) t.is(JSON.stringify(await run(chunks, flags)), expected)
    }
  }
})

test.serial('around invalid bytes, which --invert prints as they were', async t => {
  // In EUC-KR, C9 A1 is invalid, although in UTF-8 it is a letter.
  const invalid = {
    'utf-8': ['\xe9', '\xf0\x9f\x98', '\xed\xb3\xa9', '\xc0\x80'],
    'euc-kr': ['\xc9\xa1'],
    sjis: ['\x82']
  }
  for (const [encoding, sequences] of Object.entries(invalid)) {
    const lines = sequences.map(sequence => ` http://a.io/${sequence}!\n${sequence}\n`).join('') + sequences[0]
    const bytes = Buffer.from(`http://a.io\n${lines}`, 'latin1')
    for (const size of [1, 2, 3, 5, 1000]) {
      t.like(await run(inChunks(bytes, size), { invert: true, encoding }), { out: `${lines}\n`, accepted: 1 }, encoding)
    }
  }
  // A lone surrogate, half of which is the byte of a line feed.
  const { out } = await run([Buffer.from('\ufeffa\ud80ab', 'utf16le')], { invert: true })
  t.is(out, 'a\xff\xd8b\n')
})

test.serial('a line or a row is printed as soon as it has come, however long the last one was', async t => {
  const long = 'a'.repeat(200_000)
  for (const [start, flags] of [
    [`${long}\n`, {}],
    [`${long}\n`, { find: true }],
    [`url,note\nnope,"${'a""\n'.repeat(50_000)}"\n`, { column: 'url', 'only-cell': true }]
  ]) {
    let out = ''
    function* arriving() {
      yield* inChunks(Buffer.from(`${start}http://a.io\n`), 65_536)
      t.is(out, 'http://a.io\n')
    }
    await run(arriving(), flags, { onPrint: text => (out += text) })
  }
})

test.serial('around a URL that is too long to hold', async t => {
  const bytes = Buffer.from(`http://a.io\r${'http://b.io/'.padEnd(2e7, 'a')}\r\nnope\nhttp://c.io`)
  for (const size of [2 ** 16, 2e7 + 13, 3e7]) {
    t.like(await run(inChunks(bytes, size), {}), {
      out: 'http://a.io\nhttp://c.io\n',
      warnings: ['line 2: URLs that are too long are left out.'],
      refused: 2
    })
  }
})

test.serial('in free text that is searched in pieces', async t => {
  const bytes = awkwardFile(createRandom(), 200, awkwardProse)
  const expected = await run([bytes], { find: true, json: true }, { limit: 40 })
  t.regex(String(expected.warnings), /too long to search whole/)
  for (let size = 1; size <= 40; size++) {
    t.deepEqual(await run(inChunks(bytes, size), { find: true, json: true }, { limit: 40 }), expected)
  }
})

test.serial('the pieces of a long line give the links of the whole', async t => {
  const links = Array.from({ length: 200 }, (_, index) => `https://example.com/é${index}`)
  for (const text of [links.join(' '), JSON.stringify(links), links.map(link => `<td>${link}</td>`).join('')]) {
    const seen = await run(inChunks(Buffer.from(text), 50), { find: true, json: true }, { limit: 200 })
    t.deepEqual(
      parseOut(seen),
      findUrls(text).map(link => ({ line: 1, ...link }))
    )
  }
})

test.serial('in a table', async t => {
  const { header, rows } = awkwardTable(createRandom(), 130)
  const bytes = Buffer.concat([header, ...rows.map(row => row.bytes)])
  for (const flags of [{}, { json: true }, { normalize: true }, { find: true, json: true }]) {
    const seen = await run([bytes], { ...flags, column: '2' })
    t.true(seen.out.length > 500)
    for (const size of sized([3, 64, 1000], [1, 2, 3, 5, 7, 64, 1000])) {
      t.deepEqual(await run(inChunks(bytes, size), { ...flags, column: '2' }), seen)
    }
  }
})

test.serial('around a row that is over the limit', async t => {
  const bytes = Buffer.from(
    `id,url\n${'1,http://a.io\n'.repeat(120)}${'2,http://a.io/'.padEnd(63, 'a')}\n${'3,"'.padEnd(64, '\n')}\n`
  )
  for (let size = 1; size < 70; size++) {
    const { accepted, failure } = await run(inChunks(bytes, size), { column: 'url' }, { limit: 64 })
    t.regex(`${accepted} ${failure}`, /^121 line 123: the row is over/)
  }
})
