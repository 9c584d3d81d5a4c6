'use strict'

// The finder's rules for citations, AsciiDoc, terminal panels, Korean and templates. The labels are model-labelled.

const test = require('ava')
const { findUrls } = require('is-url-http')
const { readCases } = require('./helpers/data')
const { hrefs, marks } = require('./helpers/found')

test('the shared cases', t => {
  for (const { text, options, hrefs: expected } of readCases('prose')) t.deepEqual(hrefs(text, options), expected, text)
})

test('a citation at the end', marks, [
  '⸠example.com/a⸡[12] ⸠example.com/a/⸡[1,2][3-5]. ⸠example.com/a⸡[^note] ⸠example.com/a#b⸡[attached_file:1]',
  '⸠example.com/a⸡[web:2,web:5] ⸠example.com/a_(b)⸡[1] ⸠example.com/Q&A⸡[1] ⸠example.com/a⸡[1]🎉 ⸠example.com⸡[web:1]',
  '⸠example.com/?t=YQ==⸡[1] ⸠example.com/?a[0]=b⸡[1] ⸠example.com/?a#b⸡[1] ⸠example.com/?ids=[1]⸡.[2]'
])

test('a citation that is a link or an element', marks, [
  '⸠example.com/a⸡[1](⸠https://example.org/b⸡) ⸠example.com/?a=b⸡.[[2]](⸠https://example.org⸡) ⸠example.com/a[1](b)⸡',
  '⸠example.com/a⸡<sup>[1]</sup> ⸠example.com/a⸡.<b>new</b> <p>see ⸠example.com/users/<id>⸡</p>'
])

test('brackets that are no citation', marks, [
  '⸠example.com/Album_[1999]⸡ ⸠example.com/users/[id]⸡ ⸠example.com/a[b]⸡ ⸠example.com/a[1:3]⸡ ⸠example.com/a[1]/b⸡',
  '⸠example.com/?a=1&b[0][1]⸡ ⸠example.com/?a[]⸡ ⸠example.com/?a=[1,2]⸡ ⸠example.com/#/a?b[0]⸡ ⸠example.com/#a=[1]⸡',
  '<⸠https://example.com/a[1]⸡> [a](⸠https://example.com/a[1]⸡) <a href="⸠https://example.com/a[1]⸡">'
])

test("AsciiDoc's labels", marks, [
  '⸠https://example.com/a⸡[] link:⸠https://example.com/a?b=c⸡[^], ⸠https://example.com⸡[Example^].',
  "⸠https://example.com/a⸡[two words^] ⸠https://example.com/a⸡[src/main.rs^] ⸠https://example.com/a⸡[Moore's^]",
  '⸠https://example.com/a⸡[⸠https://example.com/a⸡^] ⸠https://example.com/a^b⸡ ⸠https://example.com/a[label]⸡'
])

test("a terminal's panel", marks, [
  '┃⸠example.com/a?b=c⸡┃ ║⸠https://example.com/a⸡.║ ╭─⸠https://example.com/#a⸡───╮ │⸠https://example.com:8080⸡│up│',
  '│⸠https://example.com⸡│me@example.org│ ⸠example.com/a|b⸡ ⸠example.com/ラーメン⸡'
])

test('an arrow before a URL', marks, [
  '⸠https://example.com/a⸡⇒⸠http://example.org⸡ ⸠example.com/?a=b⸡➡️⸠https://example.org/c⸡→→⸠HTTPS://example.net/d⸡',
  '⸠https://example.com/a⸡->⸠https://example.org/b⸡==>⸠https://example.net/c⸡<->⸠https://example.com/d-⸡⟶⸠http://a.io⸡',
  '⸠https://example.com/?t=YQ==⸡-->⸠https://example.org⸡ <⸠https://example.com/a-⸡>⸠https://example.org⸡',
  '⸠https://example.com/→⸡ ⸠https://example.com/a→http⸡'
])

test('a Korean particle', marks, [
  '⸠example.com/a⸡을 ⸠example.com/a.html⸡입니다. ⸠example.com/⸡에서는 ⸠example.com/#a⸡으로부터, ⸠example.com/a_(b)⸡와',
  '⸠example.com/?t=YQ==⸡에 ⸠example.com/한글/a⸡의 ⸠example.com/a⸡[1]에서 ⸠example.com/a⸡로🎉',
  '⸠example.com/1100도로⸡ ⸠example.com/2호선⸡ ⸠example.com/이란⸡ ⸠example.com/도쿄_만⸡ ⸠example.com/?q=은⸡ ⸠example.com/a로/b⸡',
  '<⸠https://example.com/종로3가⸡>'
])

test('no side of a placeholder in a host is a link', t => {
  const placeholders = [
    '{region}',
    '{{ region }}',
    '${env.REGION}',
    '#{region}',
    '$(REGION)',
    '%(region)s',
    '{}',
    '{0}'
  ]
  const hosts = [
    ...[...placeholders, '<region>', '[region]', '*', '<%= region %>'].flatMap(placeholder => [
      `app.dev.${placeholder}.example.com`,
      `app.dev-${placeholder}.example.com`
    ]),
    'app.dev.{domain}',
    'app.dev.$DOMAIN',
    'app.dev.%s',
    'app.dev.{{- .Values.domain | lower -}}',
    'app.dev.\\(region).example.com',
    '192.0.2.1${n}:8080/a',
    'app.dev.<domain>/a',
    'app.dev{a}{b}.example.com',
    'app.dev<n>.example.com',
    'app.dev.{region}x.example.com',
    'app.dev.<region>-api.example.com',
    '{env}-api.example.com',
    '%(env)s.example.com'
  ]
  for (const host of hosts) {
    t.deepEqual(hrefs(host), [], host)
    const url = `https://${host}`
    t.deepEqual(
      findUrls(url, { refused: true }).map(link => [link.text, link.href]),
      [[url, undefined]]
    )
  }
  t.deepEqual(hrefs('https://api.{region}.example.com', { hosts: 'any', refused: true }), ['INVALID_HOST'])
  t.deepEqual(hrefs('app.dev.{region}.example.com', { schemeless: 'all' }), [])
})

test('a placeholder or markup after a whole host', marks, [
  '⸠https://example.com⸡${path} ⸠https://example.com⸡{/path}.json ⸠https://example.com/{user}⸡ ⸠example.com⸡{{dead link}}',
  '⸠example.com⸡.<p>Next ⸠example.com⸡.</b>.Next ⸠example.com⸡<br>⸠www.example.org⸡ ⸠example.com⸡.{{citation needed}}',
  '⸠https://example.com⸡[Example].Next **⸠example.com⸡.** ⸠example.com⸡.$5 ⸠example.com⸡.<br>-item',
  '{color:red}⸠example.com⸡ <li>-⸠example.com⸡ <b>⸠example.com⸡</b> ⸠example.com⸡.%n ⸠example.com⸡.{% endif %}'
])

test(
  'a space in an href or a src',
  marks,
  [
    `<img SRC = '⸠//example.com/a b.png⸡'> <a href=" ⸠https://example.com/a b&quot;c.⸡ "> <a href="⸠https://example.com/a⸡ ">`,
    '<a href="⸠https://example.com/?text=see https://example.org/a⸡"> <a href="⸠https://example.com/a&nbsp;b⸡">',
    '<img srcset="⸠https://example.com/a.png⸡ 1x, ⸠https://example.com/b.png⸡ 2x" alt="⸠https://example.com/a⸡ b">',
    '<a href="⸠https://example.com/a⸡ b\n"> <a href=⸠https://example.com/a⸡ id="b">'
  ],
  { escapes: ['html'] }
)

test('a space in an href ends the link without escapes, and cannot hide its host with them', t => {
  t.deepEqual(hrefs('<a href="https://example.com/a b">'), ['https://example.com/a'])
  t.deepEqual(hrefs('<a href="https://example.com @example.org/">', { escapes: ['html'], refused: true }), [
    'CREDENTIALS'
  ])
})

test('an empty port', marks, [
  '⸠http://example.com:?a=1⸡ ⸠http://example.com:#/inbox⸡ ⸠http://example.com:#!inbox⸡ ⸠example.com:#top⸡',
  'Is it ⸠http://example.com⸡:? http://example.com:#{port}/ http://example.com:####/ came.It:#1'
])
