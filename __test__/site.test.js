'use strict'

const test = require('ava')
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
