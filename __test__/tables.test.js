'use strict'

// How the command reads a table: against an independent CSV library, and on the tables that need each rule.

const test = require('ava')
const { parse } = require('csv-parse/sync')
const { stringify } = require('csv-stringify/sync')
const { createPolicy } = require('is-url-http')
const { inChunks, parseOut, runInProcess } = require('./helpers/in-process')
const { createRandom } = require('./helpers/random')
const { sized } = require('./helpers/size')

const BLOCKING = { blockHosts: ['.blocked.io'] }

async function read(table, flags, { options = BLOCKING, ...rest } = {}) {
  const { seen } = await runInProcess([Buffer.from(table)], flags, { options, ...rest })
  return seen
}

const judgedCells = async (table, flags, settings) => {
  const seen = await read(table, { ...flags, json: true }, settings)
  return seen.failure ?? parseOut(seen).map(result => result.input)
}

const URLS = [
  'https://example.com/a',
  'https://example.com/maps/@48.85,2.29,17z',
  'https://example.com/a;jsessionid=1?b=1|2',
  'https://example.com,x,@blocked.io/',
  'https://blocked.io/',
  'http://www.blocked.io/1,2'
]
const NOTES = ['', 'Ann', '7', '1,50', 'Smith, Ann, Jr.', 'a;b;c', 'a|b', 'a\tb', 'say "hi"', ',,,', 'www.example.com']
const LINES_OF_NOTES = [
  'Thanks,',
  'Ann',
  'Was $1,200.50/mo',
  'a;b',
  'ann@example.com',
  'Tel: 555',
  'N/A',
  'Node.js',
  ''
]
const NAMES = ['id', 'name', 'Price, net', 'tags;labels', 'Two\nlines', 'note']
const TITLES = ['Export', 'Export, 1 May', '# Source: https://example.com']

const hasLines = cell => cell.includes('\n')

// A valid table as csv-stringify writes it, with one column named url.
function generateTable({ below, chance, pick, some }) {
  const delimiter = pick([...',;\t|'])
  const width = 1 + below(5)
  const column = below(width)
  const lineEnd = pick(['\n', '\r\n'])
  const lineOfNote = () =>
    chance(8) ? pick(URLS.slice(0, -1).filter(url => !/[,;|]/.test(url))) : pick(LINES_OF_NOTES)
  const note = () => (chance(20) ? [lineOfNote(), lineOfNote(), ...some(2, lineOfNote)].join(lineEnd) : pick(NOTES))
  const cellsOf = (length, own, other) => Array.from({ length }, (_, index) => (index === column ? own : other()))
  const header = cellsOf(width, 'url', () => pick(NAMES))
  const rowWidth = () => (width > 1 && chance(25) ? 1 + below(width + 2) : width)
  // In a table of one column an empty cell is a blank line, which would make a title of the header above it.
  const url = () => (width > 1 && chance(5) ? '' : pick(URLS))
  const rows = Array.from({ length: 1 + below(12) }, () => cellsOf(rowWidth(), url(), note))
  const write = (records, more) => stringify(records, { delimiter, record_delimiter: lineEnd, ...more })
  // A header with two kinds of delimiter outside quotes would be ambiguous.
  const head = write([header], { quoted_match: /[\t,;|\n]/ })
  const title = width > 1 && chance(20) ? pick(TITLES).replace(delimiter, '') + lineEnd + lineEnd : ''
  return { title, head, body: write(rows), delimiter, column, lineEnd }
}

test.serial('a valid table gives the cells that csv-parse gives, by name and by number', async t => {
  const random = createRandom()
  const passes = createPolicy(BLOCKING).test
  const reached = { ragged: 0, severalLines: 0, cut: 0, printed: 0 }
  for (let made = 0; made < sized(400, 20_000); made++) {
    const { title, head, body, delimiter, column, lineEnd } = generateTable(random)
    const table = title + head + body
    const reading = { delimiter, record_delimiter: lineEnd, relax_column_count: true }
    const rows = parse(body, reading).filter(row => row.some(cell => cell.trim() !== ''))
    const cells = rows.map(row => row[column]?.replace('example.com,x,@', '***@') ?? '')
    const [{ length: width }] = parse(head, reading)
    const whole = rows.filter(row => row.slice(width).every(cell => cell.trim() === ''))
    const passing = whole.filter(row => passes(row[column] ?? ''))
    reached.cut += rows.length - whole.length
    for (const name of ['url', String(column + 1)]) {
      const context = JSON.stringify([table, name])
      t.deepEqual(await judgedCells(table, { column: name }), cells, context)

      const { out, accepted } = await read(table, { column: name })
      t.true(out.startsWith(title + head), context)
      const printed = out.slice((title + head).length)
      const printedRows = parse(printed, reading)
      t.is(printedRows.length, accepted, context)
      t.deepEqual(printedRows, passing, context)
      reached.printed += accepted
    }
    reached.ragged += Number(new Set(rows.map(row => row.length)).size > 1)
    reached.severalLines += Number(rows.flat().some(hasLines))
  }
  t.true(
    Object.values(reached).every(count => count > 10),
    JSON.stringify(reached)
  )
})

test.serial('the delimiter is the one that splits the first row after any titles', async t => {
  const MAP = 'http://a.io/@1,2,3'
  // Each is the table, the number of its column named url, and that column's cells.
  const tables = [
    [`url\tname\n${MAP}\n${MAP}\n${MAP}\tx\n`, 1, [MAP, MAP, MAP]],
    [`url;name\n${MAP};x\n${MAP};y\n`, 1, [MAP, MAP]],
    [`url|name\n${MAP}\n${MAP}\n`, 1, [MAP, MAP]],
    [`url\n${MAP}\n${MAP}\n`, 1, [MAP, MAP]],
    [`url\n\n${MAP}\n\n${MAP},4\n`, 1, [MAP, `${MAP},4`]],
    [`url\n""\n${MAP}\n`, 1, [MAP]],
    [`Links, May 2026\nurl\nhttp://a.io\n${MAP}\n`, 1, ['http://a.io', MAP]],
    [`Links, May 2026\nname,url\nA,http://a.io\n`, 2, ['http://a.io']],
    [`Export of 1 May\nurl,name\nhttp://a.io,A\n`, 1, ['http://a.io']],
    [`Last, first\turl\nSmith, Ann\t${MAP}\nLee, Cy\n`, 2, [MAP, '']],
    [`name\turl\nSmith,http://b.io/,x\tnope\n`, 2, ['nope']],
    [`Export, today\nurl;price\nhttp://a.io;1,50\n`, 1, ['http://a.io']],
    [`Export, today\nid;Price, net;url\n1;1,50;http://a.io\n`, 3, ['http://a.io']],
    [`1,200 links\nurl;price\nhttp://a.io;1,50\n`, 1, ['http://a.io']],
    [`Export; all\n\nid,url,"a\tb"\n1,http://a.io,"c\td"\n`, 2, ['http://a.io']],
    [`id,name,url\n1,a\n2,b\n3,c,http://a.io\n`, 3, ['', '', 'http://a.io']],
    [`Export\nid,url\n1,http://a.io,x,y\n2,http://b.io,x,y\n`, 2, ['http://a.io', 'http://b.io']]
  ]
  for (const [table, number, cells] of tables) {
    const column = String(number)
    for (const flags of [{ column: 'url' }, { column }, { column, header: true }]) {
      t.deepEqual(await judgedCells(table, flags), cells, table)
    }
  }
  t.deepEqual(await judgedCells('Export, today\n1;http://a.io;1,50\n', { column: '2' }), ['', 'http://a.io'])
  t.deepEqual(await judgedCells(`${MAP}\tx\n${MAP}\n${MAP}\n`, { column: '1' }), [MAP, MAP, MAP])
  t.deepEqual(await judgedCells('Export\n\nhttp://a.io/x,A\nhttp://a.io/y,B\n', { column: '1' }, { file: 'a.csv' }), [
    'http://a.io/x',
    'http://a.io/y'
  ])
  for (const flags of [{ column: '1' }, {}]) {
    t.deepEqual(await judgedCells(`${MAP}\n${MAP}\n`, flags, { file: 'a.TSV.gz' }), [MAP, MAP])
  }
  for (const column of ['url', '1']) {
    t.deepEqual(await judgedCells('url,name\nhttp://a.io/x,Acme\n', { column }, { file: 'a.tsv' }), ['http://a.io/x'])
    t.deepEqual(await judgedCells(`url\n${MAP}\n`, { column }, { file: 'a.tsv' }), [MAP])
  }
  t.regex(await judgedCells('url\tx\nhttp://a.io\ty\n', {}, { file: 'a.tsv' }), /has 2 columns/)
})

test.serial('a .csv file that is valid only with commas is split at them, whatever its first row holds', async t => {
  const second = table => judgedCells(table, { column: '2' }, { file: 'a.csv' })
  for (const first of ['a\tb,http://a.io,x\n', 'a;b;c,http://a.io,"x;y"\n', 'x|http://b.io,http://a.io,x\n']) {
    t.deepEqual(await second(`${first}2,http://b.io,y\n`), ['http://a.io', 'http://b.io'], first)
  }
  t.deepEqual(await second('1;http://a.io;1,50\n2;http://b.io;2,50\n'), ['http://a.io', 'http://b.io'])
})

test.serial('with no header, a delimiter that may be a part of the URLs must be stated', async t => {
  const MAP = 'http://a.io/@1,2'
  const first = (table, file, flags) => judgedCells(table, { column: '1', ...flags }, { file })
  for (const table of [`${MAP}\n${MAP}\n`, `http://a.io\nhttp://b.io\n${MAP}\n`, 'http://a.io/x;1\n', 'a.io/x|1\n']) {
    for (const file of ['-', 'a.txt']) t.regex(await first(table, file), /may separate cells.*--delimiter/, table)
    t.deepEqual(await first(table, '-', { delimiter: '\t' }), table.trim().split('\n'))
  }
  t.regex(await first(`http://a.io\n${MAP}\n${MAP}\n`, 'a.csv'), /"," may separate cells/)
  t.regex(await first(`${MAP} | Title\n`, '-'), /"," may separate cells/)
  t.regex(await first('a.io/@1,2\n', 'a.tsv'), /"," may separate cells/)
  t.deepEqual(await first(`http://a.io | Tea\n${MAP} | Milk\n`, '-'), ['http://a.io', MAP])
  t.deepEqual(await first(`${MAP}\n`, 'a.csv.gz'), ['http://a.io/@1'])
  t.deepEqual(await first(`${MAP}\n`, '-', { delimiter: ',' }), ['http://a.io/@1'])
  for (const row of [`"${MAP}",x`, `${MAP}\tx`]) t.deepEqual(await first(`${row}\n`, '-'), [MAP], row)
  for (const rest of [' | Title', ', Title', ',"Title"']) {
    t.deepEqual(await first(`http://a.io${rest}\n`, '-'), ['http://a.io'])
  }
})

test.serial('a cell of several lines is just a cell, whatever its lines look like', async t => {
  for (const cell of ['Thanks,\nAnn', '\nhttp://blocked.io,', 'a,b\njavascript:alert(1),http://blocked.io\nc,d']) {
    for (const table of [`url,note\nhttp://a.io,"${cell}"\n`, `note,url\n"${cell}",http://a.io\n`]) {
      t.like(await read(table, { column: 'url' }), { out: table, warnings: [], refused: 0 }, table)
    }
  }
})

test.serial('rows with more cells than the header are refused, with one warning', async t => {
  const [head, whole, cut] = ['id,url\n', '1,http://a.io\n2,http://a.io,\n', '3,http://a.io/x,1\n4,http://a.io/y,,2\n']
  for (const [flags, out] of [
    [{}, head + whole],
    [{ column: 'url' }, head + whole],
    [{ invert: true }, head + cut],
    [{ find: true }, 'http://a.io\nhttp://a.io\n']
  ]) {
    const seen = await read(head + whole + cut, { column: '2', ...flags })
    t.is(seen.out, out)
    t.regex(seen.warnings.join('\n'), /^line 4: Rows with more cells than the header.*: 2\.$/)
  }
  t.like(parseOut(await read(head + cut, { column: '2', json: true })), [{ ok: false, code: 'NOT_STRICT' }])
  t.like(await read('id,url,\n1,http://a.io/x,1,\n', { column: '2' }), { refused: 1 })
  for (const table of [',url\n1,http://a.io, ,\n', 'id,url,\n1,http://a.io,a column with no name\n']) {
    t.like(await read(table, { column: '2' }), { out: table, warnings: [] })
  }
})

test.serial('a cell with several URLs is refused, and a URL with another inside it is not', async t => {
  const resultsOn = async (cells, options = {}) => {
    const table = stringify([['url', 'n'], ...cells.map(cell => [cell, 1])])
    const seen = await read(table, { column: 'url', json: true }, { options })
    return { codes: parseOut(seen).map(result => result.code), warnings: seen.warnings }
  }
  const joints = [', ', ',', ' ', ';', '|', ' | ', '\u00a0', '，', ' and ', '\t', '\n']
  const several = [
    ...joints.map(joint => `https://a.io/1.png${joint}HTTP://b.io/2.png`),
    'https://a.io,https://b.io',
    '["https://a.io/1","https://a.io/2"]',
    'https://a.io/?a=1 https://b.io',
    'https://a.io/1, www.b.io/2',
    'https://a.io/1 ftp://b.io/2',
    'https://a.io/1 http://intranet/2',
    `https://a.io/${'a'.repeat(200)},https://b.io`
  ]
  const { codes, warnings } = await resultsOn(several)
  t.deepEqual(
    codes,
    several.map(() => 'NOT_STRICT')
  )
  t.deepEqual(
    warnings.filter(warning => warning.includes('--find')).map(warning => warning.split(':')[0]),
    ['line 2']
  )
  t.like(await resultsOn(['a.io/1, b.io/2'], { defaultScheme: 'https' }), { codes: ['NOT_STRICT'] })
  t.like(await resultsOn(['1.png, https://b.io/2.png'], { base: 'https://a.io' }), { codes: ['NOT_STRICT'] })

  const single = [
    'https://a.io/web/2020/https://b.io/a',
    'https://a.io/?u=https://b.io,https://c.io',
    'https://a.io/#https://b.io',
    'https://a.io/My file.zip',
    'https://a.io/wiki/File:Café (1).png',
    'https://a.io:8080/a,b.io'
  ]
  t.deepEqual(await resultsOn(single), { codes: single.map(() => undefined), warnings: [] })
  t.deepEqual(await resultsOn(['/web/https://b.io/a'], { base: 'https://a.io' }), { codes: [undefined], warnings: [] })
  t.deepEqual(await resultsOn(['see https://a.io', 'see a.io or b.io', 'hhttp://a.io']), {
    codes: ['MISSING_SCHEME', 'MISSING_SCHEME', 'UNSUPPORTED_SCHEME'],
    warnings: []
  })
})

test.serial('with a named column, or a stated delimiter and header, each row is printed as it arrives', async t => {
  const rows = ['1,http://a.io\n', '2,http://b.io\n']
  for (const [head, flags] of [
    [[], { 'no-header': true, column: '2', delimiter: ',' }],
    [['number,url\n'], { header: true, column: '2', delimiter: ',' }],
    [['number,url\n'], { column: 'url' }]
  ]) {
    let out = ''
    function* arriving() {
      for (const [index, line] of [...head, ...rows].entries()) {
        yield Buffer.from(line)
        t.is(out, [...head, ...rows].slice(0, index + 1).join(''))
      }
    }
    await runInProcess(arriving(), flags, { onPrint: text => (out += text) })
    t.true(out.endsWith(rows[1]))
  }
})

test.serial('a stated layout does not depend on where the chunks fall', async t => {
  const table = Buffer.from('sep=,\nExport\n\nSource,survey\nn,x,url\n1,a\n2,b,http://a.io\n3,c,nope,d\n')
  for (const flags of [{ header: true }, { 'no-header': true }, {}, { column: 'url' }]) {
    const run = async chunks => (await runInProcess(chunks, { column: '3', delimiter: ',', ...flags })).seen
    const whole = await run([table])
    t.is(whole.accepted, 1)
    for (const size of [1, 2, 7, 20]) t.deepEqual(await run(inChunks(table, size)), whole)
  }
})
