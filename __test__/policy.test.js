'use strict'

const v8 = require('node:v8')
const vm = require('node:vm')
const test = require('ava')
const { checkUrl, createPolicy } = require('..')
const { dataTest, readCases, readData } = require('./helpers/data')
const oracle = require('./helpers/oracle')

const outcome = (input, options) => {
  const result = checkUrl(input, options)
  return result.ok ? result.href : result.code
}

test('the policy cases and the verdict cases', t => {
  for (const { input, options, href, code, suggestion } of [...readCases('policies'), ...readCases('verdicts')]) {
    t.is(outcome(input, options), href ?? code, input)
    if (suggestion !== undefined) t.is(checkUrl(input, options).suggestion, suggestion ?? undefined, input)
  }
})

dataTest('web-platform-tests, through checkUrl', t => {
  const read = name => JSON.parse(readData(`wpt/${name}.json`)).filter(entry => typeof entry === 'object')
  const isHttp = url => /^https?:/.test(url)
  const cases = read('urltestdata').filter(({ base }) => base === null || isHttp(base))
  t.true(cases.length > 700)
  for (const { input, base, href, hostname, port, protocol } of cases) {
    const expected = isHttp(href)
      ? { href, hostname, port: Number(port || (protocol === 'http:' ? 80 : 443)) }
      : { ok: false }
    t.like(checkUrl(input, { base: base ?? undefined, hosts: 'any', credentials: true }), expected, input)
  }
  const hosts = [...read('toascii'), ...read('IdnaTestV2')].filter(entry => entry.input)
  // Data of an older Unicode refuses code points that have been assigned since. There whatwg-url decides.
  const differing = hosts.filter(
    ({ input, output }) => checkUrl(`https://${input}/x`, { hosts: 'any' }).hostname !== (output ?? undefined)
  )
  t.true(hosts.length > 2500 && differing.length < 10)
  for (const { input, output } of differing) {
    t.deepEqual(
      [output, checkUrl(`https://${input}/x`, { hosts: 'any' }).hostname],
      [null, oracle.parse(`https://${input}/x`)?.hostname],
      input
    )
  }
})

test('a huge international host is too long, but what IDNA drops or reads as an address does not count', t => {
  const huge = `${'中文'.repeat(499)}.`.repeat(2000)
  for (const host of [huge, huge.replaceAll('.', '。'), encodeURIComponent(huge.slice(0, 99_900))]) {
    t.is(outcome(`https://${host}com`), 'HOST_TOO_LONG')
  }
  t.is(outcome(`${huge}com`, { defaultScheme: 'https' }), 'HOST_TOO_LONG')
  t.is(outcome(`https://exam${'\u00ad'.repeat(100_000)}ple.com`), 'https://example.com/')
  t.is(outcome(`https://${'０'.repeat(5000)}1.1.1.1`), 'https://1.1.1.1/')
})

test('an international host of over 10,000 characters is too long under any options, and ASCII is not', t => {
  const hostOf = (length, letter) => `${letter}.`.repeat(5000).slice(0, length - 13) + 'corp.internal'
  for (const options of [{ hosts: 'any' }, { trustHosts: ['*.corp.internal'] }]) {
    const codes = [hostOf(9999, '中'), hostOf(10_001, '中'), hostOf(10_001, 'ａ'), hostOf(10_001, 'a')].map(
      host => checkUrl(`https://${host}/`, options).code
    )
    t.deepEqual(codes, [undefined, 'HOST_TOO_LONG', 'HOST_TOO_LONG', undefined])
  }
  const any = { hosts: 'any' }
  t.true(checkUrl(`https://é${'.a'.repeat(4999)}a`, any).ok)
  t.is(outcome(`https://é${'.a'.repeat(5000)}`, any), 'HOST_TOO_LONG')
  t.is(outcome(`https://${'%7A'.repeat(10_001)}`, any), 'HOST_TOO_LONG')
  t.is(outcome(`https://${'０'.repeat(20_000)}1.1.1.1`, any), 'https://1.1.1.1/')
  t.throws(() => createPolicy({ base: `https://${hostOf(10_001, '中')}/` }), { message: /base/ })
  t.throws(() => createPolicy({ blockHosts: [hostOf(10_001, '中')] }), { message: /blockHosts/ })
})

test('a result has these fields and no others', t => {
  t.deepEqual(checkUrl('HTTPS://Example.com:8443'), {
    ok: true,
    href: 'https://example.com:8443/',
    hostname: 'example.com',
    port: 8443,
    kind: 'domain'
  })
  t.deepEqual(checkUrl('http://a:b@0x7f.1', { credentials: true }), {
    ok: true,
    href: 'http://a:b@127.0.0.1/',
    hostname: '127.0.0.1',
    port: 80,
    kind: 'ipv4',
    scope: 'loopback'
  })
  t.deepEqual(checkUrl('https://[fd00::1]'), {
    ok: true,
    href: 'https://[fd00::1]/',
    hostname: '[fd00::1]',
    port: 443,
    kind: 'ipv6',
    scope: 'private'
  })
  t.deepEqual(checkUrl('https://me:secret@example.com'), {
    ok: false,
    code: 'CREDENTIALS',
    message: 'The URL must not contain a user name or password.'
  })
})

test('input that cannot be read is refused, with a base too', t => {
  const options = { base: 'https://example.com/' }
  t.is(outcome(Symbol('url'), options), 'EMPTY')
  t.is(outcome('https://example.com/'.padEnd(2 ** 21 + 1, 'a'), options), 'TOO_LONG')
  t.is(outcome({ toString: () => outcome('a', { base: 'https://example.org/' }) }, options), 'https://example.org/a')
})

test('suggestions', t => {
  const slips = [
    ...['htps', 'ttps', 'hhtps', 'htpps', 'httpss', 'HTPS', 'https://https', 'http://https'].map(
      scheme => `${scheme}://example.com`
    ),
    ...[';//', '//', '::/', ': //', ':// '].map(separator => `https${separator}example.com`),
    ...['cmo', 'ocm', 'vom', 'xom', 'cim', 'comm', 'CON', 'com.', 'com,', '.com'].map(tld => `https://example.${tld}`),
    'example.com',
    '//example.com',
    '://example.com',
    '\u00a0https://example.com',
    'htps//example,con.'
  ]
  for (const input of slips) t.is(checkUrl(input).suggestion, 'https://example.com/', input)
  t.is(checkUrl('htp://www,example.ogr:8080/A,b').suggestion, 'http://www.example.org:8080/A,b')
  t.is(checkUrl('example.com', { schemes: ['http'] }).suggestion, 'http://example.com/')
  t.is(checkUrl('http://example.com', { schemes: ['https'] }).suggestion, 'https://example.com/')
  t.is(checkUrl('https:/example.com', { strict: true }).suggestion, 'https://example.com/')

  const unclear = [
    '',
    '42',
    '3.14',
    '1,000',
    '/example.com',
    'hello',
    'a.com,b.com',
    'https://example.local',
    'https://example.goo',
    'ftps://example.com',
    'tel:123',
    'ssh://example.com'
  ]
  for (const input of unclear) t.like(checkUrl(input), { ok: false, suggestion: undefined }, input)
  t.is(checkUrl('htps://me:secret@example.com', { credentials: true }).suggestion, undefined)
  t.is(checkUrl('https://example.com', { schemes: ['http'] }).suggestion, undefined)
  t.is(checkUrl('example.com', { blockHosts: ['example.com'] }).suggestion, undefined)
  t.is(checkUrl('notes.md', { base: 'http://intranet/' }).suggestion, undefined)
})

test('typed input', t => {
  const outcomes = {
    '\ufeff\u3000www.example.com/a\u200e': 'https://www.example.com/a',
    'https://example.com/a\u00a0': 'https://example.com/a',
    'localhost:3000?a': 'https://localhost:3000/?a',
    '192.0.2.1:8080': 'https://192.0.2.1:8080/',
    '[::1]:8080': 'https://[::1]:8080/',
    '\u200b': 'EMPTY',
    3.14: 'MISSING_SCHEME',
    '12:30': 'MISSING_SCHEME',
    '４２': 'MISSING_SCHEME',
    '/example.com': 'MISSING_SCHEME',
    '@example.com': 'MISSING_SCHEME',
    '@me@example.com': 'CREDENTIALS',
    'example.com/@me': 'https://example.com/@me',
    'tel:123': 'UNSUPPORTED_SCHEME'
  }
  for (const [input, expected] of Object.entries(outcomes)) {
    t.is(outcome(input, { defaultScheme: 'https' }), expected, input)
  }
  t.is(outcome(' example.com ', { defaultScheme: 'https', strict: true }), 'https://example.com/')
  t.is(outcome('example.com:8080', { base: 'https://example.org' }), 'UNSUPPORTED_SCHEME')
})

test('address entries keep to their family, and mapped ones are IPv4', t => {
  const allows = (entry, host) => checkUrl(`http://${host}`, { allowHosts: [entry] }).ok
  t.true(
    allows('::ffff:10.0.0.0/104', '10.9.9.9') &&
      allows('10.1.2.3/8', '[::ffff:10.9.9.9]') &&
      allows('[::ffff:a00:1]', '10.0.0.1')
  )
  t.true(allows('0.0.0.0/0', '8.8.8.8') && allows('[2001:db8::]/32', '[2001:db8::1]'))
  t.false(
    allows('::/0', '8.8.8.8') ||
      allows('::/0', '[::ffff:8.8.8.8]') ||
      allows('0.0.0.0/0', '[::1]') ||
      allows('0.0.0.0/0', 'example.com')
  )
})

test('extra TLDs are canonicalised, and are not public', t => {
  t.is(outcome('http://a.тест', { extraTlds: ['ТЕСТ'] }), 'http://a.xn--e1aybc/')
  t.is(outcome('http://a.onion', { extraTlds: ['onion'], network: 'public' }), 'NOT_PUBLIC')
})

test('of several refusals the first is given', t => {
  const options = {
    schemes: ['https'],
    spaces: false,
    strict: true,
    ports: [443],
    blockHosts: ['10.0.0.1'],
    allowHosts: ['10.0.0.2'],
    network: 'public'
  }
  const steps = {
    'http://a@:x': 'UNSUPPORTED_SCHEME',
    'https://a@:x': 'MISSING_HOST',
    'https://a@a b:x': 'INVALID_HOST',
    'https://a@a.:x': 'INVALID_PORT',
    'https://a@10.0.0.1:1': 'HOST_BLOCKED',
    'https://a@a.:1': 'CREDENTIALS',
    'https:/a.:1': 'TRAILING_DOT',
    'https:/10.0.0.3:1/a b': 'WHITE_SPACE',
    'https:/10.0.0.3:1': 'NOT_STRICT',
    'https://10.0.0.3:1': 'PORT_NOT_ALLOWED',
    'https://10.0.0.3': 'HOST_NOT_ALLOWED',
    'https://10.0.0.2': 'NOT_PUBLIC'
  }
  for (const [input, code] of Object.entries(steps)) t.is(outcome(input, options), code)
})

test('a bad option throws a TypeError that names it and its value', t => {
  const entries = [
    '',
    '*',
    '*example.com',
    'a.*.com',
    '..example.com',
    '==example.com',
    '=*.example.com',
    '.',
    '.10.0.0.1',
    '*..example.com',
    'a.com,b.com',
    'ftp://example.com',
    'example.com:',
    'example.com:65536',
    'https://me@example.com',
    'example.com/a?b',
    'example.com/a*',
    'example.com/*/a',
    'example.com/a/..',
    'http://10.0.0.5/1',
    '10:80',
    '*.10.0.0.1',
    '10/8',
    '10.0.0.0/33',
    '10.0.0.0/',
    '::/129',
    1
  ]
  const bad = {
    base: ['ftp://example.com', '/a', 1, null],
    defaultScheme: ['ftp', 'HTTPS', true],
    schemes: ['https', [], ['https', 'ftp']],
    credentials: ['true', 1],
    hosts: ['all'],
    extraTlds: ['onion', ['.onion'], ['co.uk'], ['123'], ['-a']],
    strict: [0],
    ports: [443, ['443'], [80, 65536], [-1], [1.5], [NaN]],
    allowHosts: ['example.com', null, ...entries.map(entry => ['example.org', entry])],
    blockHosts: [{}, [undefined], ['example.com/;a'], ['a.com/b/..%2F']],
    trustHosts: ['billing', ['*']],
    network: ['private'],
    allowAddresses: [['example.com']]
  }
  for (const [name, values] of Object.entries(bad)) {
    for (const value of values) {
      const culprit = Array.isArray(value) && value.length > 0 ? value.at(-1) : value
      const shown = typeof culprit === 'object' ? JSON.stringify(culprit) : String(culprit)
      const expected = {
        instanceOf: TypeError,
        code: 'ERR_INVALID_ARG_VALUE',
        message: message => message.includes(name) && message.includes(shown)
      }
      t.throws(() => createPolicy({ [name]: value }), expected, `${name}: ${value}`)
      t.throws(() => checkUrl('https://example.com', { [name]: value }), expected)
    }
  }
  for (const name of ['allowHost', 'toString']) {
    t.throws(() => createPolicy({ [name]: 1 }), { code: 'ERR_INVALID_ARG_VALUE', message: new RegExp(name) })
  }
  for (const options of [null, 1, 'strict', [], new Map(), { base: 'https://example.com', defaultScheme: 'https' }]) {
    t.throws(() => createPolicy(options), { instanceOf: TypeError })
  }
})

test('options may be undefined, inherited, sets and URL objects', t => {
  const options = Object.create({ allowHosts: new Set(['example.com']) })
  const { normalize } = createPolicy(
    Object.assign(options, { base: new URL('https://example.com/a/'), ports: undefined })
  )
  t.deepEqual(['b', '//example.org'].map(normalize), ['https://example.com/a/b', false])
})

test('a policy is immutable, and its functions work detached after a collection', async t => {
  const allowHosts = ['example.com']
  t.true(Object.isFrozen(createPolicy()))
  const { test: passes, check } = createPolicy({ allowHosts })
  allowHosts.push('example.org')
  v8.setFlagsFromString('--expose-gc')
  for (let round = 0; round < 3; round++) {
    for (let count = 0; count < 100; count++) createPolicy({ allowHosts: ['example.org'] })
    vm.runInNewContext('gc')()
    await new Promise(resolve => setTimeout(resolve, 10))
  }
  const urls = ['https://example.com', 'https://example.org']
  t.deepEqual(urls.filter(passes), [urls[0]])
  t.deepEqual(
    urls.map(check).map(result => result.ok),
    [true, false]
  )
})

test('a list of 100,000 entries', t => {
  const indexes = Array.from({ length: 25_000 }, (_, index) => index)
  const allowHosts = indexes.flatMap(n => [
    `a${n}.com`,
    `*.b${n}.com`,
    `10.${n >> 8}.${n & 255}.0/25`,
    `fd00:${n.toString(16)}::/32`
  ])
  const { test: passes } = createPolicy({ allowHosts })
  t.true(
    indexes.every(n =>
      [`a${n}.com`, `x.y.b${n}.com`, `10.${n >> 8}.${n & 255}.127`, `[fd00:${n.toString(16)}::1]`].every(host =>
        passes(`http://${host}`)
      )
    )
  )
  t.false(
    indexes.some(n =>
      [`x.a${n}.com`, `b${n}.com`, `10.${n >> 8}.${n & 255}.128`, `[fd01:${n.toString(16)}::1]`].some(host =>
        passes(`http://${host}`)
      )
    )
  )
})
