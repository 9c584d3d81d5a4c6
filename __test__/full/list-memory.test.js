'use strict'

// A list that there is no room for must throw, and never abort the process. Each case runs in a process of its own.

const { OUT_OF_MEMORY, cappedTest, runNode } = require('../helpers/capped')
const { LIST_FORMS } = require('../helpers/list-forms')

const isWasm = process.env.IS_URL_HTTP_ENGINE === 'wasm'
const MB = 2 ** 20
const SIZE = 1_000_000

const outputOf = async (kilobytes, args) => (await runNode(kilobytes, args)).stdout

// The three lists of hosts share their code, so only one of them is swept in every form.
const swept = LIST_FORMS.filter(
  ({ option, title }) => !['blockHosts', 'trustHosts'].includes(option) || title.endsWith('dotted names')
)

cappedTest('a million entries of each form give a result or an error, however little room there is', async t => {
  const cap = 2000 * MB
  let formsThatRanOut = 0
  for (const { title } of swept) {
    const args = ['--expose-gc', '__test__/fixtures/sweep-list.js', JSON.stringify([title, SIZE, cap])]
    const outcomes = JSON.parse(await outputOf(cap / 1024, args))
    t.deepEqual(
      outcomes.filter(outcome => outcome !== 'error'),
      ['result'],
      title
    )
    formsThatRanOut += outcomes.includes('error')
  }
  // A few fit in the least room that V8 needs.
  t.true(formsThatRanOut > swept.length / 2)
})

cappedTest('keeping policies until there is no room is an error, be they large or small', async t => {
  for (const size of [300, 100_000]) {
    const script = `
      const { createPolicy } = require('is-url-http')
      const allowHosts = Array.from({ length: ${size} }, (_, index) => 'host' + index + '.example.com/team/' + index)
      const kept = []
      try {
        while (true) kept.push(createPolicy({ allowHosts }))
      } catch (error) {
        console.log(kept.length > 0 ? String(error) : 'None was made')
      }`
    if (isWasm) {
      t.regex(await outputOf(2_000_000, ['--wasm-max-mem-pages=3000', '-e', script]), OUT_OF_MEMORY)
    } else {
      for (const kilobytes of [250_000, 300_000]) {
        t.regex(await outputOf(kilobytes, ['-e', script]), OUT_OF_MEMORY)
      }
    }
  }
})

// What `call` gives on a heap of 128 MB, or the error that it throws.
const onSmallHeap = call =>
  outputOf(4_000_000, [
    '--max-old-space-size=128',
    '-e',
    `try { console.log((${call})(require('is-url-http'))) } catch (error) { console.log(String(error)) }`
  ])

cappedTest('a published list whose result does not fit on the heap is an error', async t => {
  const calls = {
    'skipped lines, as bytes': ({ parseHostList }) => parseHostList(Buffer.alloc(4e7, '?\n'), { use: 'allow' }),
    'skipped lines, as text': ({ parseHostList }) => parseHostList('?\n'.repeat(2e7), { use: 'allow' }),
    'one line': ({ parseHostList }) => parseHostList(Buffer.alloc(2e8, 'a'), { use: 'allow' }),
    'short entries': ({ parseHostList }) => {
      const bytes = Buffer.alloc(7 * 4e6, '\n')
      for (let index = 0; index < 4e6; index++) bytes.write(`${index.toString(36)}g`, 7 * index)
      return parseHostList(bytes, { use: 'allow' })
    }
  }
  for (const [name, call] of Object.entries(calls)) t.regex(await onSmallHeap(call), OUT_OF_MEMORY, name)
})

cappedTest('a file that is larger than the heap can be read as bytes', async t => {
  const search = ({ findUrls }) => findUrls(Buffer.concat([Buffer.alloc(2e8, 'é a\n'), Buffer.from('a.io')]))[0].start
  t.is(Number(await onSmallHeap(search)), 1.6e8)
  const parse = ({ parseHostList }) =>
    parseHostList(Buffer.alloc(2e8, '# a remark\na.io\n'), { use: 'allow' }).hosts.join()
  t.is(await onSmallHeap(parse), 'a.io\n')
})
