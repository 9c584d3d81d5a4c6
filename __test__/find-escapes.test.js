'use strict'

const test = require('ava')
const markdown = require('markdown-it')()
const { parseFragment } = require('parse5')
const { findUrls, normalizeUrl } = require('is-url-http')
const { awkwardUrls } = require('./helpers/awkward')
const { readCases } = require('./helpers/data')
const { hrefs } = require('./helpers/found')
const { hostileTexts } = require('./helpers/hostile')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

test('the shared cases', t => {
  for (const { text, options, hrefs: expected, texts } of readCases('escapes').filter(({ args }) => !args)) {
    t.deepEqual(hrefs(text, options), expected, text)
    if (texts) {
      t.deepEqual(
        findUrls(text, options).map(link => link.text),
        texts
      )
    }
  }
})

test('no side of a host that is visibly cut is a link', t => {
  const cut = [
    'docs.google[.]com/x',
    'bad(.)example.com',
    'bad[dot]example.com',
    'spam\\.example.com',
    'example.co&#x6d;',
    'e&#120;ample.com',
    'b&uuml;cher.de'
  ]
  for (const host of [
    ...cut,
    'a.com&period;example.org',
    'b\\u00fccher.de',
    'a&#109;.example.com',
    'example.co=\n',
    'example.co.='
  ]) {
    for (const schemeless of [true, 'all']) {
      t.deepEqual(hrefs(host, { schemeless, refused: true }), [], host)
      t.deepEqual(hrefs(`https://${host}`, { schemeless, refused: true }), ['INVALID_HOST'], host)
    }
  }
  for (const text of [
    'example.com\\. Next',
    'example.com[1]',
    '&quot;example.com&#x27;s',
    'example.com= 4',
    '(a)example.com'
  ]) {
    t.deepEqual(hrefs(text), ['https://example.com/'], text)
  }
})

test('packages and namespaces are code, and hosts that resemble them are links', t => {
  for (const code of [
    'com.android.phone/.Main',
    'org.example.data',
    'java.io',
    'android.app',
    'ASP.NET/C#',
    'Asp.Net',
    'System.Data',
    'Json.NET'
  ]) {
    t.deepEqual([hrefs(code).length, hrefs(code, { schemeless: 'all' }).length], [0, 1], code)
  }
  for (const host of [
    'net.example.com',
    'org.example.co.uk',
    'android.com',
    'asp.net',
    'SYSTEM.IO',
    'socket.io',
    'Example.IO/a'
  ]) {
    t.is(hrefs(host).length, 1, host)
  }
})

test("a wiki template's parameters are no part of a link, and a query's bars are", t => {
  t.deepEqual(hrefs('{{cite web | url = https://example.org/?a=1|access-date=today}} https://example.org/?a=1|b=2'), [
    'https://example.org/?a=1',
    'https://example.org/?a=1|b=2'
  ])
})

test("'all' finds the link that a file's name runs into", t => {
  t.deepEqual(hrefs('README.md?https://spam.example.com', { schemeless: 'all' }), [
    'https://readme.md/',
    'https://spam.example.com/'
  ])
})

test('defanged links, in their usual spellings', t => {
  for (const text of [
    'hXXps[://]bad{.}example[DOT]com/a',
    'h**ps[:]//bad [.] example\\.com[/]a',
    'bad(dot)example[ . ]com/a, not me[at]example[.]org'
  ]) {
    t.deepEqual(hrefs(text, { escapes: ['defanged'] }), ['https://bad.example.com/a'], text)
  }
})

test('nothing is decoded twice, and what was escaped is no markup', t => {
  t.deepEqual(hrefs('http://a.io/?a\\u0026amp;b\\&amp;c', { escapes: ['html', 'json', 'markdown'] }), [
    'http://a.io/?a&amp;b&amp;c'
  ])
  t.deepEqual(
    hrefs('<a href="http://a.io/b&quot;c">&quot;http://a.io/d&quot;e <a href="http://a&#10;b.io">', {
      escapes: ['html']
    }),
    ['http://a.io/b%22c', 'http://a.io/d', 'http://ab.io/']
  )
  t.deepEqual(hrefs('{"a.io/b" : "a.io", "http://b.io": "http://c.io/d\\nbye"}', { escapes: ['json'] }), [
    'https://a.io/',
    'http://b.io/',
    'http://c.io/d'
  ])
  t.throws(() => findUrls('', { escapes: ['xml'] }), { message: /escapes.*"xml"/ })
})

const random = createRandom()
const hex = (character, digits) => character.charCodeAt(0).toString(16).padStart(digits, '0')
const NAMES = {
  '&': 'amp',
  '.': 'period',
  '/': 'sol',
  ':': 'colon',
  '?': 'quest',
  '=': 'equals',
  '(': 'lpar',
  ')': 'rpar',
  _: 'lowbar',
  "'": 'apos'
}
const reference = character =>
  random.pick([
    `&#${character.charCodeAt(0)};`,
    `&#x${hex(character, 3)};`,
    `&${NAMES[character] ?? `#X${hex(character, 2)}`};`
  ])

// Each has what must be escaped, a way to escape, a document around the value, and an outside reader of that.
const FORMATS = {
  html: [
    /&/,
    reference,
    value => `<p><a href="${value}">x</a>`,
    text => parseFragment(text).childNodes[0].childNodes[0].attrs[0].value
  ],
  json: [
    /\\/,
    character => (/[/\\]/.test(character) && random.chance(70) ? `\\${character}` : `\\u${hex(character, 4)}`),
    value => `{"a":"${value}","b":1}`,
    text => JSON.parse(text).a
  ],
  markdown: [
    /[&\\()]/,
    character => (/[a-z\d]/i.test(character) || random.chance(30) ? reference(character) : `\\${character}`),
    value => `See [a](${value}).`,
    text => markdown.parseInline(text, {})[0].children[1].attrGet('href')
  ]
}
markdown.normalizeLink = url => url

for (const [name, [mustEscape, escape, wrap, read]] of Object.entries(FORMATS)) {
  test(`an href that is escaped at random is found as an outside reader of ${name} reads it`, t => {
    const accepted = [...awkwardUrls(random, sized(2000, 100_000))].map(normalizeUrl).filter(Boolean)
    for (const href of accepted) {
      const value = [...href]
        .map(character => (mustEscape.test(character) || random.chance(15) ? escape(character) : character))
        .join('')
      const text = wrap(value)
      const start = text.indexOf(value)
      const expected = [{ start, end: start + value.length, text: value, href: read(text) }]
      if (JSON.stringify(findUrls(text, { escapes: [name] })) !== JSON.stringify(expected)) {
        t.deepEqual(findUrls(text, { escapes: [name] }), expected)
      }
    }
    t.true(accepted.length > 500)
  })
}

test('named and odd references are read as parse5 reads them in an attribute', t => {
  const references = [
    '&AElig',
    '&zwnj;',
    '&Aacute;',
    '&CounterClockwiseContourIntegral;',
    '&fjlig;',
    '&Afr;',
    '&nvlt;',
    '&copy=',
    '&copyx',
    '&notit;',
    '&nope;',
    '&#0;',
    '&#150;',
    '&#xD800;',
    '&#99999999999;',
    '&#65',
    '&#x;'
  ]
  for (const written of references) {
    const text = FORMATS.html[2](`https://example.com/a${written}-b`)
    t.deepEqual(hrefs(text, { escapes: ['html'] }), [normalizeUrl(FORMATS.html[3](text))], written)
  }
})

test('hostile text hides no link that follows it', t => {
  const options = { escapes: ['html', 'json', 'markdown', 'defanged'], schemeless: 'all' }
  for (const [name, make] of Object.entries(hostileTexts)) {
    t.like(
      findUrls(`${make(sized(5000, 500_000))}\nexample.org/end`, options).at(-1),
      { text: 'example.org/end' },
      name
    )
  }
})
