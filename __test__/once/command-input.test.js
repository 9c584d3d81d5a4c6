'use strict'

// The command on input as people have it: tables, host lists, logs and other encodings.

const { gzipSync } = require('node:zlib')
const test = require('ava')
const { checkCommandCase, command } = require('../helpers/command')
const { readCases } = require('../helpers/data')
const { sized } = require('../helpers/size')

const onFile = (name, contents, ...args) => command([...args, '-f', name], { [name]: contents })
const latin1 = text => Buffer.from(text, 'latin1')
const parseLines = out =>
  out
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))
const passed = out => ({ status: 0, out, warnings: '' })

async function failsWith(t, running, message) {
  const { status, warnings } = await running
  t.is(status, 2, warnings)
  t.regex(warnings, message)
}

test('the shared cases', async t => {
  for (const shared of [
    ...['commands', 'tables', 'cells', 'files'].flatMap(readCases),
    ...['published-lists', 'escapes'].flatMap(readCases).filter(({ args }) => args)
  ]) {
    await checkCommandCase(t, shared)
  }
})

test('headers, titles and delimiters', async t => {
  // Each is the column, what is printed before the rows, the row that passes and the row that does not.
  const tables = [
    ['URL', 'sep=|\na,b| url \n', '1,2|http://a.io/,\n', '1|nope\n'],
    ['url', 'Source,,https://example.local\n,,\nid,url,note\n', '1,http://a.io,\n', '2,,x\n'],
    ['url', '\turl\n', '0\thttp://a.io\n', '1\tnope\n'],
    ['url', '# Source: a survey\nurl\n', 'http://a.io/x,y\n', 'nope\n'],
    ['web site', '\ufeffid\t"Web\n Site"\r\n', '1\thttp://a.io/,;|\r\n', '2\r\n'],
    ['2', 'Export, today\n\nid;link;price\n', '1;http://a.io;1,50\n', '2;nope;2,50\n'],
    ['2', 'Export,,\nid,og:url,note\n', '1,http://a.io,x\n', '2,nope,x\n'],
    ['1', '', 'http://a.io/x,y\n', 'http://example.local\n']
  ]
  for (const [column, head, good, bad] of tables) {
    t.deepEqual(await onFile('a.csv', head + good + bad, '--column', column), { ...passed(head + good), status: 1 })
  }
  t.deepEqual(await onFile('a', '1 http://a.io\n', '--column=2', '--delimiter= '), passed('1 http://a.io\n'))
  t.deepEqual(await onFile('a.csv', 'url;\nhttp://a.io;\n'), passed('url;\nhttp://a.io;\n'))
  t.deepEqual(await onFile('a.csv', '', '--column=url'), passed(''))
  t.deepEqual(await onFile('a.csv', 'http://a.io/x,y\nhttp://b.io\n'), passed('http://a.io/x,y\nhttp://b.io\n'))
})

test('a first row whose URL is refused is no header', async t => {
  for (const url of ['http://blocked.io', 'example.com', 'javascript:alert(1)', 'http://example.local']) {
    t.is(
      (await onFile('a.csv', `1,${url}\n2,http://a.io\n`, '--column=2', '--block-host=blocked.io')).out,
      '2,http://a.io\n'
    )
  }
})

test('a header is words, and nothing else is', async t => {
  const headers = [
    'Website',
    'URL:',
    'og:url',
    'twitter:image:src',
    'Web site (main)',
    'url_1',
    'Website/URL',
    'Link #1',
    'Site no. 2',
    '网址：',
    'Website?'
  ]
  const others = [
    'localhost:8080',
    'page.html',
    'docs/intro',
    'about/',
    '?page',
    '#top',
    '42',
    '',
    '[::1]',
    'a@b',
    'example。com',
    'http:intranet',
    'java\tscript:void',
    'mailto:bob'
  ]
  for (const cell of [...headers, ...others]) {
    const { out } = await onFile('a.csv', `id,${cell}\n1,http://a.io\n`, '--column=2', '--delimiter=,', '--count')
    t.is(out, `1 accepted, ${headers.includes(cell) ? 0 : 1} refused\n`, cell)
  }
})

test('--header and --no-header settle the first row, and a guess under a base is reported', async t => {
  const table = 'page.html\nabout\n'
  const flags = ['--normalize', '--base=http://a.io']
  t.deepEqual(await onFile('a.csv', table, ...flags, '--header'), passed('page.html\nhttp://a.io/about\n'))
  t.deepEqual(await onFile('a.csv', 'about\n', ...flags, '--no-header'), passed('http://a.io/about\n'))
  t.deepEqual(await onFile('a.csv', 'about\n', ...flags, '--header'), passed('about\n'))
  t.regex((await onFile('a.csv', 'intranet\n', '--default-scheme=http')).warnings, /line 1: .*"intranet".*--no-header/)
  t.deepEqual(await onFile('a.csv', 'Acme,\nBeta,http://a.io\n', '--column=2'), {
    ...passed('Beta,http://a.io\n'),
    status: 1
  })
  t.deepEqual(
    await onFile('a.csv', 'Title\nn,url\n1,http://a.io\n', '--column=2', '--header', '--count'),
    passed('1 accepted, 0 refused\n')
  )
  await failsWith(t, onFile('a.txt', '', '--header'), /needs --column/)
  await failsWith(t, onFile('a.csv', '', '--no-header', '--column=url'), /takes a number/)
})

test('--host, --site and --unique, in a table, in JSON and in the totals', async t => {
  const table = 'n,url\n1,"https://www.Example.co.uk/a"\n2,http://shop.example.co.uk\n3,nope\n4,http://10.0.0.1\n'
  const out = async (...flags) => (await onFile('a.csv', table, '--column=url', ...flags)).out
  t.is(await out('--site', '--unique'), 'n,url\n1,"example.co.uk"\n4,10.0.0.1\n')
  t.is(await out('--site', '--unique', '--count'), '3 accepted, 1 refused, 2 unique\n')
  t.like(parseLines(await out('--host', '--site', '--json')), [{ host: 'www.example.co.uk', site: 'example.co.uk' }])
  t.deepEqual(await command(['--find', '--unique', '--count', 'a.io/x http://www.a.io/x/ b.io']), passed('2 links\n'))
  t.deepEqual(await command(['--host', '--display', 'http://xn--bcher-kva.de/a']), passed('bücher.de\n'))
  const formula = await onFile('a.csv', 'url\nhttp://a.=1+1.com\n', '--site', '--hosts=any')
  t.like(formula, { status: 1, out: 'url\n', warnings: formula.warnings.match(/^.*line 2: .*formula.*\n$/)?.[0] })
})

test('a rewritten cell is quoted where it has to be', async t => {
  const table = 'id,url\n1,"HTTP://A.io"\n2,x\n3,"http://a""b/"'
  const { out } = await onFile('a.csv', table, '--column=url', '--normalize', '--base=http://a.io/1,2/', '--hosts=any')
  t.is(out, 'id,url\n1,"http://a.io/"\n2,"http://a.io/1,2/x"\n3,"http://a""b/"')
})

test('several tables share a header, and JSON has the line where each row starts', async t => {
  const files = { 'a.csv': 'n,url\n"1\n2",http://a.io\n\n3,nope', 'b.csv': 'n,url\n4,http://b.io' }
  const args = ['--column=url', '-f', 'b.csv', '-f', 'a.csv']
  t.is((await command(args, files)).out, 'n,url\n4,http://b.io\n"1\n2",http://a.io\n')
  const headless = { 'a.csv': '\ufeff1,http://a.local', 'b.csv': '2,http://b.io\n' }
  t.is((await command(['--column=2', '-f', 'a.csv', 'b.csv'], headless)).out, '\ufeff2,http://b.io\n')
  const withThird = text => command([...args, 'c.csv'], { ...files, 'c.csv': text })
  for (const head of ['url,n', 'n;url', 'n,url,note']) await failsWith(t, withThird(head), /c\.csv: the header/)
  t.regex((await withThird('\ufeffExport\r\n"N", URL,\r\n5,http://c.io\r\n')).out, /a\.io\n5,http:\/\/c\.io\r\n$/)
  t.like(await command([...args, 'c.csv', '--only-cell'], { ...files, 'c.csv': 'url\nhttp://c.io' }), {
    out: 'http://b.io\nhttp://a.io\nhttp://c.io\n'
  })
  t.like(parseLines((await command([...args, '--json'], files)).out), [
    { line: 2 },
    { line: 2 },
    { line: 5, input: 'nope' }
  ])
})

test('--find searches every cell, or one column', async t => {
  const table = 'a.io/x;see b.io/y\n"c.io/z";d.io\n'
  t.is((await onFile('a.CSV.gz', gzipSync(table), '--find')).out, 'a.io/x\nb.io/y\nc.io/z\nd.io\n')
  const { out } = await onFile('a', `a;b\n${table}`, '--find', '--json', '--column=b')
  t.like(parseLines(out), [
    { line: 2, column: 2, start: 4, text: 'b.io/y' },
    { line: 3, text: 'd.io' }
  ])
})

test('a table that cannot be read says where and why', async t => {
  const onTable = (text, column = 'url') => onFile('a.csv', text, '--column', column)
  await failsWith(t, onTable('n,url\n1,http://a.io\n"2,http://b.io\n3,http://c.io\n'), /a\.csv: line 3: .*quote/)
  await failsWith(t, onTable('n,url\n"1,http://example.local\n"2",http://a.io\n'), /line 2: .*quote/)
  await failsWith(t, onTable(`n,url\n1,"${'a\n'.repeat(1e7)}`), /line 2: .*16 MiB/)
  await failsWith(t, onTable('url,URL\n'), /columns 1 and 2/)
  await failsWith(t, onTable('geo.point,link\n1,x\n'), /no column "url".*"geo.point", "link"/)
  await failsWith(t, onTable('1,http://a.io\n2,http://b.io\n3,url\n'), /no column "url".*number/)
  await failsWith(t, onTable('id,link\n', '3'), /no column 3/)
  for (const [start, kind] of [
    ['BZh5', /bzip2/],
    ['\xfd7zXZ', /xz/],
    ['(\xb5/\xfd', /zstd/]
  ]) {
    await failsWith(t, onFile('a', latin1(start)), kind)
  }
  await failsWith(t, onFile('a.xlsx', 'PK\x03\x04'), /Save it as CSV/)
  await failsWith(t, onFile('a.gz', gzipSync('http://a.io\n').subarray(0, -6)), /cannot decompress a\.gz/)
  for (const flag of ['--column=0', '--encoding=klingon', '--delimiter=ab']) {
    await failsWith(t, onFile('a', '', flag), new RegExp(flag.split('=')[0]))
  }
})

test('a byte order mark decides the encoding, then --encoding, and nothing is guessed', async t => {
  const text = '中文 https://bücher.de/ 谢谢\n'
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le')
  for (const saved of [utf16, Buffer.from(utf16).swap16(), gzipSync(utf16), `\ufeff${text}`]) {
    t.deepEqual(await onFile('a', saved, '--find', '--encoding=sjis'), passed('https://bücher.de/\n'))
  }
  t.deepEqual(await onFile('a', utf16.subarray(2), '--find', '--encoding=utf-16le'), passed('https://bücher.de/\n'))
  for (const flag of ['--find', '--count', '--column=url', '--column=2']) {
    const { status, warnings } = await onFile('a', Buffer.from('id,url\n1,http://a.io\n', 'utf16le'), flag)
    t.not(status, 0)
    t.regex(warnings, /^.*--encoding.*\n$/)
  }
  t.deepEqual(await onFile('a', latin1('http://\x9a.de/\x80'), '--encoding=cp1252'), passed('http://š.de/€\n'))
  const { out, warnings } = await onFile('a', latin1('http://a.io/\x82\xa0\nhttp://a.io/\x82 a\n'), '--encoding=sjis')
  t.is(out, 'http://a.io/あ\n')
  t.regex(warnings, /^a: line 2: .*--encoding.*: 1\.\n$/)
  await failsWith(t, onFile('a', '', '--encoding=iso-2022-kr'), /--encoding must be/)
})

test('invalid bytes refuse a row only if they are in its cell, and get one message', async t => {
  const table = latin1('n\xb0,url\nCaf\xe9,http://a.io\n2,http://a.io/\xff,\n3,http://b.io\n')
  const { status, out, warnings } = await onFile('a.csv', table, '--column=url', '--only-cell')
  t.deepEqual([status, out], [1, 'http://a.io\nhttp://b.io\n'])
  t.regex(warnings, /^a\.csv: line 1: .*--encoding.*: 3\.\n$/)
  t.like(await onFile('a.csv', latin1('url\nhttp://a.io/\xffa\n')), { status: 1, out: 'url\n' })
})

test('--find leaves out only the links that touch a NUL or an invalid byte', async t => {
  const touching = ['b\xfccher.de', 'a.io/caf\xe9', '\x93http://a.io/x', 'http://a.io.\xe9x.io', 'http://a.io/x\0']
  const text = touching.map(link => `It\x92s ${link} (http://b.io/y)\x85 \xc3\xa9.fr\n`).join('')
  const { status, out, warnings } = await onFile('a', latin1(`Links\n${text}`), '--find')
  t.deepEqual([status, out], [0, 'http://b.io/y\né.fr\n'.repeat(5)])
  t.regex(warnings, /^a: line 2: .*--encoding.*: 5\.\n$/)
  t.like(JSON.parse((await onFile('a', latin1('\xe9\xe9 b.io'), '--find', '--json')).out), { start: 3, end: 7 })
})

test('each kind of message comes once for a file, and a binary file gets only one', async t => {
  const lines = latin1('http://a.io/\xe9\nhttp://a.io\tb\nhttp://a.io/a | Title\n'.repeat(3))
  const { warnings } = await command(['-f', 'a', 'b'], { a: lines, b: lines })
  const kinds = ['line 2 --column', 'line 3 --spaces', 'line 1 --encoding']
  t.deepEqual(warnings.replace(/^(.): (line \d):.*(--\w+).*/gm, '$1 $2 $3').split('\n'), [
    ...['a', 'b'].flatMap(file => kinds.map(kind => `${file} ${kind}`)),
    ''
  ])
  for (const flag of ['--count', '--find']) {
    t.regex((await onFile('a', Buffer.concat([latin1('\x7fELF\0'), lines]), flag)).warnings, /^a: line 1: .*: 3\.\n$/)
  }
})

test('white space inside a URL refuses it, unless --spaces or --base is given', async t => {
  for (const [line, ...flags] of [
    ['http://a.io/a | Title'],
    ['http://a.io | Title'],
    ['Title - http://a.io/a'],
    ['a.io/a b', '--default-scheme=https'],
    ['http://a.io/a (old)', '--column=1', '--no-header'],
    ['a b', '--base=http://a.io', '--no-spaces']
  ]) {
    const { status, out, warnings } = await onFile('a', `${line}\n`, ...flags)
    t.deepEqual([status, out], [1, ''])
    t.regex(warnings, /^a: line 1: .*--find.*--spaces.*\n$/, line)
  }
  t.is((await onFile('a', 'not a URL\n')).warnings, '')
  t.regex((await command(['http://a.io/a b'])).warnings, /^http:\/\/a\.io\/a b: WHITE_SPACE.*\n$/)
  t.deepEqual(await onFile('a', 'a b\n', '--base=http://a.io'), passed('a b\n'))
  t.like(await onFile('a', 'http://a.io/a\tb\n', '--spaces'), { status: 1, out: '' })
})

test('a host that other programs may read differently is printed in its standard form', async t => {
  const odd = {
    'http://a.io\\@b.io/': 'http://a.io/@b.io/',
    'http:\\\\a.io': 'http://a.io/',
    'http:a.io': 'http://a.io/',
    'http:///a.io': 'http://a.io/',
    '\x01http://a.io': 'http://a.io/',
    'http://a.io\x01': 'http://a.io/',
    'http://%61.io': 'http://a.io/',
    'http://me@b.io@a.io': 'http://me%40b.io@a.io/',
    'http://0x7f.1': 'http://127.0.0.1/',
    'http://1.2.3.4.': 'http://1.2.3.4/',
    'http://１.2.3.4': 'http://1.2.3.4/'
  }
  const plain = ['HTTP://A.io:80', 'http://Bücher.de', 'http://1.2.3.4', 'http://[0::1]', 'http://m%65@a.io/%61\\b']
  const [given, printed] = [Object.keys(odd), Object.values(odd)].map(urls => [...urls, ...plain])
  const lines = (urls, before = '') => urls.map(url => `${before}${url}\n`).join('')
  t.deepEqual(await command(['--credentials', ...given]), passed(lines(printed)))
  t.deepEqual(await onFile('a', lines(given), '--credentials'), passed(lines(printed)))
  t.deepEqual(await onFile('a', lines(given, '1,'), '--credentials', '--column=2'), passed(lines(printed, '1,')))
  t.deepEqual(await command(['--find', 'http://010.0.0.1/a or A.io/b']), passed('http://8.0.0.1/a\nA.io/b\n'))
  t.deepEqual(await command(['--default-scheme=http', 'a.io\\@b.io', 'A.io']), passed('http://a.io/@b.io\nA.io\n'))
  t.deepEqual(await command(['--base=http://a.io', '/\\b.io', '%61\\b', '0x1']), passed('http://b.io/\n%61\\b\n0x1\n'))
})

test('--json hides a password, and leaves other input whole', async t => {
  const secret = ['https://me:secret@a.io', 'https://me:se/cret@a.io', 'htps://me:secret@a.io']
  const others = ['ann@a.io', 'https://a.io:1/a:b@c', 'https://a.local/?u=https://b.io/@me', 'https://a.io/ | Ann: @me']
  const inputs = async (...args) => parseLines((await command(['--json', ...args])).out).map(({ input }) => input)
  t.deepEqual(await inputs(...secret, ...others), [
    'https://***@a.io',
    'https://***@a.io',
    'htps://***@a.io',
    ...others
  ])
  t.deepEqual(await inputs('--credentials', secret[0]), ['https://***@a.io'])
  t.notRegex((await command(['--json', '--credentials', secret[2]])).out, /cret/)
  t.regex((await command(['--json', '--find', '--refused', secret[0]])).out, /"text":"https:\/\/\*\*\*@a\.io"/)
})

test('a host list is decoded as the input is, and only its comments may be other than text', async t => {
  const blocked = (list, ...flags) => command(['--block-list=l', ...flags, 'http://bücher.de'], { l: list })
  t.like(await blocked(latin1('b\xfccher.de\n'), '--encoding=latin1'), { status: 1, out: '' })
  t.like(await blocked(latin1('# Fran\xe7ois\nxn--bcher-kva.de # \xa9\n')), { status: 1, out: '' })
  for (const list of [latin1('a.io\r\nb\xfccher.de\n'), 'a.io\rb.io\0\n', Buffer.from('#\na.io\n', 'utf16le')]) {
    await failsWith(t, blocked(list), /l: line 2 .*--encoding/)
  }
})

test('--find reads a log as a terminal shows it, and counts places in the line as it came', async t => {
  const line = '\x1b[1mex\x1b[01;31m\x1b[Kample\x1b(B\x1b[m.com\x1b[5C next \x1b]8;;http://a.io\x1b\\b.io\x1b]8;;\x07'
  const links = parseLines((await onFile('a', line, '--find', '--json')).out)
  t.deepEqual(
    links.map(link => link.text),
    ['example.com', 'http://a.io', 'b.io']
  )
  t.deepEqual(
    links.map(link => line.slice(link.start, link.end)),
    [line.slice(4, 32), 'http://a.io', 'b.io']
  )
})

test("--find decodes by each file's ending, unless --escapes is given", async t => {
  const line = 'http://a.io/?a&amp;b=\\_&#49;2\n'
  const files = { 'a.XML.gz': gzipSync(line), 'a.md': line, 'a.txt': line }
  t.deepEqual(
    await command(['--find', '-f', ...Object.keys(files)], files),
    passed('http://a.io/?a&b=\\_12\nhttp://a.io/?a&b=_12\nhttp://a.io/?a&b=_&#49;2\n')
  )
  t.deepEqual(await onFile('a.html', line, '--find', '--escapes=none'), passed(line))
  t.deepEqual(await onFile('a.html', '<a href="http://a&#10;b.io/">', '--find'), passed('http://ab.io/\n'))
  t.deepEqual(await command(['--find', '"https:\\/\\/a.io"']), passed('https://a.io\n'))
  t.regex((await command(['--find', 'http://a.io/?a=3Db'])).warnings, /MIME/)
  t.deepEqual(await command(['--find', '--escapes=none', 'http://a.io/?a=3Db']), passed('http://a.io/?a=3Db\n'))
})

test('--find --json gives the entry that blocks a link', async t => {
  const { out } = await command(['--find', '--json', '--refused', '--block-host', 'prize.ml', 'at a.prize.ml'])
  t.like(JSON.parse(out), { text: 'a.prize.ml', code: 'HOST_BLOCKED', entry: 'prize.ml' })
})

test('--find keeps the links around an inline image of any size', async t => {
  for (const size of sized([5e6], [5e6, 2e7])) {
    const image = `data:image/png;base64,${Buffer.alloc(size, 'some\xff\xfe\x00bytes', 'latin1').toString('base64')}`
    for (const line of [
      `<a href="http://a.io/x"><img src="${image}">http://b.io/y`,
      `(http://a.io/x)(${image})(http://b.io/y)`
    ]) {
      t.deepEqual(await onFile('a', line, '--find'), passed('http://a.io/x\nhttp://b.io/y\n'))
    }
  }
})

test('host lists join their flags, and skipped lines get one warning', async t => {
  const files = {
    one: gzipSync('||a.io^\n@@||b.io^\n/ads/\n'),
    two: Buffer.from('\ufeffb.io\r\n', 'utf16le'),
    none: '# nothing\n'
  }
  const urls = ['http://x.a.io', 'http://x.b.io', 'http://c.io', 'http://d.io']
  const { out, warnings } = await command(['--block-list=one', '--block-list=two', '--block-host=c.io', ...urls], files)
  t.is(out, 'http://d.io\n')
  t.regex(warnings, /^one: skipped 2 lines.* line 2\.\nhttp/)
  t.like(await command(['--allow-list=none', urls[0]], files), { status: 1, out: '' })
  await failsWith(t, command(['--block-list=missing', urls[0]]), /cannot read missing/)
  await failsWith(t, command(['--block-list=-']), /standard input/)
})

test("a file's name in place of a URL or a host gets a hint", async t => {
  const files = { 'urls.txt': '', 'example.com': '' }
  for (const args of [['urls.txt'], ['--find', 'urls.txt']]) {
    t.regex((await command(args, files)).warnings, /use --file urls\.txt/)
  }
  await failsWith(t, command(['--allow-host=./urls.txt', 'http://a.io'], files), /use --allow-list \.\/urls\.txt/)
  t.deepEqual(await command(['--block-host=example.com', 'http://a.io'], files), passed('http://a.io\n'))
})

test('no message shows a password', async t => {
  const urls = [
    ...['https:/', 'https:', 'https:\\\\', '//', '', 'htps://', 'ftp://', ' ht\ttps://', 'https//'].map(
      start => `${start}me:secret@example.com`
    ),
    ...['se/cret', 'se?cret', 'se#cret', 'se@cret', 'se cret', 'se,cret', 'se"cret', 'cret,se'].map(
      password => `https://me:${password}@example.com/`
    ),
    'https://me:secret%40example.com',
    'htps://a.io:1/secret@example.com'
  ]
  const asValue = url => [[`--base=ftp:${url}`], [`--block-host=${url}`], ['-f', url], [`--${url}`]]
  for (const args of [['--', ...urls], ...[urls[0], ...urls.slice(13, 17)].flatMap(asValue)]) {
    const { warnings } = await command(args)
    t.notRegex(warnings, /cret/)
    t.regex(warnings, /\*\*\*/)
  }
  t.regex((await command(['http://example.local/@me'])).warnings, /^http:\/\/example\.local\/@me: /)
})

test('--clean, --key and --display, on arguments, a column and free text', async t => {
  const url = 'http://www.xn--bcher-kva.de/%C3%BC/?b=1&utm_a=1'
  const forms = {
    '--clean': 'http://www.xn--bcher-kva.de/%C3%BC/?b=1',
    '--key': 'https://xn--bcher-kva.de/%C3%BC?b=1',
    '--display': 'http://www.bücher.de/ü/?b=1&utm_a=1',
    '--clean --display --strip-trailing-slash': 'http://www.bücher.de/ü?b=1'
  }
  await Promise.all(
    Object.entries(forms).map(async ([flags, form]) => {
      const args = flags.split(' ')
      t.deepEqual(await command([...args, url]), passed(`${form}\n`))
      t.deepEqual(await onFile('a.csv', `id,url\n1,${url}\n`, ...args, '--column=url'), passed(`id,url\n1,${form}\n`))
      t.deepEqual(await onFile('a.txt', `see ${url}, then\n`, ...args, '--find'), passed(`${form}\n`))
    })
  )
  t.like(JSON.parse((await command(['--json', '--clean', url])).out), { ok: true, clean: forms['--clean'] })
})

test('--unwrap judges the target, and the flags for look-alikes refuse', async t => {
  const wrapped = 'https://www.google.com/url?q=https://example.com/%3Fgclid%3D1'
  t.deepEqual(
    await command(['--clean', '--unwrap', '--allow-host=example.com', wrapped]),
    passed('https://example.com/\n')
  )
  t.regex((await command(['--clean', '--unwrap', '--block-host=example.com', wrapped])).warnings, /HOST_BLOCKED/)
  t.like(await command(['--find', '--clean', '--unwrap', '--block-host=example.com', wrapped]), { status: 1, out: '' })
  t.regex((await command(['--no-lookalikes', 'https://аррӏе.com'])).warnings, /LOOKALIKE_HOST/)
  t.regex((await command(['--protect-host=example.com', 'https://examp1e.com'])).warnings, /LOOKALIKE_HOST/)
  t.deepEqual(await command(['--unwrap', wrapped]), passed(`${wrapped}\n`))
  t.deepEqual(await command(['--unwrap', '--unique', wrapped, 'https://example.com']), passed(`${wrapped}\n`))
  const inFile = await command(['--unwrap', '--block-host=example.com', '-f', 'a'], { a: `${wrapped}\n`.repeat(9) })
  t.like(inFile, { status: 1, out: '' })
})

test('--unique keeps each fragment of a page, unless --strip-fragment is given', async t => {
  const urls = ['https://example.com/log#2.3', 'https://example.com/log#2.4']
  t.deepEqual(await command(['--unique', ...urls]), passed(`${urls.join('\n')}\n`))
  t.deepEqual(await command(['--unique', '--strip-fragment', ...urls]), passed(`${urls[0]}\n`))
})

test('a list that is blank or an error page stops the command, and so does --hosts public', async t => {
  for (const text of ['', 'Forbidden\n']) {
    await failsWith(t, command(['--block-list=l.txt', 'https://a.io'], { 'l.txt': text }), /l\.txt: This is not a host/)
  }
  await failsWith(t, command(['--hosts=public', 'https://a.io']), /network/)
})

test('--unwrap blames no host for a redirect link whose target is in doubt', async t => {
  const inputs = [
    'https://urldefense.com/v3/__https://example.com/cut',
    'https://google.com/url?q=https://a.io&q=https://b.io',
    'https://a^b.io'
  ]
  const results = parseLines((await command(['--json', '--clean', '--unwrap', ...inputs])).out)
  t.deepEqual(
    results.map(({ code }) => code),
    inputs.map(() => 'INVALID_HOST')
  )
  t.deepEqual(
    results.map(({ message }) => message.includes('redirect link')),
    [true, true, false]
  )
})
