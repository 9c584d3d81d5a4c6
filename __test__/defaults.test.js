'use strict'

// Every function applies the options that it is given, and they all agree.

const test = require('ava')
const api = require('is-url-http')
const { getSite } = require('is-url-http/site')
const { awkwardHost } = require('./helpers/awkward')
const { readCases } = require('./helpers/data')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')
const { WRAPPERS, wrap } = require('./helpers/tracked')

const { checkUrl, cleanUrl, createPolicy, displayUrl, findUrls, isPublicHostname, isUrlHttp } = api
const { normalizeUrl, testLines, urlKey } = api

const [GOOGLE] = WRAPPERS
const LOOPBACK = 'http://127.0.0.1/'
const PUBLIC = { network: 'public' }
const TYPED = { defaultScheme: 'https' }
const BAD_OPTIONS = { instanceOf: TypeError, code: 'ERR_INVALID_ARG_VALUE' }

const codeOf = (input, options) => checkUrl(input, options).code

function verdictsOn(input, options) {
  const functions = [isUrlHttp, normalizeUrl, cleanUrl, urlKey, displayUrl, getSite]
  const verdicts = functions.map(use => use(input, options) !== false)
  if (typeof input !== 'string' || /[\n\r]/.test(input)) return verdicts
  // Enough follows the line for it to be taken in a batch.
  return [...verdicts, testLines(Buffer.from(`${input}\n${' '.repeat(200)}`), options)[0] === 1]
}

test('the shared cases, through each function, with options and with a policy', t => {
  for (const { input, options, code, suggestion } of readCases('defaults')) {
    for (const given of [options, createPolicy(options)]) {
      t.is(codeOf(input, given), code, String(input))
      t.deepEqual(new Set(verdictsOn(input, given)), new Set([code === undefined]), String(input))
      if (suggestion === null) t.is(checkUrl(input, given).suggestion, undefined, input)
    }
  }
})

const VALIDATORS = [
  extra => isUrlHttp(LOOPBACK, extra),
  extra => normalizeUrl(LOOPBACK, extra) !== false,
  extra => isPublicHostname('127.0.0.1', extra),
  extra => testLines(Buffer.from(LOOPBACK), extra)[0] === 1
]
const FROM_FRAMEWORKS = [0, 'url', null, [], {}, { path: 'url', parent: PUBLIC }, new Map(), new URL(LOOPBACK)]
const OPTIONS_IN_DISGUISE = [
  PUBLIC,
  createPolicy(PUBLIC),
  Object.create(PUBLIC),
  Object.defineProperty({}, 'network', { value: 'public' }),
  new Proxy({}, { get: (_, name) => PUBLIC[name] })
]

test("a validator takes for options only a policy, or an object with an option's name", t => {
  const policy = createPolicy(PUBLIC)
  const mistakes = [{ ...PUBLIC, other: 1 }, { network: 'private' }, { ...policy }, JSON.parse(JSON.stringify(policy))]
  for (const passes of VALIDATORS) {
    t.true(FROM_FRAMEWORKS.every(extra => passes(extra)))
    t.false(OPTIONS_IN_DISGUISE.some(extra => passes(extra)))
    for (const extra of mistakes) t.throws(() => passes(extra), BAD_OPTIONS)
  }
})

test.serial('Object.prototype makes no options of a context', t => {
  t.teardown(() => delete Object.prototype.network)
  Object.assign(Object.prototype, PUBLIC)
  class Context {
    path = 'url'
  }
  for (const passes of VALIDATORS) t.true(passes({ path: 'url' }) && passes(new Context()))
})

test('what cannot apply options throws when it is given some', async t => {
  const { with: _, dispose: __, testLines: testPolicyLines, ...methods } = createPolicy()
  const builds = [await import('../entries/browser.mjs'), require('../entries/without-wasm')]
  const uses = [
    ...Object.values(methods),
    (_input, extra) => testPolicyLines(Buffer.of(), extra),
    api.addressScope,
    require('is-url-http/lightweight'),
    ...builds.flatMap(build => [build.isUrlHttp, build.isPublicHostname])
  ]
  for (const use of uses) {
    for (const extra of FROM_FRAMEWORKS) t.deepEqual(use(LOOPBACK, extra), use(LOOPBACK))
    for (const extra of OPTIONS_IN_DISGUISE) t.throws(() => use(LOOPBACK, extra), BAD_OPTIONS)
  }
})

test("a browser's require has the engine, and applies options with it", t => {
  const browser = require('../entries/browser')
  t.deepEqual([browser(LOOPBACK, 0), browser(LOOPBACK, PUBLIC)], [true, false])
  t.deepEqual([browser.isPublicHostname('localhost'), browser.isPublicHostname('localhost', PUBLIC)], [true, false])
})

test('an array is refused, even of one URL and under a base', t => {
  t.is(codeOf([LOOPBACK], { base: LOOPBACK }), 'EMPTY')
  for (const use of [isUrlHttp, require('is-url-http/lightweight'), require('../entries/without-wasm')]) {
    t.false(use([LOOPBACK]))
  }
  t.false(isPublicHostname(['example.com']))
})

test("hosts: 'public' throws, and names the option that was meant", t => {
  t.throws(() => isUrlHttp(LOOPBACK, { hosts: 'public' }), { ...BAD_OPTIONS, message: /well-formed.*network/ })
})

test('isPublicHostname says whether some URL on that host would pass', t => {
  const passing = [
    { schemes: ['http'], ports: [1], base: LOOPBACK, spaces: false, unwrap: true },
    { allowHosts: ['https://example.com:8443/a'] },
    { blockHosts: ['example.com:8080', 'example.com/a'] },
    { allowHosts: [], trustHosts: ['http://example.com'] }
  ]
  for (const options of passing) t.true(isPublicHostname('example.com', options), JSON.stringify(options))
  t.false(isPublicHostname('a.example.com', { blockHosts: ['https://example.com'], trustHosts: ['.example.com'] }))

  const random = createRandom()
  const named = ['example.com', 'www.example.com', 'examp1e.com', 'www.google', 'a_b.com', 'a.local', '10.0.0.1']
  const sets = [
    PUBLIC,
    TYPED,
    { strict: true, hosts: 'any', lookalikes: false },
    { extraTlds: ['local'], protectHosts: ['www.example.com'] },
    { ...PUBLIC, allowAddresses: ['10.0.0.0/8'], trustHosts: ['*.local'], blockHosts: ['example.com', '::/1'] },
    { allowHosts: ['*.com', '0.0.0.0/1'] }
  ]
  for (const policy of sets.map(createPolicy)) {
    const hosts = [...named, ...Array.from({ length: sized(500, 20_000) }, () => awkwardHost(random))]
    const bare = hosts.filter(host => isPublicHostname(host, { hosts: 'any' }))
    const differing = bare.filter(host => isPublicHostname(host, policy) !== policy.test(`https://${host}/`))
    t.deepEqual(differing, [])
    t.true(bare.some(host => isPublicHostname(host, policy) !== isPublicHostname(host)))
  }
})

test('typed text', t => {
  const codes = {
    'example.com/a\tb': 'WHITE_SPACE',
    'example.com/a\u00a0b': 'WHITE_SPACE',
    'example.com/a\u0085b': 'WHITE_SPACE',
    'example.com/a\x7fb': 'WHITE_SPACE',
    [`https://example.com/${'a'.repeat(100)} b`]: 'WHITE_SPACE',
    'example.com/\u0645\u06cc\u200c\u0631\u0648\u0645': undefined,
    'example.con/a b': 'UNKNOWN_TLD',
    'ann.lee+news@example.con': 'EMAIL_ADDRESS',
    'ann@example.com/a': 'CREDENTIALS',
    'https://ann@example.com': 'CREDENTIALS',
    'https://555123456:99999': 'INVALID_IPV4',
    'https://0x7f.1': 'INVALID_IPV4',
    '010.0.0.1': 'INVALID_IPV4',
    'https://WWW.Google/a': 'UNKNOWN_TLD',
    'www.рф': 'UNKNOWN_TLD',
    'wwx.google': undefined
  }
  for (const [input, code] of Object.entries(codes)) t.is(codeOf(input, TYPED), code, input)
  t.is(codeOf('ann@example.com', { ...TYPED, credentials: true }), 'EMAIL_ADDRESS')
  t.is(codeOf('example.com/a b', { ...TYPED, strict: true, ports: [] }), 'WHITE_SPACE')
  t.is(codeOf('www.google', { ...TYPED, hosts: 'any' }), undefined)
  t.is(codeOf('example.com/a b', createPolicy({ spaces: true }).with(TYPED)), undefined)
  t.is(codeOf('a b', { base: LOOPBACK, spaces: false }), 'WHITE_SPACE')
})

test('with defaultScheme, no message asks for a scheme', t => {
  for (const schemes of [undefined, ['http'], ['https']]) {
    for (const input of ['/about', '3.14', '@ann', 'ftp://example.com']) {
      t.notRegex(checkUrl(input, { ...TYPED, schemes }).message, /must start|:\/\//)
    }
  }
  t.is(checkUrl('http://a.io', { ...TYPED, schemes: ['https'] }).message, 'Only https addresses are accepted here.')
})

test('a suggestion joins no two lines or words', t => {
  const starts = ['example.com', 'example.com/a', 'https://example.con/a', 'htps://example.com/a', 'https://exam']
  for (const options of [{}, TYPED, { ...TYPED, spaces: true }, { strict: true }]) {
    for (const gap of [' ', '\n', '\r\n', '\t', '\u2028', '\u3000']) {
      for (const start of starts) t.is(checkUrl(`${start}${gap}ple.org`, options).suggestion, undefined, start + gap)
    }
    t.is(checkUrl('htps://\nexample.com', options).suggestion, undefined)
    t.is(checkUrl(' htps://example.con\n', options).suggestion, 'https://example.com/')
  }
})

test('spaces has no effect on a link that is found, or on the target of a redirect link', t => {
  const href = 'https://example.com/My%20report.pdf'
  const page = '<a href="https://example.com/My report.pdf">'
  t.like(findUrls(page, { ...TYPED, spaces: false, escapes: ['html'] }), [{ href }])
  t.is(cleanUrl(GOOGLE + href, { ...TYPED, unwrap: true }), href)
  t.false(cleanUrl(`${GOOGLE + href} more`, { ...TYPED, unwrap: true }))
})

test("with unwrap, a redirect link gets its target's refusal, and must pass itself unless it is replaced", t => {
  const options = { ...PUBLIC, unwrap: true, blockHosts: ['spam.example.com'], protectHosts: ['example.com'] }
  const resultFor = target => checkUrl(wrap(wrap(target, GOOGLE), WRAPPERS[1]), options)
  t.like(resultFor('https://a.spam.example.com'), { code: 'HOST_BLOCKED', entry: 'spam.example.com' })
  t.like(resultFor('https://examp1e.com'), { code: 'LOOKALIKE_HOST', imitates: 'example.com' })
  t.like(resultFor(LOOPBACK), { code: 'NOT_PUBLIC' })
  t.like(resultFor('https://example.com'), { hostname: 'l.facebook.com' })
  t.like(checkUrl(`${GOOGLE}https://a.io&q=https://b.io`, options), {
    code: 'INVALID_HOST',
    message: 'It is not clear where this redirect link leads.'
  })
  t.like(findUrls(`See ${GOOGLE}${LOOPBACK}.`, { ...options, refused: true }), [{ code: 'NOT_PUBLIC' }])

  // The `href` of `checkUrl` is the link's, so its host has to be allowed.
  const onlyOurs = { unwrap: true, allowHosts: ['example.com'] }
  t.is(codeOf(`${GOOGLE}https://example.com/`, onlyOurs), 'HOST_NOT_ALLOWED')
  t.is(cleanUrl(`${GOOGLE}https://example.com/`, onlyOurs), 'https://example.com/')
})

test('all functions agree on generated URLs, under generated options', t => {
  const { chance, pick, some } = createRandom()
  const hosts = [
    'example.com',
    'WWW.example.com',
    'www.google',
    'examp1e.com',
    'bücher.de',
    '10.0.0.1',
    '0x7f.1',
    'a.io.'
  ]
  const tails = ['', '/', '/abc', '//ABC/d', '/x/..%2Fabc', '/a b', '/a\u00a0b', '?a\tb', `/${'a'.repeat(70)} b`, '#a']
  const choices = [
    TYPED,
    PUBLIC,
    { spaces: false },
    { spaces: true },
    { unwrap: true },
    { unwrap: true },
    { credentials: true },
    { hosts: 'any' },
    { blockHosts: ['https://example.com'] },
    { blockHosts: ['example.com/abc', '=a.io', '10.0.0.1/abc'] },
    { protectHosts: ['www.example.com'] }
  ]
  function url() {
    const target =
      pick(['http://', 'https://', 'https://', '']) +
      (chance(20) ? 'ann@' : '') +
      pick(hosts) +
      pick(['', pick(tails), pick(tails)])
    return (chance(40) ? some(2, () => pick(WRAPPERS)) : []).reduce(wrap, target) + (chance(5) ? ' a' : '')
  }
  const codes = new Set()
  for (let round = 0; round < sized(100, 3000); round++) {
    const options = Object.assign({}, ...some(4, () => pick(choices)))
    const policy = createPolicy(options)
    for (const input of Array.from({ length: 30 }, url)) {
      const { ok, code, href } = policy.check(input)
      codes.add(code)
      const verdicts = [...verdictsOn(input, policy), isUrlHttp(input, options)]
      for (const link of findUrls(`<${input}>`, { ...options, refused: true })) {
        if (link.text === input && input.startsWith('http')) verdicts.push(link.code === undefined)
      }
      if (verdicts.includes(!ok) || (ok && !policy.test(href))) t.fail(JSON.stringify([input, options, ok, verdicts]))
    }
  }
  const reached = [undefined, 'WHITE_SPACE', 'EMAIL_ADDRESS', 'INVALID_IPV4', 'UNKNOWN_TLD', 'HOST_BLOCKED']
  t.deepEqual(
    reached.filter(code => !codes.has(code)),
    []
  )
})
