'use strict'

const test = require('ava')
const { URL } = require('whatwg-url')
const { checkUrl, findUrls } = require('is-url-http')
const { dataTest, readCases, readData } = require('./helpers/data')
const { markedAgain, marks } = require('./helpers/found')
const { hostileTexts } = require('./helpers/hostile')
const { awkwardProse } = require('./helpers/prose')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

test('the shared cases', t => {
  for (const { text, links } of readCases('links')) {
    t.deepEqual(
      findUrls(text).map(link => link.text),
      links,
      text
    )
  }
})

dataTest("Unicode's link detection test, but for the two choices in docs/finding.md", t => {
  const lines = readData('unicode/LinkDetectionTest.txt')
    .split('\n')
    .filter(line => line.trim() && !line.startsWith('#'))
    .map(line => line.replace(/⸠([^/⸡]*@[^⸡]*)⸡/g, '$1'))
  t.is(lines.length, 344)
  const misses = lines.filter(line => markedAgain(line) !== line)
  t.is(misses.length, 2)
  t.regex(misses[0], /\.com\.\//)
  t.regex(misses[1], /。/)
  t.is(markedAgain(misses[0], { hosts: 'any' }), misses[0])
})

test('a link has its place, its text and its href', t => {
  t.deepEqual(findUrls('😀\ud800 Bücher.de/ä\udc00 or https://example.com/'), [
    { start: 4, end: 15, text: 'Bücher.de/ä', href: 'https://xn--bcher-kva.de/%C3%A4' },
    { start: 20, end: 40, text: 'https://example.com/', href: 'https://example.com/' }
  ])
})

test('emoji and lone surrogates', marks, [
  '😀⸠example.com⸡😀 ⸠https://example.com⸡😀 ⸠https://example.com/😀⸡',
  '\ud83d⸠example.com/a⸡\ud83d \ude00⸠https://example.com⸡\ude00b',
  '⸠𠮷野家.jp⸡ ⸠https://☃.net/a⸡ ⸠https://i❤.ws⸡'
])

test('marks end the link that they opened', marks, [
  `'⸠https://example.com/a⸡'+b '⸠https://example.org/Moore's_law⸡' "⸠example.com/a⸡"b`,
  '*⸠example.com/a*b⸡* **⸠example.com/a⸡**b ~~⸠example.com/~a⸡~~ __⸠example.com/a_b⸡__ _⸠example.com⸡_',
  '_⸠https://example.com/a_(b)⸡_ **_⸠https://example.com/a⸡_** _⸠https://example.com⸡_.',
  '“⸠example.com/a⸡”b „⸠example.com/a⸡“b «⸠example.com/a⸡»b ‘⸠example.com/a⸡’的',
  '|⸠example.com/a⸡|⸠example.org/b⸡| ⸠example.com/a|b⸡ ⸠example.com/*⸡ ⸠example.com/a_⸡',
  '`curl ⸠https://example.com/a⸡`, **see ⸠example.com/a⸡** and `x` ⸠example.com/a`b⸡',
  '"open\n⸠example.com/a"b⸡'
])

test('HTML and JSON', marks, [
  '<td>⸠example.com/a?b=c⸡</td> see ⸠example.com/a⸡<br>⸠example.com/b⸡<span class=c>',
  '<b>⸠example.com/a⸡<i>b</i> ⸠example.com/users/<id>/a⸡ <img src="⸠//example.com/a.png⸡">',
  '<a href="⸠https://example.com⸡">me@example.com</a> [a](⸠https://example.com⸡)me@example.com',
  String.raw`{"a":"see ⸠https://example.com/a⸡","b":"x\n⸠https://example.org/b⸡\ny \"⸠example.net/c⸡\""}`
])

test('CJK text', marks, [
  '访问⸠example.com⸡或⸠example.org⸡获取，⸠https://example.com⸡或⸠example.org⸡',
  '⸠https://example.com/a⸡。次 ⸠example.com/a⸡、⸠example.com/b⸡ ⸠example.com⸡。⸠example.org⸡',
  '⸠https://example.com/a⸡（注 意） ⸠https://example.com/東（b）c⸡ （⸠https://example.com/a⸡）',
  '⸠https://example.com⸡。Google 也 ⸠https://example.com⸡，@张三 ⸠http://localhost⸡和 ⸠http://127.0.0.1⸡获取',
  '⸠example.com⸡에서 ดูที่⸠example.com⸡ครับ 请访问⸠163.com⸡ ⸠www.my中文.com⸡ ⸠https://中文abc.com⸡'
])

test('invisible marks end no link, and no link ends in one', marks, [
  '\u202a⸠example.com/a\u200cb⸡\u200e.\u202c ⸠example.com⸡\u200b'
])

test('commas', marks, [
  '⸠https://example.com⸡,⸠HTTP://example.org/#a⸡,⸠https://example.net/a,b⸡',
  '⸠https://example.com/?to=a,https://example.org/b⸡ ⸠example.com⸡,⸠example.org⸡,me@example.net'
])

test('a host is never cut short', marks, [
  '⸠https://example.com.example.org⸡ ⸠https://example.com%2Eexample.org⸡ ⸠example.com%2Eexample.org⸡',
  '⸠https://example.com。example.org/a⸡ ⸠https://example。com⸡ ⸠http://127。0。0。1/⸡',
  '⸠https://example.com\u00ad.example.org⸡ ⸠exa\u200bmple.com⸡ ⸠ｅxample.com⸡ ⸠https://example.com❤.example.org⸡',
  '⸠https://example.comです.example.org⸡ ⸠https://example.com.☃.example.org⸡ ⸠https://example.com.☃a.example.org⸡',
  'https://example.com_.example.org https://example.com!.example.org https://example.com.-.example.org',
  'https://example.com&.example.org https://example.com..example.org https://example.com.Sentence',
  'https://example.com$a.example.org https://example.com=example.org ⸠https://example.com⸡—⸠example.org⸡',
  '⸠https://example.com⸡\\@example.org https://example.com:80a/b https://example.com:99999/b',
  '_dmarc.example.com *.example.com %20example.com example.com-based https://a!example.com'
])

test('no piece of an address, of credentials or of another scheme', marks, [
  'first.name+a.io@example.com "first.name"@example.com user.name:pw@example.com/a.io @user.example.com',
  'https://user:pw@example.com/a.io https://example.com,a@example.org https://example.com:1)@example.org',
  'ftp://example.com/?a=https://example.org git+https://example.com ://example.com',
  'mailto:a@example.com?body=https://example.org blob:https://example.com/a data:text/plain,example.com',
  'ftp://example.com,⸠https://example.org⸡ Site:⸠example.com⸡ done.⸠https://example.com⸡ 1⸠https://example.com⸡'
])

test('files, numbers and addresses', marks, [
  'README.md#a main.rs main.rs:12:5 a.tar.zip src/example.com C:\\a\\example.com 3.14/2 10.0.0.0/8 01.2.3.4/a',
  '⸠www.example.md⸡ ⸠https://example.md⸡ ⸠example.rs:8080⸡ ⸠example.rs/⸡ ⸠example.edu.pl⸡ wait...⸠example.com⸡',
  '⸠192.0.2.1:80⸡ ⸠192.0.2.1/a⸡ ⸠http://192.0.2.1⸡ ⸠localhost:3000/a⸡ ⸠[::1]:80⸡ localhost [::1] a[1:2]/b'
])

test('schemeless: false', marks, ['example.com www.example.com localhost:80 ⸠https://example.com⸡'], {
  schemeless: false
})

test('credentials: true', marks, ['⸠https://a.io:b@example.com/c⸡ a.io@example.com'], { credentials: true })

test("hosts: 'any' does not link every dotted word", marks, ['⸠http://intranet/a⸡, ⸠http://a.b⸡. a.b'], {
  hosts: 'any'
})

test('extraTlds', marks, ['⸠example.onion⸡ example.local'], { extraTlds: ['onion'] })

test(
  'a link that the policy refuses leaves nothing behind',
  marks,
  ['https://example.org/?a=https://example.com example.org/?a=example.com ⸠example.com⸡ http://127.1/'],
  { blockHosts: ['example.org'], network: 'public' }
)

test('a link with no scheme gets defaultScheme, whatever the base', t => {
  t.like(findUrls('example.com //example.org', { defaultScheme: 'http' }), [
    { href: 'http://example.com/' },
    { href: 'http://example.org/' }
  ])
  t.like(findUrls('example.com/a', { base: 'http://example.org/' }), [{ href: 'https://example.com/a' }])
})

test('a missing text has no links, and what is no text throws, as bad options do', t => {
  for (const input of [undefined, null, 1, '']) t.deepEqual(findUrls(input), [])
  const unconvertible = { toString: () => JSON.parse('') }
  for (const input of [Promise.resolve('example.com'), ['example.com'], {}, new Blob([]), Symbol('a'), unconvertible]) {
    t.throws(() => findUrls(input), { instanceOf: TypeError, code: 'ERR_INVALID_ARG_TYPE' })
  }
  t.is(findUrls(new URL('https://example.com')).length, 1)
  t.is(findUrls(Buffer.from('example.com')).length, 1)
  t.throws(() => findUrls('', { schemeless: 'no' }), { instanceOf: TypeError, message: /schemeless.*"no"/ })
  t.throws(() => findUrls('', { schemless: true }), { instanceOf: TypeError, message: /schemless/ })
})

test('many links and long ones arrive whole', t => {
  const links = Array.from({ length: 5000 }, (_, index) => `example.com/${index}/${'é'.repeat(index % 900 ? 0 : 2e5)}`)
  const found = findUrls(`${links.join(' ')} https://example.com/${'a'.repeat(2 ** 21)}`)
  t.deepEqual(
    found.map(link => link.href),
    links.map(link => encodeURI(`https://${link}`))
  )
})

test('links of every kind and length keep their own text and href across batches', t => {
  const links = Array.from({ length: 1100 }, (_, length) => 'a'.repeat(length)).flatMap(path => [
    { text: `https://example.com/${path}`, href: `https://example.com/${path}` },
    { text: `example.com/${path}`, href: `https://example.com/${path}` },
    { text: `https://example.com/${path}é`, href: `https://example.com/${path}%C3%A9` },
    { text: `https://me@example.com/${path}`, code: 'CREDENTIALS' }
  ])
  const found = findUrls(links.map(link => link.text).join(' '), { refused: true })
  t.deepEqual(
    found.map(({ start: _start, end: _end, ...link }) => link),
    links
  )
})

test('a link at the very end is whole, whether the text is copied to the stack or the heap', t => {
  for (let length = 4090; length < 4100; length++) {
    t.is(findUrls('https://example.com/end'.padStart(length))[0].href, 'https://example.com/end')
  }
})

test("in generated text, each href is the Standard's for its link", t => {
  const random = createRandom()
  const rounds = sized(1000, 30_000)
  let count = 0
  for (let round = 0; round < rounds; round++) {
    const text = awkwardProse(random)
    const options = random.pick([{}, { credentials: true, hosts: 'any' }, { blockHosts: ['*.com'] }])
    let previousEnd = 0
    for (const link of findUrls(text, { ...options, escapes: [], defaultScheme: 'https' })) {
      const { href } = new URL(/^https?:\/\//i.test(link.text) ? link.text : `https://${link.text}`)
      const isRight = link.start >= previousEnd && link.text === text.slice(link.start, link.end) && link.href === href
      if (!isRight || !checkUrl(href, options).ok) t.fail(JSON.stringify({ text, link }))
      previousEnd = link.end
      count++
    }
  }
  t.true(count > rounds / 3, `only ${count} links`)
})

test('hostile text gets an answer', t => {
  for (const [name, make] of Object.entries(hostileTexts)) {
    const text = `${make(sized(5000, 2e6))} example.org/end`
    for (const options of [{}, { schemeless: 'all', refused: true }]) {
      t.like(findUrls(text, options).at(-1), { text: 'example.org/end' }, name)
    }
  }
})

test('a link whose href would be over the length limit is not found', t => {
  const withHref = length => `https://example.com/${'東'.repeat(233_000)}`.padEnd(length - 8 * 233_000, 'a')
  t.true(checkUrl(findUrls(withHref(2 ** 21))[0].href).ok)
  t.deepEqual(
    findUrls(`${withHref(2 ** 21 + 1)} example.org`).map(link => link.text),
    ['example.org']
  )
})

test('a text that goes to the core in pieces gives the links of its lines', t => {
  const random = createRandom()
  const lines = Array.from({ length: 12_000 }, () => `${awkwardProse(random)}\n`)
  let offset = 0
  const expected = lines.flatMap(line => {
    const start = (offset += line.length) - line.length
    return findUrls(line).map(link => ({ ...link, start: start + link.start, end: start + link.end }))
  })
  t.true(offset > 2 * 2 ** 18)
  t.is(JSON.stringify(findUrls(lines.join(''))), JSON.stringify(expected))
})
