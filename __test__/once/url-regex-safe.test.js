'use strict'

const test = require('ava')
const original = require('url-regex-safe')
const urlRegexSafe = require('is-url-http/url-regex-safe')
const { hostileTexts } = require('../helpers/hostile')
const { awkwardProse, readmes } = require('../helpers/prose')
const { NEW_TLDS, RETIRED_TLDS } = require('../helpers/oracle')
const { createRandom } = require('../helpers/random')
const { sized } = require('../helpers/size')

const DEFAULTS = {
  exact: false,
  strict: false,
  auth: false,
  localhost: true,
  parens: false,
  apostrophes: false,
  trailingPeriod: false,
  ipv4: true,
  ipv6: true,
  tlds: undefined
}
const CHANGED_TLD = new RegExp(`\\.(${[...NEW_TLDS, ...RETIRED_TLDS].join('|')})\\b`, 'i')
const changed = name => (name === 'tlds' ? ['co', 'com', 'local', 'рф'] : !DEFAULTS[name])
const ALONE = [{}, ...Object.keys(DEFAULTS).map(name => ({ [name]: changed(name) }))]
const COMBINED = ALONE.slice(1).reduce((all, one) => all.flatMap(options => [options, { ...options, ...one }]), [{}])
// Each expression is slow to compile, so all 1,024 sets run only on request.
const someCombined = random =>
  COMBINED.filter(() => process.env.TEST_ALL_OPTIONS || random.chance(10)).filter(
    (_, index) => index % sized(40, 1) === 0
  )

const matchesOf = (expression, text) => (expression.global ? [...text.matchAll(expression)] : [expression.exec(text)])
const isSame = (a, b) => a?.index === b?.index && a?.[0] === b?.[0]
const isInsideLabel = (text, at) =>
  /[\p{L}\d][_-]*$/u.test(text.slice(0, at)) && /^[_-]*[\p{L}\d]|^::/u.test(text.slice(at))

// Which of the departures in docs/migrating.md explains the first difference in a word, if there is one.
function departure(word, theirExpression, ourExpression) {
  const [theirs, ours] = [matchesOf(theirExpression, word), matchesOf(ourExpression, word)]
  const index = [...theirs, null].findIndex((match, at) => !isSame(match, ours[at]))
  if (index < 0) return 'none'
  const [their, our] = [theirs[index], ours[index]]
  if (their && isInsideLabel(word, their.index)) return 'starts inside a label'
  if (their && /^[_-]*[\p{L}\d]/u.test(word.slice(their.index + their[0].length)) && /[\p{L}\d]$|::$/u.test(their[0])) {
    return 'ends inside a label'
  }
  if (our && /\[[\da-f]*:[\w:.%]+\]/i.test(our[0])) return 'bracketed IPv6'
  if (our && /\.xn--[a-z\d-]+\.?([:/?#]|$)/i.test(our[0])) return 'punycode TLD'
  if (their && /[\w\u00a1-\uffff-]{64}[^/]*\.|[\w.-]{254}/.test(their[0])) return 'DNS limits'
  if (their?.[0].includes('@') && theirs[index - 1]?.[0].includes('\u3000')) return 'credentials straight after a match'
  if (CHANGED_TLD.test((our ?? their)[0])) return 'TLD list'
  return `UNEXPLAINED ${JSON.stringify({ word, their: their?.[0], our: our?.[0] })}`
}

function compare(optionSets, wordsFor) {
  const counts = {}
  for (const options of optionSets) {
    const expressions = [original({ ...options, re2: false }), urlRegexSafe(options)]
    for (const word of wordsFor()) {
      const found = departure(word, ...expressions)
      const key = found.startsWith('UNEXPLAINED') ? `${found} ${JSON.stringify(options)}` : found
      counts[key] = (counts[key] ?? 0) + 1
    }
  }
  return counts
}

const unexplained = counts =>
  Object.keys(counts)
    .filter(key => key.startsWith('UNEXPLAINED'))
    .slice(0, 20)
// No match holds an ASCII space, so each word can be compared alone.
const wordsOf = text => text.split(/[ \t\r\n]+/)

// This goes first: it runs ten times slower once the other tests have compiled their hundreds of patterns.
test.serial('hostile text gets an answer', t => {
  const size = sized(600, 1e6)
  for (const [name, make] of Object.entries(hostileTexts)) {
    const text = `${make(size)}" http://example.org/end`
    for (const options of [{}, { auth: true }, { auth: true, strict: true }]) {
      const expression = urlRegexSafe(options)
      for (const one of [expression, new RegExp(expression)]) {
        t.is(text.match(one).at(-1), 'http://example.org/end', name)
      }
    }
    for (const end of ['"', '\u3000"']) t.false(urlRegexSafe({ exact: true, auth: true }).test(make(size) + end), name)
  }
})

test.serial('on generated text, it differs from url-regex-safe only as documented', t => {
  const random = createRandom()
  const generate = count => () => Array.from({ length: count }, () => wordsOf(awkwardProse(random))).flat()
  for (const counts of [compare(ALONE, generate(sized(200, 3000))), compare(someCombined(random), generate(200))]) {
    t.deepEqual(unexplained(counts), [])
    t.true(
      counts.none > 2 * counts['ends inside a label'] && counts['bracketed IPv6'] > 0 && counts['punycode TLD'] > 0
    )
  }
})

test.serial('and so on real text', t => {
  const random = createRandom()
  // Without re2, the original takes seconds over a longer word.
  const words = [...new Set(readmes().flatMap(wordsOf))].filter(
    word => /[.:]\S|localhost/.test(word) && word.length < 200
  )
  const sample = () => Array.from({ length: sized(100, 500) }, () => random.pick(words))
  t.true(words.length > 5000)
  t.deepEqual(
    unexplained({
      ...compare(
        ALONE,
        sized(sample, () => words)
      ),
      ...compare(someCombined(random), sample)
    }),
    []
  )
})

test.serial('the departures', t => {
  const long = 'a'.repeat(63)
  const longest = `${long}.${long}.${long}.${'a'.repeat(57)}.com`
  for (const [text, expected] of [
    ['photo.jpeg std::vector v1.2.3.4 1.2.3.456 example.com-based a.coñac 例子.中国人', null],
    ['http://[2001:db8::1]:8080/a', ['http://[2001:db8::1]:8080/a']],
    ['example.xn--p1ai/a', ['example.xn--p1ai/a']],
    [`${long}.com a${long}.com ${longest}. www.${longest.slice(3)}`, [`${long}.com`, longest]],
    [`${'长'.repeat(300)}example.com${'长'.repeat(300)}`, ['example.com']]
  ]) {
    t.deepEqual(text.match(urlRegexSafe()), expected, text)
  }
})

test.serial('it is a new RegExp, on which every method works', t => {
  const text = 'a example.com b ftp://example.org/c, d'
  const expression = urlRegexSafe()
  t.true(expression instanceof RegExp)
  t.deepEqual([expression.flags, urlRegexSafe({ exact: 1 }).flags], ['gi', 'i'])
  t.deepEqual([expression.exec(text).index, expression.lastIndex, urlRegexSafe().lastIndex], [2, 13, 0])
  t.deepEqual(text.split(expression), ['a ', ' b ', ' d'])
  t.is(text.replaceAll(urlRegexSafe(null), '<$&>'), 'a <example.com> b <ftp://example.org/c,> d')
  t.is(urlRegexSafe({ returnString: 1, exact: true }), expression.source)
})

test.serial('it matches as url-regex-safe does with any list of TLDs', t => {
  const random = createRandom()
  const words = () => Array.from({ length: sized(50, 1000) }, () => wordsOf(awkwardProse(random))).flat()
  for (const tlds of [[], [''], ['', 'com'], ['COM', 'co', 'Io'], ['рф', 'md', 'xn--p1ai']]) {
    const counts = compare([{ tlds }, { tlds, exact: true }, { tlds, auth: true }], words)
    t.deepEqual(unexplained(counts), [])
    t.true(counts.none > 0)
  }
  // url-http 1.3.7 passes an empty list for every IDN. The original then ends a match at the last dot.
  const text = 'see http://xn--bcher-kva.example/a'
  for (const make of [urlRegexSafe, original]) {
    t.deepEqual(text.match(make({ tlds: [], re2: false })), ['http://xn--bcher-kva.'])
  }
})

test.serial('its returnString pattern matches as that of url-regex-safe does with any flags', t => {
  const words = [
    'http://2001:DB8::1/a',
    'FE80::1%Eth0',
    '::FFFF:192.0.2.1',
    'A:B:C:D:E:F:0:1',
    'http://2001:db8::1/A',
    'HTTP://example.com/A',
    'Example.com',
    'example.COM',
    'example.Org',
    'WWW.a.io',
    'LOCALHOST',
    'пример.РФ',
    'a.𐐨𐐨'
  ]
  for (const options of [{}, { strict: true }, { auth: true }, { tlds: ['COM', 'com', 'Org', '𐐨𐐨'] }]) {
    const sources = [original, urlRegexSafe].map(make => make({ ...options, returnString: true }))
    for (const flags of sized(['g', 'giu'], ['', 'g', 'i', 'gi', 'gu', 'giu', 'gms', 'y'])) {
      const expressions = sources.map(source => new RegExp(source, flags))
      const departures = words.map(word =>
        departure(word, ...expressions.map(one => Object.assign(one, { lastIndex: 0 })))
      )
      t.deepEqual(
        departures.filter(found => found !== 'none'),
        [],
        JSON.stringify({ options, flags })
      )
    }
  }
})

test.serial('exact, with credentials, takes what the original takes into a label', t => {
  t.regex('http://user@a\u3000b.com/c', urlRegexSafe({ exact: true, auth: true }))
})

test.serial('options count by truthiness, and unknown ones throw', t => {
  t.false(urlRegexSafe({ localhost: undefined, re2: true }).test('localhost'))
  t.deepEqual('a.co.uk a.coxuk a.com'.match(urlRegexSafe({ tlds: Object.freeze(['uk', 'co.uk']) })), ['a.co.uk'])
  t.throws(() => urlRegexSafe({ exct: true }), { instanceOf: TypeError, message: /exct/ })
  t.throws(() => urlRegexSafe({ tlds: 'com' }), { instanceOf: TypeError, message: /tlds.*"com"/ })
})
