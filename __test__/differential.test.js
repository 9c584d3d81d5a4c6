'use strict'

const test = require('ava')
const urlHttp = require('url-http')
const { checkUrl, isUrlHttp, normalizeUrl } = require('..')
const { awkwardUrls } = require('./helpers/awkward')
const { dataTest, realUrls } = require('./helpers/data')
const oracle = require('./helpers/oracle')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const COUNT = Number(process.env.TEST_URLS ?? sized(2000, 100_000))

test(`whatwg-url agrees on ${COUNT} awkward URLs`, t => {
  let accepted = 0
  const disagreements = []
  for (const input of awkwardUrls(createRandom(), COUNT)) {
    const expected = oracle.normalize(input)
    if (expected) accepted++
    if (normalizeUrl(input) !== expected || isUrlHttp(input) !== Boolean(expected)) {
      disagreements.push({ input, expected, actual: normalizeUrl(input) })
    }
  }
  t.deepEqual(disagreements.slice(0, 10), [])
  t.true(accepted > COUNT / 5 && accepted < COUNT * 0.8, `${accepted} accepted`)
})

test('whatwg-url agrees on each code point in a label', t => {
  const disagreements = []
  // Planes 4 to 13 are empty, and 15 and 16 private.
  for (let point = 0x80; point < 0x110000; point += point < 0x40000 || point >> 12 === 0xe0 ? sized(601, 1) : 4096) {
    const character = String.fromCodePoint(point)
    for (const url of [`https://${character}.com/`, `https://a${character}.com/`]) {
      if (checkUrl(url, { hosts: 'any' }).href !== oracle.parse(url)?.href) disagreements.push(url)
    }
  }
  t.deepEqual(disagreements.slice(0, 10), [])
})

function runtimeHref(input) {
  try {
    return new URL(input).href
  } catch {
    return undefined
  }
}

// The rows of the changelog's table for version 2.
function documentedDifference(input) {
  const url = oracle.parse(input)
  if (runtimeHref(input) !== url?.href) return "the runtime's parser"
  if (!url) return undefined
  if ([...oracle.NEW_TLDS, ...oracle.RETIRED_TLDS].includes(url.hostname.split('.').at(-1))) return 'TLD list'
  if (!oracle.fitsDns(url.hostname)) return 'DNS limits'
  return oracle.hasBrokenPunycode(url.hostname) ? 'broken punycode' : undefined
}

test('url-http differs only as documented', t => {
  const differing = [...awkwardUrls(createRandom(), COUNT)].filter(input => urlHttp(input) !== normalizeUrl(input))
  t.deepEqual(differing.filter(input => !documentedDifference(input)).slice(0, 10), [])
  t.true(differing.length > 0 && differing.length < COUNT / 10, `${differing.length} differ`)
})

dataTest('whatwg-url agrees on real URLs', t => {
  const urls = realUrls()
  t.true(urls.length > 10_000)
  t.deepEqual(
    urls.filter(url => normalizeUrl(url) !== oracle.normalize(url)),
    []
  )
})
