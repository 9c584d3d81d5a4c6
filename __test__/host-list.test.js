'use strict'

const test = require('ava')
const { createPolicy, parseHostList } = require('is-url-http')
const { awkwardHost } = require('./helpers/awkward')
const { readCases } = require('./helpers/data')
const { createRandom } = require('./helpers/random')

const allowing = text => parseHostList(text, { use: 'allow' })

// A list that has only skipped lines would throw, so this puts an entry after them, and takes it off again.
function withoutThrowing(text, use) {
  const { hosts, skipped } = parseHostList(`${text}\n192.0.2.99`, { use })
  return { hosts: hosts.slice(0, -1), skipped }
}

test('the shared cases', t => {
  const cases = [
    ...readCases('host-lists'),
    ...readCases('zones'),
    ...readCases('published-lists').filter(({ args }) => !args)
  ]
  for (const { text, options, hosts, skipped } of cases) t.deepEqual(parseHostList(text, options), { hosts, skipped })
})

test('the shared cases of what a list matches', t => {
  for (const { text, use, matches, misses, throws } of readCases('lists')) {
    if (throws) {
      t.throws(() => parseHostList(text, { use }), { code: throws }, text)
      continue
    }
    const policy = createPolicy({ hosts: 'any', [`${use}Hosts`]: parseHostList(text, { use }).hosts })
    const isListed = url => policy.test(url) === (use === 'allow')
    t.deepEqual([...matches, ...misses].filter(isListed), matches, text)
  }
})

test('what a line gives to block and to allow', t => {
  // `null` is a skipped line.
  const lines = {
    'a.com:8080': ['.a.com', 'a.com:8080'],
    'HTTPS://A.com:443/%62/*': ['.a.com/b', 'https://a.com/b'],
    'a.com/b': ['.a.com/b', 'a.com/b'],
    'http://[::1]:81': ['::1', 'http://[::1]:81'],
    'http://192.0.2.1/24/': ['192.0.2.1/24/', 'http://192.0.2.1/24/'],
    'https://a.com/b?c': [null, null],
    'and/or': [null, null],
    '192.0.2.0/24 CN': ['192.0.2.0/24', '192.0.2.0/24'],
    '192.0.2.7 tracker': ['192.0.2.7', '192.0.2.7'],
    '0.0.0.0 192.0.2.7': ['192.0.2.7', '192.0.2.7'],
    ':: 2001:db8::1': ['2001:db8::1', '2001:db8::1'],
    '0.0.0.0 printer': ['.printer', 'printer'],
    'Forbidden.': [null, 'forbidden'],
    '=a.com': ['=a.com', 'a.com'],
    'http://192.0.2.1:8080/a.exe': ['192.0.2.1/a.exe', 'http://192.0.2.1:8080/a.exe'],
    'nginx/1.18.0': [null, 'nginx/1.18.0'],
    'a.com/ads^': [null, 'a.com/ads%5E'],
    '||a.com': ['.a.com', '.a.com'],
    '||a.com$all': ['.a.com', '.a.com'],
    '||ad': [null, null],
    '["a.com"]': [null, null],
    'local-zone: "a.com" always_transparent': [null, '.a.com'],
    '0.0.0.0 site': [null, 'site'],
    '*.zip': ['.zip', '*.zip'],
    'a.com## div': [null, null],
    'server=/a.com/#': [null, '.a.com'],
    'local-data: "a.com. A 0.0.0.0"': ['=a.com', 'a.com'],
    '32.1.2.0.192.rpz-ip CNAME .': [null, null],
    '||a.com^$all,badfilter': [null, null],
    '@@||a.com^': [null, '.a.com'],
    '@@||a.com^|$important': [null, '.a.com'],
    '@@||a.com^$script': [null, null],
    '@@||a.com/b^': [null, null],
    '@@||1.2.3^': [null, null],
    '||0x7f.1^': [null, null],
    '||2130706433^': [null, null],
    '||[2001:db8::1]^': ['2001:db8::1', '2001:db8::1'],
    '||shop.^': [null, null],
    '.ads.controller.': [null, null],
    '.shop': ['.shop', '.shop'],
    '.a.com.': ['.a.com', '.a.com']
  }
  for (const [line, entries] of Object.entries(lines)) {
    const expected = entries.map(entry => (entry ? { hosts: [entry], skipped: [] } : { hosts: [], skipped: [1] }))
    t.deepEqual(
      ['block', 'allow'].map(use => withoutThrowing(line, use)),
      expected,
      line
    )
  }
})

test('to allow, a list with an exception gives no entry for its rules that block', t => {
  const blocking = [
    '||a.com^',
    '0.0.0.0 b.com',
    'local=/c.com/',
    'local-zone: "d.com" static',
    'local-data: "e.com A 0.0.0.0"',
    'f.com CNAME .'
  ]
  const allowed = lines => withoutThrowing(lines.join('\n'), 'allow')
  const skipped = [1, 2, 3, 4, 5, 6]
  t.deepEqual(allowed([...blocking, '@@||good.com^', 'plain.com']), { hosts: ['.good.com', 'plain.com'], skipped })
  t.deepEqual(allowed([...blocking, 'good.com CNAME RPZ-PASSTHRU.']), { hosts: ['good.com'], skipped })
  t.deepEqual(allowed(['@@||good.com^', '||a.com^', '127.0.0.1 localhost']), { hosts: ['.good.com'], skipped: [2] })
  const patterns = ['.ads.com', 'a.com/pixel/$image', '-track.a.com', 'pixel.gif', '*.png']
  t.deepEqual(allowed([...patterns, '@@||good.com^', '192.0.2.1', 'https://b.com/docs']), {
    hosts: ['.good.com', '192.0.2.1', 'https://b.com/docs'],
    skipped: [1, 2, 3, 4, 5]
  })
  // An exception that gives no entry still shows that the other rules block.
  t.deepEqual(allowed([...blocking, '@@||good.com^$script']), { hosts: [], skipped: [...skipped, 7] })
  t.deepEqual(allowed([...blocking, '! @@||good.com^']), {
    hosts: ['.a.com', 'b.com', '.c.com', '.d.com', 'e.com', 'f.com'],
    skipped: []
  })
})

test('lines that give entries', t => {
  const lines = {
    'Example.com.': ['example.com'],
    '\ufeff\texample.com\u00a0': ['example.com'],
    'example.com#ads': ['example.com'],
    'example.com ## ads': ['example.com'],
    'example.com ! ads': ['example.com'],
    '192.0.2.7/24 ; SBL1': ['192.0.2.0/24'],
    '192.0.2.1/32': ['192.0.2.1'],
    '[2001:DB8:0::1]': ['2001:db8::1'],
    '::ffff:192.0.2.1': ['192.0.2.1'],
    '*.Bücher.de': ['*.xn--bcher-kva.de'],
    '_dmarc.example.com': ['_dmarc.example.com'],
    localhost: ['localhost'],
    '0 a.com': ['a.com'],
    ':: a.com ip6-ads.example.com # b.com': ['a.com', 'ip6-ads.example.com'],
    '||192.0.2.1^': ['192.0.2.1'],
    '||a.com^|': ['.a.com'],
    '||*.a.com^': ['*.a.com'],
    'https://*.a.com/ # all': ['*.a.com'],
    'http://[::1]/': ['::1']
  }
  for (const [line, hosts] of Object.entries(lines)) t.deepEqual(allowing(line), { hosts, skipped: [] }, line)
})

test('lines that give nothing, and are not skipped', t => {
  const lines = [
    '',
    ' ',
    '#',
    '## Ads',
    '########',
    '#### Ads ####',
    '#0.0.0.0 a.com',
    '; x',
    '! x',
    '[Ads]',
    'fe80::1%lo0 localhost',
    '127.0.0.1 LOCALHOST.localdomain local'
  ]
  t.deepEqual(allowing(lines.join('\n')), { hosts: [], skipped: [] })
})

test('lines that are skipped', t => {
  const lines = [
    '##.banner',
    '###ad',
    'a.com#@#.ad',
    'a.com,b.com##div',
    'a.com#?#div:has(a)',
    '||a.com/ads^',
    '||ad*.a.com^',
    '|https://a.com^',
    'a.com$script',
    '-ad-banner.',
    '/ads/',
    '&ad_id=',
    '.com/ads',
    'a.com/page?a',
    'a.com;b.com',
    'a.com,b.com',
    'a.com b.com',
    '"a.com"',
    '<html>',
    'https://a.com/?page',
    'https://a.com/#/page',
    'https://me@a.com/',
    'ftp://a.com/',
    '2024',
    '3.14',
    '010.0.0.1',
    '1.2.3.4 5.6.7.8',
    '[1::2::3]',
    `${'a.'.repeat(127)}com`
  ]
  for (const end of ['\n', '\r\n', '\r']) {
    t.deepEqual(withoutThrowing(lines.join(end), 'block'), { hosts: [], skipped: lines.map((_, index) => index + 1) })
  }
  t.deepEqual(allowing('0.0.0.0 a.com b/c d.com'), { hosts: ['a.com', 'd.com'], skipped: [1] })
})

test('subdomains widens only plain names, and repeats are dropped in any spelling', t => {
  const text = 'a.com\n||A.com^\n*.a.com\nhttps://b.com\n192.0.2.1\n0xc0.0.2.1'
  t.deepEqual(parseHostList(text, { use: 'allow', subdomains: true }).hosts, [
    '.a.com',
    '*.a.com',
    '.b.com',
    '192.0.2.1'
  ])
  t.deepEqual(parseHostList('a.com', { use: 'block', subdomains: false }).hosts, ['=a.com'])
})

test('a failed download throws, as text and as bytes', t => {
  const downloads = ['', '\ufeff \r\n', '\0\0\0', '404: Not Found', '{"error":"gone"}', '[]', '# Ads\n<p>Try later</p>']
  const styledPage = '<!DOCTYPE html>\n<style>\nbody\n{ margin: 0 }\n.page\n{ margin: 0 }\n</style>'
  for (const text of [...downloads, styledPage, `${Promise.resolve()}`]) {
    for (const input of [text, Buffer.from(text)]) {
      for (const use of ['block', 'allow']) {
        t.throws(() => parseHostList(input, { use }), { code: 'ERR_NOT_A_HOST_LIST' })
      }
    }
  }
})

test('a list that is served inside a page is read', t => {
  t.deepEqual(allowing('<pre>\na.com\nb.com\nc.com\n</pre>'), { hosts: ['a.com', 'b.com', 'c.com'], skipped: [1, 5] })
})

test('it needs text or bytes, and its use', t => {
  for (const input of [undefined, null, 1, Promise.resolve('a.com'), ['a.com'], new Response('a.com')]) {
    t.throws(() => allowing(input), { instanceOf: TypeError, code: 'ERR_INVALID_ARG_TYPE' })
  }
  for (const bytes of [Buffer.from('é.fr'), new TextEncoder().encode('é.fr')]) {
    t.deepEqual(allowing(bytes).hosts, ['xn--9ca.fr'])
  }
  for (const options of [undefined, { subdomains: true }, { use: 'deny' }]) {
    t.throws(() => parseHostList('a.com', options), {
      instanceOf: TypeError,
      message: /use must be "block" or "allow"/
    })
  }
  for (const options of [{ subdomains: 1 }, { subdomain: true }]) {
    t.throws(() => parseHostList('a.com', { use: 'block', ...options }), {
      instanceOf: TypeError,
      message: /subdomain/
    })
  }
})

test('from generated lines, every entry is valid, and reads back as itself', t => {
  const random = createRandom()
  const line = () =>
    random.pick(['', '', '*.', '.', '=', '||', '0.0.0.0 ', 'http://']) +
    awkwardHost(random) +
    random.pick(['', '', '^', '/', '/24', '/a', ' # a'])
  const text = Array.from({ length: 20_000 }, line).join('\n')
  for (const use of ['block', 'allow']) {
    const { hosts, skipped } = parseHostList(text, { use })
    t.true(hosts.length > 2000 && skipped.length > 2000)
    t.notThrows(() => createPolicy({ [`${use}Hosts`]: hosts }))
    // A path under a single label is taken only from a whole URL.
    const again = hosts.filter(entry => !/^\.?[^.]*\//.test(entry))
    t.deepEqual(parseHostList(again.join('\n'), { use }), { hosts: again, skipped: [] })
  }
})

test('.example.com matches that host and its subdomains', t => {
  const hosts = ['example.com', 'a.b.EXAMPLE.com', 'example.com.', 'aexample.com', 'example.com.org']
  const matched = options => hosts.map(host => createPolicy({ hosts: 'any', ...options }).test(`https://${host}/`))
  t.deepEqual(matched({ allowHosts: ['.example.com'] }), [true, true, true, false, false])
  t.deepEqual(matched({ blockHosts: ['.Example.com.'] }), [false, false, false, true, true])
})
