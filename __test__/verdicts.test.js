'use strict'

const { once } = require('node:events')
const { Worker } = require('node:worker_threads')
const test = require('ava')
const { isUrlHttp, isPublicHostname, normalizeUrl } = require('..')
const { dataTest, readCases, readData } = require('./helpers/data')
const { hostileUrls } = require('./helpers/hostile')
const oracle = require('./helpers/oracle')
const { sized } = require('./helpers/size')

const LIMIT = 2 * 1024 * 1024

test('the verdict cases', t => {
  for (const { input, href = false } of readCases('verdicts')) {
    t.is(normalizeUrl(input), href, input)
    t.is(isUrlHttp(input), href !== false, input)
  }
})

test('every TLD passes in both spellings, and a retired one does not', t => {
  t.true(oracle.unicodeTlds.length > 1400 && oracle.RETIRED_TLDS.includes('goo'))
  for (const tld of oracle.unicodeTlds) {
    const href = `https://example.${oracle.uts46(tld)}/`
    t.is(normalizeUrl(`https://example.${tld}`), href)
    t.true(isUrlHttp(href.toUpperCase()), href)
  }
  for (const tld of oracle.RETIRED_TLDS) t.false(isUrlHttp(`https://example.${tld}`), tld)
})

dataTest("IANA's sample list passes, but for the TLDs that have left it", t => {
  const tlds = readData('iana/tlds-alpha-by-domain.txt').match(/^[A-Z].*/gm)
  t.deepEqual(
    tlds.filter(tld => !isPublicHostname(`example.${tld}`) && !oracle.RETIRED_TLDS.includes(tld.toLowerCase())),
    []
  )
})

test('isPublicHostname runs the host parser and judges form', t => {
  for (const host of ['EXAMPLE.com', 'пример.рф', '[::1]', '0x7f.1', 'localhost', '10.0.0.1', 'ex%61mple.com']) {
    t.true(isPublicHostname(host), host)
  }
  const refused = [
    '[oops',
    'foo.123',
    '::1',
    'example.com:80',
    '',
    'example.com/',
    ' example.com',
    'a@example.com',
    'com'
  ]
  for (const host of refused) t.false(isPublicHostname(host), host)
})

test('extra arguments are ignored', t => {
  const inputs = ['https://example.com', 'example.com']
  t.deepEqual(inputs.filter(isUrlHttp), ['https://example.com'])
  t.deepEqual(inputs.filter(isPublicHostname), ['example.com'])
  t.deepEqual(inputs.map(normalizeUrl), ['https://example.com/', false])
})

test('other values are converted as new URL converts them', t => {
  const href = 'https://example.com/'
  for (const input of [new URL(href), Object(href), Buffer.from(href), { toString: () => href, valueOf: () => 1 }]) {
    t.true(isUrlHttp(input))
    t.is(normalizeUrl(input), href)
  }
})

test('a value that cannot be converted is refused', t => {
  const { proxy, revoke } = Proxy.revocable({}, {})
  revoke()
  const throwing = { toString: () => t.context.missing.property }
  for (const input of [undefined, null, NaN, {}, Symbol('https://example.com'), Object.create(null), throwing, proxy]) {
    for (const judge of [isUrlHttp, isPublicHostname, normalizeUrl]) t.false(judge(input))
  }
})

test('NULs and lone surrogates are part of the input', t => {
  t.false(isUrlHttp('https://example.com\0.evil'))
  t.false(isUrlHttp('https://exa\ud800mple.com'))
  t.is(normalizeUrl('https://example.com\0'), 'https://example.com/')
  t.is(normalizeUrl('https://example.com/\0\udc00a'), 'https://example.com/%00%EF%BF%BDa')
})

test('no UTF-16 unit is mistaken for another', t => {
  for (let unit = 0; unit <= 0xffff; unit += unit < 0x200 ? 1 : sized(17, 1)) {
    const input = `https://example.com${String.fromCharCode(unit)}`
    if (isUrlHttp(input) !== (oracle.normalize(input) !== false)) t.fail(`unit ${unit.toString(16)}`)
  }
  t.true(isUrlHttp('https://example.com\u00ad'))
})

test('the end of a string counts wherever a buffer would cut it', t => {
  for (let length = 1; length < 1100; length++) {
    const start = `https://example.com:${'0'.repeat(length)}`
    t.false(isUrlHttp(`${start}@example.org/`))
    t.false(isUrlHttp(`${start}😀`))
    t.is(normalizeUrl(`${start}/😀`), 'https://example.com:0/%F0%9F%98%80')
  }
})

test('the limit counts UTF-16 units', t => {
  for (const filler of ['a', '東', '😀']) {
    const url = 'https://example.com/'.padEnd(LIMIT, filler)
    t.true(isUrlHttp(url) && normalizeUrl(url) !== false)
    t.false(isUrlHttp(`${url}a`) || normalizeUrl(`${url}a`))
  }
})

test('hostile shapes get the right answer, up to the limit', t => {
  for (const [name, make] of Object.entries(hostileUrls)) {
    const expected = oracle.normalize(make(5000))
    t.is(normalizeUrl(make(5000)), expected, name)
    t.is(isUrlHttp(make(sized(20_000, LIMIT))), expected !== false, name)
  }
})

test('worker threads load it and answer side by side', async t => {
  const cases = readCases('verdicts')
  const source = `
    const { parentPort, workerData } = require('node:worker_threads')
    const { normalizeUrl } = require(${JSON.stringify(require.resolve('..'))})
    const answers = new Set()
    for (let round = 0; round < ${sized(50, 500)}; round++) answers.add(JSON.stringify(workerData.map(normalizeUrl)))
    parentPort.postMessage([...answers])`
  const workerData = cases.map(({ input }) => input)
  const workers = Array.from({ length: 4 }, () => once(new Worker(source, { eval: true, workerData }), 'message'))
  for (const [answers] of await Promise.all(workers)) {
    t.deepEqual(answers, [JSON.stringify(cases.map(({ href = false }) => href))])
  }
})
