'use strict'

const test = require('ava')
const { createPolicy, isUrlHttp, testLines } = require('is-url-http')
const { awkwardFile } = require('./helpers/files')
const { POLICIES } = require('./helpers/policies')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const verdicts = (input, judge = testLines) => [...judge(Buffer.from(input))]

function expectedFor(bytes, judge) {
  const lines = String(bytes)
    .replace(/^\ufeff/, '')
    .split(/\r?\n/)
  return lines.slice(0, lines.at(-1) === '' ? -1 : undefined).map(line => Number(judge(line)))
}

test('line ends, the BOM and blank lines', t => {
  t.deepEqual(
    ['', '\ufeff', '\n', '\r\n\n'].map(text => verdicts(text)),
    [[], [], [0], [0, 0]]
  )
  t.deepEqual(verdicts('\ufeffhttp://a.io\r\n\ufeffhttp://a.io\nhttp://a.\rio\nhttp://a.io'), [1, 0, 1, 1])
  t.deepEqual(verdicts('http://a.io\r\nhttp://a.io\r', createPolicy({ strict: true }).testLines), [1, 0])
  t.is(testLines(new Uint8Array(1)).constructor, Uint8Array)
})

test('each line gets the verdict of its string, under every policy', t => {
  const random = createRandom()
  for (const policy of [{ test: isUrlHttp, testLines }, ...POLICIES.map(options => createPolicy(options))]) {
    const bytes = awkwardFile(random, sized(700, 20_000))
    const expected = expectedFor(bytes, policy.test)
    t.deepEqual([...policy.testLines(bytes)], expected)
    t.true(expected.includes(0) && expected.includes(1))
  }
})

test('a view cut anywhere is judged without the bytes around it', t => {
  const bytes = awkwardFile(createRandom(), 60)
  for (let cut = 0; cut <= bytes.length; cut++) {
    for (const view of [bytes.subarray(0, cut), bytes.subarray(cut)]) {
      t.is(testLines(view).join(), expectedFor(view, isUrlHttp).join())
    }
  }
})

test('the length limit counts UTF-16 units', t => {
  for (const [filler, units] of [
    ['a', 1],
    ['東', 1],
    ['😀', 2]
  ]) {
    const longest = `http://a.io/${filler.repeat((2 ** 21 - 12) / units)}`
    t.deepEqual(verdicts(`${longest}\r\n${longest}a\nhttp://a.io`), [1, 0, 1])
  }
})

test('it takes shared and detached buffers, and nothing but bytes', t => {
  const shared = Buffer.from(new SharedArrayBuffer(11)).fill('http://a.io')
  t.deepEqual([...testLines(shared)], [1])
  const detached = new Uint8Array(8)
  structuredClone(detached, { transfer: [detached.buffer] })
  t.is(testLines(detached).length, 0)
  for (const input of ['http://a.io', undefined, new Uint16Array(1), { [Symbol.toStringTag]: 'Uint8Array' }]) {
    t.throws(() => testLines(input), { instanceOf: TypeError })
  }
})

test('lines that straddle pieces, or outgrow one, in plain and in shared memory', t => {
  const bytes = Buffer.from(
    `${'http://a.io\n\n\n'.repeat(1e5)}http://a.io/${'a'.repeat(3e5)}\r\n\ufeffhttp://a.io\nhttp://a.io`
  )
  const shared = Buffer.from(new SharedArrayBuffer(bytes.length)).fill(bytes)
  for (const view of [bytes, shared]) t.is(testLines(view).join(''), `${'100'.repeat(1e5)}101`)
})
