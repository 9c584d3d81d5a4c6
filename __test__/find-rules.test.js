'use strict'

// The finder's rules for terminal output, chat, CJK text, markup and code. The labels are model-labelled.

const test = require('ava')
const { checkUrl, createPolicy, findUrls } = require('is-url-http')
const { readCases } = require('./helpers/data')
const { marks } = require('./helpers/found')
const { awkwardProse } = require('./helpers/prose')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const verdicts = (text, options) => findUrls(text, { ...options, refused: true }).map(link => [link.text, link.code])

test('the shared cases', t => {
  for (const { text, options, links, codes = links.map(() => null) } of readCases('finding')) {
    const found = findUrls(text, options)
    t.deepEqual([found.map(link => link.text), found.map(link => link.code ?? null)], [links, codes], text)
  }
})

test('escape sequences', marks, [
  '␛[1;38;5;208m⸠example.com/a⸡␛[0m. ␛[38:2::1:2:3m⸠www.example.com⸡␛[m ␛[2K␛[1G␛[?25l⸠192.0.2.1:80⸡',
  '\x9b4m⸠example.com⸡\x9b0m ␛(B␛[m⸠example.com⸡␛(B ␛7⸠example.com⸡␛8 ␛⸠example.com⸡ ␛[4m⸠localhost:80⸡',
  '␛]0;example.com\x07⸠example.org⸡ \x9d2;https://example.com\x9c ␛]0;stray ⸠example.org⸡',
  '"␛[4m⸠https://example.com/a⸡␛[0m"b <␛[4m⸠https://example.com/a.⸡␛[0m> INFO␛[4m⸠https://example.com⸡␛[0m: up',
  '␛[31m⸠https://example.com⸡␛[32m⸠https://example.org/a⸡␛[33m⸠https://example.net/b⸡␛[1mc',
  String.raw`\u001b[4m⸠example.com⸡\u001b[0m \x1b[1;4m⸠example.com⸡ \033[m⸠example.com⸡ ^[[4m⸠example.com⸡ [⸠4m.com⸡]`
])

test("a terminal's hyperlinks", marks, [
  '␛]8;;⸠https://example.com/a⸡␛\\label␛]8;;␛\\ ⸠example.org⸡',
  '⸠example.net⸡ ␛]8;id=a.io:b=1;⸠https://example.com⸡\x07⸠example.org⸡␛]8;;\x07',
  '␛]8;;⸠https://example.org/Inc.⸡␛\\a ␛]8;;file://example.com/a␛\\a ␛]8;;⸠https://example.com/a⸡'
])

test('an escape sequence inside an authority refuses the link', marks, [
  'https://example.co␛[1mm https://example.com␛[0m.example.org https://example.com.␛[1mexample.org',
  'exa␛[1mmple.com www.␛[1mexample.com␛[m example.co␛[mm example.com␛[m-a.org https://␛[1mexample.com/a',
  'https://example.com␛[m@example.org example.com␛[m@example.org http://localhost:␛[1m5173␛[22m/ http://192.0.2.1␛[m0',
  'https://example.com␛]0;title\x07.example.org ⸠example.org/exa⸡␛[1mmple.com ⸠https://example.com⸡␛[m/a'
])

test('no piece of a refused URL', marks, [
  'http://2001:db8::1/x http://2001::1 http://2001:0:1::/ http://2001:: http://[::1]a http://[::1].example.com',
  'http://example.com:port/?to=example.org http://example.com:${PORT}/a http://example.com:<port>/a http://example.com:%d',
  'http://example.com:{}/a http://example.com:*/a http://example.com:-1 http://example.com:80:90 http://example.com:80.example.org',
  'example.com:port/api localhost:port https://example.com-/a',
  '⸠http://example.com⸡: up (⸠http://example.com⸡:) **⸠http://example.com⸡:**a ⸠http://example.com⸡:<br> ⸠http://example.com:80⸡: up',
  '⸠http://example.com⸡:⸠http://example.org⸡ README.md:12:⸠https://example.com⸡ ⸠http://example.com:80⸡. Next'
])

test('a word that touches a scheme', marks, [
  'here⸠HTTP://example.com⸡ a-b-⸠https://example.com⸡ v2⸠https://example.com⸡ тут⸠https://example.com⸡ +⸠https://example.com⸡',
  '⸠https://example.com⸡⸠https://example.org⸡ https://⸠https://example.org⸡ ⸠https://example.com⸡-⸠http://example.org⸡',
  '⸠https://example.com⸡\u200d⸠https://example.org⸡ svn+http://example.com view-source:https://example.com'
])

test('CJK punctuation after ASCII', marks, [
  '⸠example.com/a⸡？好 ⸠example.com/?a=1⸡；好 ⸠example.com/#a⸡：好 ⸠https://example.com⸡！@张三',
  '⸠example.com/a⸡【新】 ⸠example.com/a⸡「新」 ⸠example.com/a⸡《书》 ⸠example.org/けいおん！の一覧⸡'
])

test('an ellipsis, a dash, an emoji and a footnote', marks, [
  '⸠example.com/a⸡…and ⸠example.com/?a=b⸡——好 ⸠example.com⸡…and ⸠example.com/a⸡.—b',
  '⸠example.com/a⸡👍🏽 ⸠example.com/a⸡!🎉🎉. ⸠example.com/a⸡👩‍👩‍👧 ⸠example.com/a⸡🇩🇪 ⸠example.com/a⸡❤️ ⸠example.com/a⸡1️⃣',
  '⸠example.com/👩‍👩‍👧⸡ ⸠example.com/❤️⸡ ⸠example.com/1️⃣⸡ ⸠example.com/a🎉b⸡ ⸠example.com/A™⸡',
  '⸠example.com/a⸡.[1][23] ⸠example.com/a/⸡,[^1] ⸠example.com/a⸡.[b]. ⸠example.com/a⸡.² ⸠example.com⸡.[3]',
  '⸠example.com/a⸡.[citation needed] ⸠example.com/?ids[3]⸡ ⸠example.com/E=mc²⸡'
])

test('a wrapper around the link alone', marks, [
  `[a](⸠https://example.org/Jr.⸡) [a](⸠example.org/Why?⸡ "title") <a href='⸠https://example.org/Go!⸡'> <⸠https://example.org/Jr.⸡|a>`,
  String.raw`&lt;⸠https://example.org/Jr.⸡&gt; <⸠https://example.org/a🎉⸡> <⸠https://example.org/a…⸡> "href=\"⸠https://example.org/Go!⸡\""`,
  '(⸠https://example.com/a⸡.) "⸠https://example.com/a⸡." <see ⸠https://example.com/a⸡.> <⸠https://example.com⸡.>'
])

test('a quote that opened inside the link', marks, [
  `⸠example.com/?q="a"+"b"⸡. ⸠example.com/?q=“a”⸡, ⸠example.com/?q=""⸡ ⸠example.com/?id=guid'ab'⸡ ⸠example.com/'Heroes'⸡`,
  `'see ⸠example.org/Moore's_law⸡' 'see ⸠example.com/?q=it's⸡' 'see ⸠example.com/?id=eq'7'⸡ now'`,
  `log('see ⸠example.com/?a=1⸡','b') "⸠example.com/?q=⸡","b" ⸠example.com/?q="a"⸡🎉`
])

test('BBCode and entities', marks, [
  '[B]⸠example.com/?a=b⸡[/B]c [url=⸠https://example.com/a⸡]b[/url] [img]⸠https://example.com⸡[/img]',
  '&quot;⸠https://example.com/?a=b⸡&quot; ⸠example.com/a⸡.&nbsp;⸠example.org⸡&NBSP;b &lt;⸠https://example.com⸡&gt;me@example.org',
  '⸠example.com/?a=1&lt=2&amp;gt=3⸡'
])

test('opening brackets', marks, [
  '⸠example.com/a⸡( ⸠example.com/b⸡[ ⸠example.com/c⸡.{',
  '⸠example.com/a⸡[see below] ⸠example.com/a⸡.(and/or this) ⸠example.com/a_(b)⸡(c (d) e) ⸠example.com/a⸡{b c}',
  '⸠example.com/a_(b⸡ and (c) d',
  '⸠example.com/a_(b⸡ c\nd)'
])

test('lists of links', marks, [
  '⸠https://example.com/a⸡|⸠HTTP://example.org/#b⸡;⸠https://example.net⸡;⸠https://example.com/a;b|c⸡',
  '⸠https://example.com/?a=b|https://example.org⸡ http://wiki;⸠https://example.org⸡'
])

test('white space that is written out', marks, [
  String.raw`"a\t⸠example.com⸡\r\n⸠localhost:80⸡\n⸠192.0.2.1/a⸡\n⸠net.example.com⸡"`,
  String.raw`b'a\n⸠www.example.com/a⸡\tb' '⸠https://example.com/a⸡\nb' 'it's\n⸠example.com⸡'`,
  String.raw`"C:\\new.com" C:\new.com it's ⸠example.com/a\nb⸡`
])

test('prose and code', marks, [
  'It rained.So we left.To be fair, an M.Sc. helps ⸠EXAMPLE.IT⸡ ⸠Example.Org⸡ ⸠www.Example.It⸡ ⸠Example.It/a⸡ ⸠https://Example.It⸡',
  'console.log(a) items.map(b) this.app.run() ⸠www.example.com⸡(new) ⸠example.com⸡ (new) ⸠example.com/f(x)⸡',
  '(Main.java:12) app.py:80 src.lib.rs:1204:5 ⸠example.com:12⸡ ⸠example.pl:81/a⸡'
])

test(
  "schemeless: 'www'",
  marks,
  [
    '⸠WWW.example.md⸡ ⸠//www.example.com/a⸡ a.www.example.com wwwa.com example.com/a localhost:80 192.0.2.1:80 me@www.example.com'
  ],
  { schemeless: 'www' }
)

test(
  "schemeless: 'all'",
  marks,
  [
    '⸠README.md⸡ ⸠came.It⸡ ⸠logger.info⸡(a) ⸠192.0.2.7⸡ ⸠10.0.0.0/8⸡ ⸠example.com⸡:buy a/⸠example.com⸡ *.⸠example.com⸡',
    '.⸠example.com⸡ $⸠example.com⸡ _⸠example.com⸡ a%20⸠example.com⸡ @⸠example.com⸡ ⸠example.com⸡@ a..⸠example.com⸡',
    'first.name@example.com mailto:me@example.com photo.jpeg 1.2.3 1.2.3.456'
  ],
  { schemeless: 'all' }
)

test('a refused link has a code and no href, and an accepted one has no code', t => {
  const policy = createPolicy({ refused: true, blockHosts: ['example.org'] })
  t.deepEqual(policy.find('example.com example.org/a example.net'), [
    { start: 0, end: 11, text: 'example.com', href: 'https://example.com/' },
    { start: 12, end: 25, text: 'example.org/a', code: 'HOST_BLOCKED', entry: 'example.org' },
    { start: 26, end: 37, text: 'example.net', href: 'https://example.net/' }
  ])
})

test('a refused link with a scheme is given whole, with the code of checkUrl', t => {
  for (const url of [
    'http://2001:db8::5/a',
    'http://example.com:port/a',
    'https://me:pw@example.com/a',
    'https://a!b.comx/a',
    'http://[::1/a'
  ]) {
    t.deepEqual(verdicts(`see ${url}.`), [[url, checkUrl(url).code]])
  }
  t.deepEqual(verdicts('https://example.co\x1b[1mm/a'), [['https://example.co', 'INVALID_HOST']])
  t.deepEqual(verdicts('ftp://example.com example.com:99999 a_.example.com me@example.com https://.'), [])
  t.deepEqual(verdicts('192.0.2.1:80', { network: 'public' }), [['192.0.2.1:80', 'NOT_PUBLIC']])
})

test('a link or an href over the length limit is TOO_LONG', t => {
  const text = `https://example.com/${'a'.repeat(2 ** 21)} https://example.com/${'東'.repeat(3e5)} example.org`
  t.deepEqual(
    verdicts(text).map(([, code]) => code),
    ['TOO_LONG', 'TOO_LONG', undefined]
  )
})

test('asking for refused links changes no accepted one', t => {
  const random = createRandom()
  const text = Array.from({ length: sized(5000, 50_000) }, () => awkwardProse(random)).join('\n')
  for (const schemeless of [true, false, 'www', 'all']) {
    const options = { schemeless, blockHosts: ['*.com'] }
    const all = findUrls(text, { ...options, refused: true })
    t.true(all.filter(link => link.code).length > 1000)
    t.is(JSON.stringify(all.filter(link => link.href)), JSON.stringify(findUrls(text, options)))
  }
})

const HOSTS = [
  'example.com',
  'www.example.co.uk',
  'm.example.org',
  '4m.example.net',
  'bücher.de',
  'localhost',
  '192.0.2.1',
  '[2001:db8::1]'
]
const TAILS = ['', ':8080', '/a', '/a_(b)', '/a.b?c=d&e', '/#f', '/東京', "/Moore's_law"]
const COLOURS = [
  '\x1b[0m',
  '\x1b[4m',
  '\x1b[1;38;5;208m',
  '\x1b[38:2::1:2:3m',
  '\x1b[K',
  '\x9b36m',
  '\x1b(B',
  '\x1b7',
  '\x1b]0;a.io\x07'
]
const WRAPPERS = [
  ...['()', '[]', '<>', '""', "''", '``', '**', '“”', '«»', '（）', '「」'].map(pair => [...pair]),
  ['**', '**'],
  ['[a](', ')'],
  ['<a href="', '">a</a>'],
  ['<td>', '</td>'],
  ['[url]', '[/url]'],
  ['&lt;', '&gt;'],
  ['&quot;', '&quot;'],
  ['"a\\n', '\\nb"']
]
const BEFORE = ['', 'see ', 'Link:', '请看', '🎉', '—', '…']
const AFTER = ['', '.', ',', '!', '?', ':', '...', '…', '—so', '。好', '！好', '🎉', '.[3]', '(see below)']

test('an href in generated colour codes, markup and punctuation keeps its host', t => {
  const { chance, pick, some } = createRandom()
  const colours = () => some(2, () => pick(COLOURS)).join('')
  for (let round = 0; round < sized(3000, 200_000); round++) {
    const { href, hostname } = checkUrl(`${pick(['http', 'https'])}://${pick(HOSTS)}${pick(TAILS)}`)
    // With no scheme, a host that has no dot would need a port.
    const link = chance(30) && hostname.includes('.') ? href.split('//')[1] : href
    const wrappers = some(2, () => pick(WRAPPERS))
    // Double quotes do not nest.
    if (wrappers.filter(([open]) => open.includes('"')).length > 1) wrappers.pop()
    const wrapped = wrappers.reduce(
      (inner, [open, close]) => colours() + open + inner + close + colours(),
      colours() + link + colours()
    )
    const text = `${pick(BEFORE)}${wrapped}${pick(AFTER)} next`
    const hosts = findUrls(text).map(found => checkUrl(found.href).hostname)
    if (hosts.join() !== hostname) return t.fail(JSON.stringify({ text, hosts }))
  }
  t.pass()
})
