'use strict'

const test = require('ava')
const { createPolicy } = require('is-url-http')
const { getSite, isSameSite } = require('is-url-http/site')
const { readCases } = require('./helpers/data')

test('the site cases', t => {
  for (const { a, b, same } of readCases('sites')) t.deepEqual([isSameSite(a, b), isSameSite(b, a)], [same, same], a)
})

test('getSite', t => {
  const sites = {
    'https://A.B.Example.co.uk:8080/': 'example.co.uk',
    'https://a_b.me.github.io/': 'me.github.io',
    'https://www.example.公司.cn/': 'example.xn--55qx5d.cn',
    'https://a.b.c.ck/': 'b.c.ck',
    'https://a.www.ck/': 'www.ck',
    'https://c.ck/': 'c.ck',
    'https://a.b.city.kobe.jp/': 'city.kobe.jp',
    'https://a.b.c.kobe.jp/': 'b.c.kobe.jp',
    'https://a.b.amazonaws.com/': 'amazonaws.com',
    'https://a.b.s3.dualstack.us-east-1.amazonaws.com/': 'b.s3.dualstack.us-east-1.amazonaws.com',
    'https://co.uk/': 'co.uk',
    'http://localhost:3000/': 'localhost',
    'http://0x7f.1/': '127.0.0.1',
    'http://[::1]/': '[::1]',
    'https://a:b@example.com/': false,
    'example.com': false
  }
  for (const [url, site] of Object.entries(sites)) t.is(getSite(url), site, url)
  t.false(getSite(Symbol('url')))
})

test("each rule of the list gives the site that the list's own algorithm does", t => {
  const rules = new Set(
    require('../npm/suffixes')
      .split(' ')
      .map(group => group.split(':'))
      .flatMap(([parent, labels]) => labels.split(',').map(label => `${label}.${parent}`))
  )
  // https://github.com/publicsuffix/list/wiki/Format#algorithm
  function siteByRules(host) {
    const endings = host.split('.').map((_, index, labels) => labels.slice(index).join('.'))
    const exception = endings.find(ending => rules.has(`!${ending}`))
    const isSuffix = (ending, index) =>
      index === endings.length - 1 || rules.has(ending) || rules.has(`*.${endings[index + 1]}`)
    return exception ?? endings[Math.max(0, endings.findIndex(isSuffix) - 1)]
  }
  const policy = createPolicy({ hosts: 'any' })
  const hosts = [...rules]
    .map(rule => rule.replace('!', '').replace('*', 'any'))
    .flatMap(name => [name, `a.${name}`, `a.b.${name}`, name.replace(/^[^.]+/, 'other')])
  t.true(hosts.length > 30_000)
  t.deepEqual(
    hosts.filter(host => getSite(`https://${host}/`, policy) !== siteByRules(host)),
    []
  )
})

test('they take options or a policy, and ignore the index that map passes', t => {
  const policy = createPolicy({ defaultScheme: 'https', hosts: 'any' })
  t.is(getSite('www.example.com', { defaultScheme: 'https' }), 'example.com')
  t.deepEqual(
    ['a.example.com.', 'wiki'].map(url => getSite(url, policy)),
    ['example.com', 'wiki']
  )
  t.deepEqual(
    [isSameSite('a.example.com', 'b.example.com', policy), isSameSite('a.com.', 'b.com.', policy)],
    [true, false]
  )
  t.deepEqual(['https://a.example.com', 'https://example.org'].map(getSite), ['example.com', 'example.org'])
  t.throws(() => isSameSite('https://example.com', 'https://example.com', 'strict'), { instanceOf: TypeError })
  t.throws(() => getSite('', { stirct: true }), { instanceOf: TypeError, message: /stirct/ })
})
