'use strict'

const { domainToUnicode } = require('node:url')
const test = require('ava')
const { parseURL, parseURLWithValidationErrors, serializeURL } = require('whatwg-url')
const { checkUrl, createPolicy, normalizeUrl } = require('..')
const { awkwardUrls } = require('./helpers/awkward')
const { POLICIES } = require('./helpers/policies')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const BASE = 'https://example.com/a/b?q'
const COUNT = sized(1000, 30_000)

// Whole URLs, and their ends, which stand for relative and typed input.
const random = createRandom()
const inputs = [...awkwardUrls(random, COUNT)].map(url =>
  random.chance(70) ? url : url.slice(random.pick([1, 5, 6, 7, 8, 20]))
)

for (const options of POLICIES) {
  test(`the functions agree, and what they give passes again: ${JSON.stringify(options)}`, t => {
    const policy = createPolicy(options)
    const counts = { accepted: 0, suggested: 0 }
    const faulty = inputs.filter(input => {
      const { ok, href = false, suggestion } = policy.check(input)
      counts.accepted += ok
      counts.suggested += suggestion !== undefined
      const given = href || suggestion
      return (
        policy.test(input) !== ok || policy.normalize(input) !== href || (given && policy.normalize(given) !== given)
      )
    })
    t.deepEqual(faulty.slice(0, 10), [])
    t.true(counts.accepted > COUNT / 300 && counts.suggested > COUNT / 3000, JSON.stringify(counts))
  })
}

test('no options is the default rule', t => {
  t.deepEqual(
    inputs.filter(input => (checkUrl(input).href ?? false) !== normalizeUrl(input)),
    []
  )
})

for (const base of [undefined, BASE]) {
  test(`whatwg-url agrees on hrefs and on validation errors, with base ${base}`, t => {
    const lenient = createPolicy({ base, hosts: 'any', credentials: true })
    const strict = createPolicy({ base, hosts: 'any', strict: true })
    const baseURL = base && parseURL(base)
    const faulty = inputs.filter(input => {
      const { url, validationErrors } = parseURLWithValidationErrors(Buffer.from(input).toString(), { baseURL })
      const href = /^https?$/.test(url?.scheme) && serializeURL(url)
      return lenient.normalize(input) !== href || strict.normalize(input) !== (validationErrors.length === 0 && href)
    })
    t.deepEqual(faulty.slice(0, 10), [])
    t.true(inputs.filter(strict.test).length > COUNT / 30)
  })
}

test('strict lets well-formed credentials through where they are allowed', t => {
  const { test: passes } = createPolicy({ strict: true, credentials: true })
  t.deepEqual(
    ['a:b%20c', 'a b', 'a@b', '', ':'].filter(userinfo => passes(`https://${userinfo}@example.com`)),
    ['a:b%20c']
  )
})

const spellChar = character =>
  random.pick([character, character.toUpperCase(), encodeURIComponent(character), `${character}\u00ad`])
const spellings = {
  name: name =>
    [...random.pick([name, domainToUnicode(name)])]
      .map(character => (character === '.' ? random.pick(['.', '。', '%2e']) : spellChar(character)))
      .join('') + random.pick(['', '.']),
  address: address => {
    const bytes = address.split('.').map(Number)
    const number = bytes.reduce((sum, byte) => sum * 256 + byte)
    const parts = bytes.map(byte => random.pick([`${byte}`, `0${byte.toString(8)}`, `0x${byte.toString(16)}`]))
    return random.pick([
      `${number}`,
      parts.join('.'),
      `${address}.`,
      `[::ffff:${address}]`,
      `[0:0:0:0:0:FFFF:${address}]`
    ])
  }
}

test('every spelling of a host, in the URL or the list, gets the same list verdict', t => {
  const hosts = ['example.com', 'www.example.com', 'xn--bcher-kva.de', 'a.xn--bcher-kva.de', '127.0.0.1', '192.0.2.200']
  const spell = host => spellings[/^\d/.test(host) ? 'address' : 'name'](host)
  for (let round = 0; round < sized(200, 5000); round++) {
    const [entry, host] = [random.pick(hosts), random.pick(hosts)]
    const isWildcard = !/^\d/.test(entry) && random.chance(50)
    const exactly = /^\d/.test(entry) ? '' : '='
    const list = [(isWildcard ? '*.' : exactly) + spell(entry)]
    const url = `https://${spell(host)}/`
    const isListed = isWildcard ? host.endsWith(`.${entry}`) : host === entry
    t.is(
      checkUrl(url, { hosts: 'any', allowHosts: list }).code,
      isListed ? undefined : 'HOST_NOT_ALLOWED',
      `${url} ${list}`
    )
    t.is(
      checkUrl(url, { hosts: 'any', blockHosts: list }).code,
      isListed ? 'HOST_BLOCKED' : undefined,
      `${url} ${list}`
    )
  }
})
