'use strict'

const { domainToASCII } = require('node:url')
const test = require('ava')
const { toUnicode } = require('tr46')
const { checkUrl, createPolicy, displayUrl, findUrls, testLines } = require('is-url-http')
const { readCases } = require('./helpers/data')
const { POLICIES } = require('./helpers/policies')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')
const { mixedUrl } = require('./helpers/tracked')

const UNSEEN = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/u
const upperHex = href => href.replace(/%[\da-f]{2}/gi, escape => escape.toUpperCase())
const isShown = host => displayUrl(`https://${host}/`) === `https://${host}/`

test('the shared cases', t => {
  for (const { input, display, lookalike, protectHosts } of [...readCases('display'), ...readCases('spoofs')]) {
    if (display !== undefined) t.deepEqual([displayUrl(input), createPolicy().display(input)], [display, display])
    t.is(
      checkUrl(input, protectHosts ? { protectHosts } : { lookalikes: false }).code,
      lookalike ? 'LOOKALIKE_HOST' : undefined,
      input
    )
  }
})

test('each kind of look-alike stays punycode, and is refused on request', t => {
  const lookalikes = [
    'i❤.ws',
    'ɡarden.com',
    'exаmple.com',
    'αа.com',
    'é\u0301.com',
    'ক২2.com',
    'аррӏе.com',
    'ορο.com',
    'сосо.gr'
  ]
  for (const host of lookalikes) {
    t.is(displayUrl(`https://${host}`), `https://${domainToASCII(host)}/`, host)
    t.is(checkUrl(`https://${host}`, { lookalikes: false }).code, 'LOOKALIKE_HOST', host)
  }
  for (const host of [
    'сосо.ru',
    'сосо.рф',
    'ορο.gr',
    'пример.com',
    'jrおでかけ.net',
    'tiếngviệt.vn',
    'straße.de',
    'مثال.مصر'
  ]) {
    t.true(isShown(host) && checkUrl(`https://${host}`, { lookalikes: false }).ok, host)
  }
  t.is(displayUrl('https://bücher.аррӏе.com'), `https://bücher.${domainToASCII('аррӏе.com')}/`)
})

test('a letter misleads in one place and not in another', t => {
  const pairs = [
    ['shopンnet.jp', 'shopパン.jp'],
    ['はヽ.jp', 'ハヽ.jp'],
    ['本ー.jp', 'カー.jp'],
    ['tea・pot.jp', 'ティー・ポット.jp'],
    ['ポット・.jp', 'ポ・ット.jp'],
    ['web十.cn', '十2.cn'],
    ['へルプ.jp', 'ヘルプ.jp'],
    ['たベる.jp', 'たべる.jp'],
    ['thé茶.cn', 'the茶.cn'],
    ['茶\u0301.cn', 'ẹ\u0301.ng'],
    ['bı\u0300t.com', 'bıt.com'],
    ['茶\u3099.jp', 'か\u3099.jp'],
    ['maður.com', 'maður.fo'],
    ['cel·la.es', 'cel·la.cat'],
    ['ce·la.cat', 'cel·la.cat'],
    ['1з.ru', '1ж.ru'],
    ['сорт.com', 'курс.com'],
    ['รพ.com', 'รพ.th']
  ]
  for (const [lookalike, honest] of pairs) {
    t.deepEqual([isShown(lookalike), isShown(honest.normalize())], [false, true], lookalike)
  }
})

test('every IDN TLD is shown in Unicode', t => {
  const tlds = require('../npm/unicode-tlds').split(' ')
  t.true(tlds.length > 100)
  t.deepEqual(
    tlds.filter(tld => !isShown(`nic.${tld}`)),
    []
  )
})

test('so are the names of the Public Suffix List, but for one in Balinese', t => {
  const groups = require('../npm/suffixes')
    .split(' ')
    .map(group => group.split(':'))
  const suffixes = groups.flatMap(([parent, labels]) =>
    labels.split(',').map(label => `${label}.${parent}`.replace(/^\*\.|^!/, ''))
  )
  const names = suffixes.filter(name => name.includes('xn--')).map(name => toUnicode(name).domain)
  t.true(names.length > 250)
  const hidden = names.filter(name => displayUrl(`https://${name}/`, { hosts: 'any' }) !== `https://${name}/`)
  t.deepEqual(
    hidden.filter(name => !/\p{Script=Balinese}/u.test(name)),
    []
  )
})

test('credentials, broken punycode and what would mislead stay escaped', t => {
  const options = { credentials: true, hosts: 'any' }
  const kept = [
    'https://example.com%E2%88%95@example.org/',
    'https://xn--a.com/',
    'https://example.com/%E2%80%AE%C2%A0%E2%80%8B%E3%85%A4%2F%41%C2%85'
  ]
  for (const href of kept) t.is(displayUrl(href, options), href)
  t.is(displayUrl('https://example.com/\ud800'), 'https://example.com/\ufffd')
  t.false(displayUrl('http://example.local'))
})

test('the refusal of an imitation names its model, and that of another look-alike names none', t => {
  const options = {
    protectHosts: ['example.com', 'Bücher.de', 'my-bank.org'],
    lookalikes: false,
    defaultScheme: 'https'
  }
  const models = ['https://WWW.EXAMPIE.COM', 'bucher.de/a', 'https://my一bank.org', 'https://i❤.ws'].map(url =>
    checkUrl(url, options)
  )
  t.deepEqual(
    models.map(({ code, imitates, suggestion }) => [code, imitates, suggestion]),
    ['example.com', 'xn--bcher-kva.de', 'my-bank.org', undefined].map(name => ['LOOKALIKE_HOST', name, undefined])
  )
})

test('protectHosts refuses imitations of a name and of its parents, and nothing else', t => {
  const policy = createPolicy({ protectHosts: ['example.com', 'Bücher.de', 'modern.example.org'] })
  const imitations = [
    'examp1e.com',
    'exarnple.com',
    'a.b.exámple.com',
    'ехаmрlе.com',
    'bucher.de',
    'rnodern.example.org'
  ]
  for (const host of imitations) t.is(policy.check(`https://${host}`).code, 'LOOKALIKE_HOST', host)
  const others = [
    'example.com',
    'login.example.com',
    'examp1e.example.com',
    'bücher.de',
    'example.org',
    'examples.com',
    'example.com.example.net',
    '192.0.2.1'
  ]
  for (const host of others) t.true(policy.test(`https://${host}`), host)
  t.is(policy.with({ hosts: 'any' }).check('https://examp1e.com./').code, 'LOOKALIKE_HOST')
  for (const entry of ['*.example.com', '192.0.2.1', '']) {
    t.throws(() => createPolicy({ protectHosts: [entry] }), { instanceOf: TypeError })
  }
})

test('the refusal comes last, and every function gives it', t => {
  const policy = createPolicy({ protectHosts: ['example.com'] })
  const url = 'https://examp1e.com/'
  t.is(policy.with({ ports: [80] }).check(url).code, 'PORT_NOT_ALLOWED')
  t.deepEqual(
    [policy.test, policy.normalize, policy.clean, policy.key, policy.display].map(method => method(url)),
    Array(5).fill(false)
  )
  t.deepEqual([policy.testLines(Buffer.from(url))[0], testLines(Buffer.from(url))[0]], [0, 1])
  t.like(findUrls(`see ${url}`, policy.with({ refused: true }))[0], { code: 'LOOKALIKE_HOST' })
})

test('a display form normalises back to its href, and holds no control or direction character', t => {
  const random = createRandom()
  let decoded = 0
  const anyUrl = createPolicy({ hosts: 'any', credentials: true })
  for (const policy of POLICIES.map(options => createPolicy(options))) {
    for (let made = 0; made < sized(600, 20_000); made++) {
      const url = mixedUrl(random)
      const [href, shown] = [policy.normalize(url), policy.display(url)]
      if (href === shown) continue
      decoded++
      if (!href || !shown || UNSEEN.test(shown) || upperHex(anyUrl.normalize(shown)) !== upperHex(href)) t.fail(url)
    }
  }
  t.true(decoded > 1000)
})
