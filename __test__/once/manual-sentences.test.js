'use strict'

// The examples that the manual gives inside a sentence, where manual.test.js cannot find their results.

const test = require('ava')
const { addressScope, checkUrl, findUrls, parseHostList } = require('is-url-http')
const { checkDestination } = require('is-url-http/guard')
const { readPage } = require('../helpers/docs')

// Gives back an example after checking that the page still has it, so that a test cannot outlive its sentence.
const quoting = (t, page) => example => {
  t.true(readPage(page).includes(`\`${example}\``), `${page} no longer has ${example}`)
  return example
}

const codeOf = (url, options) => checkUrl(url, options).code ?? 'accepted'
const linksIn = (text, options) => findUrls(text, options).map(link => link.href)

test('SECURITY.md and the README', t => {
  const urls = [
    ...['http://localhost', 'http://10.0.0.1'].map(quoting(t, 'SECURITY.md')),
    quoting(t, 'README.md')('http://127.0.0.1')
  ]
  for (const url of urls) t.deepEqual([codeOf(url), codeOf(url, { network: 'public' })], ['accepted', 'NOT_PUBLIC'])
})

test('api.md', t => {
  t.is(addressScope(quoting(t, 'docs/api.md')('168.63.129.16')), 'reserved')
})

test('options.md', t => {
  const quote = quoting(t, 'docs/options.md')
  t.is(codeOf(quote('www.google'), { defaultScheme: 'https' }), 'UNKNOWN_TLD')
  t.is(codeOf(`https://a.com${quote('/team/..%2Fadmin')}`, { allowHosts: ['a.com/team'] }), 'HOST_NOT_ALLOWED')
  t.is(codeOf('http://wiki', { allowHosts: [quote('wiki')], hosts: 'any' }), 'accepted')
  t.is(codeOf('http://billing', { trustHosts: ['http://billing'], ports: [443] }), 'accepted')
})

test('host-lists.md', t => {
  const tld = quoting(t, 'docs/host-lists.md')('.zip')
  t.deepEqual(parseHostList(`${tld}\nzip`, { use: 'block' }), { hosts: [tld], skipped: [2] })
  t.deepEqual(parseHostList('example.com', { use: 'block', subdomains: false }).hosts, ['=example.com'])
})

test('finding.md', t => {
  const quote = quoting(t, 'docs/finding.md')
  t.deepEqual(linksIn(quote('https://example.com…')), ['https://example.com/'])
  const url = `https://example.com/${quote('?path=items[1]')}`
  t.deepEqual(linksIn(`${url} <${url}>`), ['https://example.com/?path=items', url])
})

test('display.md', t => {
  const quote = quoting(t, 'docs/display.md')
  for (const host of ['exmaple.com', 'example-login.com'].map(quote)) {
    t.is(codeOf(`https://${host}`, { protectHosts: ['example.com'] }), 'accepted')
  }
  const [mail, mall] = ['mail.com', 'mall.com'].map(quote)
  t.is(codeOf(`https://${mall}`, { protectHosts: [`www.${mail}`] }), 'LOOKALIKE_HOST')
  t.is(codeOf(`https://${mall}`, { protectHosts: [mail, mall] }), 'accepted')
  t.is(codeOf(`https://${quote('работа.com')}`, { lookalikes: false }), 'LOOKALIKE_HOST')
})

test('migrating.md', async t => {
  const name = quoting(t, 'docs/migrating.md')('localhost')
  const options = { allowAddresses: ['127.0.0.1'], lookup: async () => [{ address: '127.0.0.1', family: 4 }] }
  t.false((await checkDestination(`http://${name}`, options)).ok)
  t.true((await checkDestination(`http://${name}`, { ...options, trustHosts: [name] })).ok)
})

test('CHANGELOG.md', t => {
  const quote = quoting(t, 'CHANGELOG.md')
  t.is(checkUrl(`https://${quote('ẞ.de')}`).hostname, quote('xn--zca.de'))
})
