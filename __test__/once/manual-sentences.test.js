'use strict'

// The examples that the manual gives inside a sentence, where manual.test.js cannot find their results.

const test = require('ava')
const { addressScope, checkUrl, cleanUrl, createPolicy, displayUrl, findUrls, parseHostList } = require('is-url-http')
const { checkDestination } = require('is-url-http/guard')
const urlRegexSafe = require('is-url-http/url-regex-safe')
const { command } = require('../helpers/command')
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
  const quote = quoting(t, 'docs/api.md')
  t.is(addressScope(quote('0x7f.1')), 'loopback')
  t.is(addressScope(`fe80::1${quote('%eth0')}`), 'link-local')
  t.is(addressScope(quote('168.63.129.16')), 'reserved')
})

test('options.md', t => {
  const quote = quoting(t, 'docs/options.md')
  t.is(codeOf(quote('@example.com'), { defaultScheme: 'https' }), 'MISSING_SCHEME')
  const nat64 = quote('http://[64:ff9b::192.0.2.1]')
  t.is(codeOf(nat64, { allowHosts: ['192.0.2.1'] }), 'HOST_NOT_ALLOWED')
  t.is(codeOf(nat64, { trustHosts: ['192.0.2.1'], network: 'public' }), 'NOT_PUBLIC')
  t.is(codeOf('http://billing', { trustHosts: [quote('http://billing')], ports: [443] }), 'accepted')
  const withNetmask = { allowHosts: [quote('192.0.2.0/255.255.255.0')] }
  t.throws(() => createPolicy(withNetmask), { code: 'ERR_INVALID_ARG_VALUE' })
})

test('host-lists.md', t => {
  const exact = quoting(t, 'docs/host-lists.md')('=example.com')
  t.deepEqual(parseHostList('example.com', { use: 'block', subdomains: false }).hosts, [exact])
})

test('finding.md', t => {
  const quote = quoting(t, 'docs/finding.md')
  const list = `<a ${quote('href="https://a.com/1,https://a.com/2"')}>`
  t.deepEqual(linksIn(list, { escapes: ['html'] }), ['https://a.com/1', 'https://a.com/2'])
  t.deepEqual(linksIn(quote('https://a.com,b.com')), ['https://a.com/', 'https://b.com/'])
  t.deepEqual(linksIn(quote('https://example.com…')), ['https://example.com/'])
  t.deepEqual(linksIn(quote('"https://app.dev." + domain')), ['https://app.dev/'])
  t.deepEqual(linksIn(quote('https://example.com${path}')), ['https://example.com/'])
  t.deepEqual(linksIn(`example.com${quote('?path=items[1]')}`), ['https://example.com/?path=items'])
})

test('cleaning.md', t => {
  const url = `https://example.com/?${quoting(t, 'docs/cleaning.md')('utm_source=a;id=1')}`
  t.is(cleanUrl(url), url)
  t.false(cleanUrl('https://www.google.com/url?q=https://a.com&q=https://b.com', { unwrap: true }))
})

test('display.md', t => {
  const quote = quoting(t, 'docs/display.md')
  t.is(codeOf('https://examp1e.com', { protectHosts: [quote('www.example.com')] }), 'LOOKALIKE_HOST')
  const [mail, mall] = ['mail.com', 'mall.com'].map(quote)
  t.is(codeOf(`https://${mall}`, { protectHosts: [mail] }), 'LOOKALIKE_HOST')
  t.is(codeOf(`https://${mall}`, { protectHosts: [mail, mall] }), 'accepted')
  t.is(codeOf(`https://${quote('работа')}.com`, { lookalikes: false }), 'LOOKALIKE_HOST')
  t.regex(displayUrl(`https://${quote('oʻzbekiston.uz')}`), /^https:\/\/xn--/)
})

test('migrating.md', async t => {
  const quote = quoting(t, 'docs/migrating.md')
  t.deepEqual(quote('a.example.com').match(urlRegexSafe({ tlds: [] })), [quote('a.example.')])
  const options = { allowAddresses: ['127.0.0.1'], lookup: async () => [{ address: '127.0.0.1', family: 4 }] }
  for (const name of ['localhost', 'billing', 'db.internal'].map(quote)) {
    t.false((await checkDestination(`http://${name}`, options)).ok, name)
    t.true((await checkDestination(`http://${name}`, { ...options, trustHosts: [name] })).ok, name)
  }
})

// Serial, as the command takes over this process's standard output.
test.serial('tables.md', async t => {
  const quote = quoting(t, 'docs/tables.md')
  const count = async (text, ...flags) =>
    (await command(['--column=1', '--count', ...flags, '--file=a.csv'], { 'a.csv': text })).out
  const [oneAccepted, oneRefused] = ['1 accepted, 0 refused\n', '0 accepted, 1 refused\n']

  t.is(await count(`url\n"${quote('https://example.com/1.png|https://example.com/2.png')}"\n`), oneRefused)
  for (const name of ['Website', 'og:url'].map(quote)) {
    t.is(await count(`${name}\nhttps://example.com\n`), oneAccepted, name)
  }
  for (const cell of ['localhost:8080', 'page.html'].map(quote)) {
    t.is(await count(`${cell}\nhttps://example.com\n`), '1 accepted, 1 refused\n', cell)
  }

  const url = quote('https://example.com/@48.8,2.3')
  const cells = async (text, ...flags) =>
    (await command(['--column=1', '--only-cell', ...flags, '--file=a.csv'], { 'a.csv': text })).out
  t.is(await cells(`url\n${url}\n`), `${url}\n`)
  t.is(await cells(`${url}\n`), 'https://example.com/@48.8\n')
  t.is(await cells(`${url}\n`, '--delimiter=tab'), `${url}\n`)
})
