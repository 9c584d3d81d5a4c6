'use strict'

// The finder's rules for code in chat, blocked names, feeds and markup. The labels are model-labelled.

const test = require('ava')
const { createPolicy, findUrls, normalizeUrl } = require('is-url-http')
const { awkwardUrls } = require('./helpers/awkward')
const { command } = require('./helpers/command')
const { readCases } = require('./helpers/data')
const { hrefs, marks } = require('./helpers/found')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const HTML = { escapes: ['html'] }

test('the shared cases', t => {
  for (const { text, options, hrefs: expected } of readCases('chat')) t.deepEqual(hrefs(text, options), expected, text)
})

test("a name that is more likely code needs www., a port or a path, except under 'all'", t => {
  const code = ['row.id', 'a.b.target', 'sys.stream', 'self.net', 'this.page.top', 'rect.top', 'System.in', 'x.to']
  for (const name of [...code, 'myRect.top', 'last_seen.at', 'logging.INFO', 'config.web.name', '좋네요.한국']) {
    t.deepEqual(hrefs(name), [], name)
    for (const link of [`www.${name}`, `${name}:81`, `${name}/a`]) t.is(findUrls(link)[0]?.text, link)
    t.is(findUrls(name, { schemeless: 'all' })[0]?.text, name)
  }
})

test('names that resemble code and are sites', marks, [
  '⸠example.co.id⸡ ⸠example.my.id⸡ ⸠t.co⸡ ⸠x.com⸡ ⸠self.com⸡ ⸠user.github.io⸡ ⸠my_blog.example.com⸡ ⸠myShop.com⸡',
  '⸠iPhone.de⸡ ⸠MyShop.de⸡ ⸠Fly.io⸡ ⸠EXAMPLE.IO⸡ ⸠example.COM⸡ ⸠users.io⸡ ⸠selfish.dev⸡ ⸠예시.한국⸡ ⸠예.kr⸡'
])

test('a name beside an operator is code, unless its TLD is a common one', marks, [
  'edge.to = 1; y = margin.top; if (stat.dev !== 0) margin.top += 1',
  'host = ⸠example.com⸡ and ⸠example.de⸡ - a shop, or url=⸠example.de⸡'
])

test('an address with a mask is a block', marks, ['10.0.0.0/255.0.0.0 ⸠10.0.0.1/255.html⸡ ⸠10.0.0.1/255.0.0.0/a⸡'])

test(
  'a code span of Markdown',
  marks,
  [
    '`example.com` ⸠example.org⸡ `curl www.example.com/a` ``a ` example.com`` ⸠example.org⸡ ```example.com```',
    '`C:\\` ⸠example.org⸡ `⸠https://example.com⸡` \\`⸠example.org⸡ and &#96;⸠example.org⸡&#96;',
    'one ` alone ⸠example.org⸡\n⸠example.org⸡ and ` on the next line, `` ⸠example.org⸡'
  ],
  { escapes: ['markdown'] }
)

test("a code span is searched like other text by default, and under 'all'", t => {
  t.is(hrefs('`example.com`').length, 1)
  t.is(hrefs('`example.com`', { escapes: ['markdown'], schemeless: 'all' }).length, 1)
})

test('localhost and port 80 get http, unless there is a default scheme', t => {
  const text = 'LOCALHOST:3000/a //example.com:80 example.com:8080 example.com/a:80 localhost.com [::1]:80'
  t.deepEqual(hrefs(text), [
    'http://localhost:3000/a',
    'http://example.com/',
    'https://example.com:8080/',
    'https://example.com/a:80',
    'https://localhost.com/',
    'http://[::1]/'
  ])
  t.deepEqual(hrefs('localhost:3000', { defaultScheme: 'https' }), ['https://localhost:3000/'])
})

const blocking = {
  refused: true,
  unwrap: true,
  blockHosts: ['prize.ml', 'gift.invalid', '192.0.2.7', '3.0.0.14', 'example.zip/free']
}

test(
  'a blocked name is reported whatever it looks like',
  marks,
  [
    '⸠prize.ml⸡. ⸠a.Prize.Ml⸡(x) `⸠prize.ml⸡` me@⸠prize.ml⸡ me:pw@⸠prize.ml./a⸡ src/⸠prize.ml⸡ *.⸠prize.ml⸡ %20⸠prize.ml⸡',
    'ftp://⸠prize.ml/a⸡ ⸠prize.ml⸡:99999 ⸠prize.ml⸡:buy ⸠gift.invalid⸡ ⸠192.0.2.7⸡ {"⸠prize.ml⸡": 1} <a xmlns="⸠http://prize.ml⸡">',
    'main.rs?⸠prize.ml⸡ me@⸠example.zip/free⸡ example.zip surprize.ml prize.mlx 3.14 user.name'
  ],
  { ...blocking, escapes: ['html', 'json', 'markdown'] }
)

test('a blocked link has its entry, and so has a redirect link to it', t => {
  const { find } = createPolicy(blocking)
  const redirects = ['https://www.google.com/url?q=https://me@a.prize.ml', 'youtube.com/redirect?q=prize.ml/a']
  for (const text of ['a.prize.ml', 'https://me@prize.ml./a', ...redirects]) {
    t.deepEqual(find(text), [{ start: 0, end: text.length, text, code: 'HOST_BLOCKED', entry: 'prize.ml' }])
  }
  t.like(find(`prize.ml/${'a'.repeat(3_000_000)}`), [{ text: 'prize.ml', entry: 'prize.ml' }])
  t.deepEqual(find('http://a.b'), [{ start: 0, end: 10, text: 'http://a.b', code: 'UNKNOWN_TLD' }])
  t.deepEqual(hrefs('prize.ml', { ...blocking, schemeless: false }), [])
})

test('the default decodes four escapes, once, and only a slash before the end of the host', t => {
  t.deepEqual(hrefs('"https:\\/\\/example.com\\/a\\_b?c\\u0026d&amp;amp;e&#38;f" example.org\\/g'), [
    'https://example.com/a_b?c&d&amp;e&#38;f',
    'https://example.org/g'
  ])
  t.deepEqual(hrefs('https://example.org\\_.example.com a\\_b.example.com', { refused: true }), ['INVALID_HOST'])
  t.deepEqual(hrefs('\\_example.com\\_ & R&amp;D.'), ['https://example.com/'])
  t.deepEqual(hrefs('https:\\/\\/example.com', { escapes: [], schemeless: false }), [])
})

test(
  'a URL that fills an element of a sitemap or a feed',
  marks,
  [
    '<loc> ⸠https://example.com/a b,⸡ </loc><image:loc>⸠https://example.com/a).png⸡</image:loc>',
    '<guid isPermaLink="true">⸠https://example.com/?p=1[2]⸡</guid><feedburner:origLink>⸠http://a.io/b!⸡</feedburner:origLink>',
    '<link><![CDATA[ ⸠https://example.com/a b.⸡ ]]></link><link>⸠https://example.com/&lt;a&gt;⸡</link>',
    '<loc>\r\n\t⸠https://example.com/你好，世界?⸡\r\n</loc><link>\n<![CDATA[\n⸠https://example.com/a b.⸡\n]]>\n</link>',
    '<p>\n⸠https://example.com/a⸡ is good.\n<link href=a>\n⸠https://example.com/a⸡.\n<link/>⸠https://example.com/a⸡.\n</loc>⸠https://example.com/a⸡.',
    '<title>⸠https://example.com/a⸡ is new.</title><link>see ⸠https://example.com/a⸡.</link><loc>⸠example.com/a⸡ b</loc>',
    '<rss xmlns:atom = \'http://example.org/Atom\' data-xmlns="⸠http://example.org/a⸡" xml:base="⸠http://example.org/b⸡">'
  ],
  HTML
)

test('any URL is read back from an element, whether it is escaped or in a CDATA section', t => {
  const urls = [...awkwardUrls(createRandom(), sized(2000, 50_000))].map(normalizeUrl).filter(Boolean)
  for (const href of [...urls, 'https://example.com/?a&amp;b&copy']) {
    for (const content of [href.replaceAll('&', '&amp;'), `<![CDATA[${href}]]>`]) {
      const found = hrefs(`<url><loc>${content}</loc></url>`, HTML)
      if (found.length !== 1 || found[0] !== href) t.deepEqual(found, [href])
    }
  }
  t.true(urls.length > 500)
})

test('a value on a line of its own is whole where a long text is cut, and in the command', async t => {
  const url = 'https://example.com/Why so?'
  for (const content of [`\n  ${url}\n`, `\n\n<![CDATA[\r\n${url}\r\n]]>`]) {
    // The first piece ends at the line feed after the tag.
    const text = `${'a'.repeat(2 ** 18)} example.org <loc>${content}</loc>\n${url}\n`
    const expected = ['example.org', url, 'https://example.com/Why']
    const inText = findUrls(text, HTML).map(({ start, end }) => text.slice(start, end))
    t.deepEqual(inText, expected)
    t.like(await command(['--find', '--file=a.xml'], { 'a.xml': text }), { out: `${expected.join('\n')}\n` })
  }
})

test('markup in a host gives no link to its first half', t => {
  const hosts = [
    'example.co<wbr/>m',
    'example.co</b>.uk',
    'example.co</em><span class="a">.uk',
    'example.co<!-- -->.uk',
    'example.co[b].uk',
    'example.co**m**',
    'EXAMPLE.CO<WBR>.UK',
    'app.dev.<wbr>example.com',
    '192.0.2.1<wbr>0:81'
  ]
  for (const host of hosts) {
    t.deepEqual(hrefs(host), [], host)
    t.deepEqual(hrefs(`https://${host}/a`, { refused: true }), ['INVALID_HOST'], host)
  }
  t.deepEqual(hrefs('exam<wbr>ple.com'), [])
})

test('markup after a whole host', marks, [
  '<b>⸠example.com⸡</b>.Next <b>⸠example.com⸡</b>, <span>⸠example.com⸡</span><span>new</span> ⸠example.com⸡<br>next',
  '**⸠example.com⸡**。 <i>⸠example.com⸡</i>⸠https://example.org⸡ <td>⸠example.com⸡</td>a <b>Site</b>⸠example.com⸡'
])

test('the ends of links in comments and in chat', marks, [
  '{@linkcode ⸠https://example.com/a?b⸡|c} <!--⸠example.com/a⸡.--> <⸠https://example.com/a--⸡> ⸠example.com/a|b⸡',
  '⸠example.com/?a=1⸡;然后 ⸠example.com/中,文⸡ ⸠example.com/1.概述⸡ [a](⸠https://example.com/a,中文⸡)',
  '⸠example.com/a[0]⸡ ⸠example.com/?q=🎉🎉⸡ ⸠example.com/?q=a⸡🎉 ⸠example.com/?t=YQ==⸡🎉'
])
