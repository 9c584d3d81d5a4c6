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

test.serial('a valid table gives the cells that csv-parse gives, by name and by number, and hides no URL', async t => {
  const random = createRandom()
  const passes = createPolicy(BLOCKING).test
  const reached = { ragged: 0, severalLines: 0, hidden: 0, printed: 0 }
  for (let made = 0; made < sized(400, 20_000); made++) {
    const { title, head, body, delimiter, column, lineEnd } = generateTable(random)
    const table = title + head + body
    const reading = { delimiter, record_delimiter: lineEnd, relax_column_count: true }
    const rows = parse(body, reading).filter(row => row.some(cell => cell.trim() !== ''))
    const cells = rows.map(row => row[column] ?? '')
    for (const name of ['url', String(column + 1)]) {
      const context = JSON.stringify([table, name])
      t.deepEqual(await judgedCells(table, { column: name }), cells, context)

      const { out, warnings, accepted } = await read(table, { column: name })
      t.true(out.startsWith(title + head), context)
      const printed = out.slice((title + head).length)
      const printedRows = parse(printed, reading)
      t.is(printedRows.length, accepted, context)
      t.true(
        printedRows.every(row => passes(row[column])),
        context
      )
      // A reader that knows nothing of quotes finds no refused URL in the column either.
      const linesAsRows = printed.split(lineEnd).filter(line => !line.includes('"'))
      t.false(
        linesAsRows.some(line => line.split(delimiter)[column] === 'https://blocked.io/'),
        context
      )
      // A row is dropped only for its own URL, or with a warning.
      const hidden = warnings.filter(warning => warning.includes('so is this row')).length
      t.true(accepted >= cells.filter(passes).length - hidden, context)
      t.true(hidden <= rows.filter(row => row.some(cell => hasLines(cell) && cell.includes('blocked'))).length, context)
      reached.hidden += hidden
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
  t.deepEqual(await judgedCells('Export\n\nhttp://a.io/x,A\nhttp://a.io/y,B\n', { column: '1' }), [
    'http://a.io/x',
    'http://a.io/y'
  ])
  t.regex(String((await read(`http://a.io\n${MAP}\n${MAP}\n`, { column: '1' })).warnings), /one cell.*If "," separates/)
  for (const flags of [{ column: '1' }, {}]) {
    t.deepEqual(await judgedCells(`${MAP}\n${MAP}\n`, flags, { file: 'a.TSV.gz' }), [MAP, MAP])
  }
  t.regex(await judgedCells('id,url\n1,http://a.io\n', { column: 'url' }, { file: 'a.tsv' }), /has "id,url"/)
  const warningsOn = async table => (await read(table, { column: '1' }, { file: 'a.tsv' })).warnings
  t.regex(String(await warningsOn('url,name\nhttp://a.io/x,Acme\n')), /^a\.tsv: it has no tab.*--delimiter/)
  t.deepEqual(await warningsOn(`url\n${MAP}\n`), [])
  t.regex(await judgedCells('url\tx\nhttp://a.io\ty\n', {}, { file: 'a.tsv' }), /has 2 columns/)
})

test.serial('a row that stray quotes may have joined passes only if each of its URLs does', async t => {
  // Each has the host `HOST` on a line that the row's own cell does not show.
  const tables = [
    ['url', 'url\tnote\n', 'http://a.io\t"\nhttp://HOST\t"\n'],
    ['url', 'n,url,x\n', '",http://HOST,1\n\n",http://a.io,2\n'],
    ['url', 'url;x\n', 'http://a.io;"big\nshort\nhttp://HOST;5"\n'],
    ['2', 'name;url;size\n', 'a;http://a.io/;"big\n5";http://HOST/;b\n'],
    ['2', '', 'a;http://a.io/;"big\n5";http://HOST/;b\n'],
    ['url', 'url,note,date\n', 'http://a.io,"Moved to\nhttp://HOST",2020\n'],
    ['url', 'url,note\n', 'http://a.io,"Note:\r\nHTTP://HOST is down.\r\nSorry"\n']
  ]
  for (const [column, head, row] of tables) {
    const warning = new RegExp(`^line ${head ? 2 : 1}: .*Stray`)
    const passing = await read(head + row.replace('HOST', 'b.io'), { column })
    t.like(passing, { out: head + row.replace('HOST', 'b.io'), accepted: 1, refused: 0 }, row)
    t.regex(passing.warnings[0], warning)
    const refused = await read(head + row.replace('HOST', 'blocked.io'), { column })
    t.like(refused, { out: head, accepted: 0, refused: 1, failure: undefined }, row)
    t.regex(refused.warnings[0], warning)
  }

  const hiding = line => `url,note\nhttp://a.io,"x\n${line}\ny"\n`
  const codes = {
    'blocked.io/a': 'HOST_BLOCKED',
    '//blocked.io': 'HOST_BLOCKED',
    'javascript:alert(1)': 'UNSUPPORTED_SCHEME',
    'http://b.io x@blocked.io': 'HOST_BLOCKED',
    'http://b.io/1 http://blocked.io': 'NOT_STRICT'
  }
  for (const [line, code] of Object.entries(codes)) {
    t.like(parseOut(await read(hiding(line), { column: 'url', json: true })), [{ ok: false, code }], line)
  }
  const options = { defaultScheme: 'http', network: 'public' }
  for (const [line, refused] of Object.entries({ '10.0.0.1': 1, localhost: 1, 'report.pdf': 0, 'a@b.io': 0, 200: 0 })) {
    t.like(await read(hiding(line), { column: 'url' }, { options }), { refused }, line)
  }
  const redirect = hiding('https://www.google.com/url?q=http://blocked.io')
  t.like(await read(redirect, { column: 'url', clean: true }, { options: { ...BLOCKING, unwrap: true } }), {
    refused: 1
  })
  t.regex((await read(hiding('http://b.io,z'), { column: 'url', find: true })).warnings[0], /line 2: .*left out/)
  t.like(await read('url\t"x\nhttp://blocked.io\t"\nhttp://a.io\n', { column: 'url' }), {
    out: 'http://a.io\n',
    refused: 1
  })
})

test.serial('a cell of several lines that has no URL in the column is just a cell', async t => {
  const cells = ['Thanks,\nAnn', 'Was $1,200\nNow $1,000', '1 Main St.\nSpringfield, IL', 'a,b,c\nd,e,f\ng,h,i']
  const signatures = ['ann@example.com', 'www.example.com', 'Tel: 555-0100', 'e.g., this', 'report.pdf', '10:30', '#1']
  for (const cell of [...cells, ...signatures.map(line => `Ann,${line}\n${line}`)]) {
    for (const table of [`url,note\nhttp://a.io,"${cell}"\n`, `note,url\n"${cell}",http://a.io\n`]) {
      t.like(await read(table, { column: 'url' }), { out: table, warnings: [], refused: 0 }, table)
    }
  }
})

test.serial('rows with more cells than the header get one warning', async t => {
  const warningsOn = async (table, flags) => (await read(table, { column: '2', ...flags })).warnings
  const table = 'id,url\n1,http://a.io\n2,http://a.io/x,1\n3,http://a.io,\n4,http://a.io/y,,2\n'
  for (const flags of [{}, { column: 'url' }, { count: true }, { find: true }]) {
    const warnings = await warningsOn(table, flags)
    t.is(warnings.length, 1)
    t.regex(warnings[0], /^line 3: 2 rows have more cells than the header/)
  }
  t.regex(String(await warningsOn('id,url,\n1,http://a.io/x,1,\n')), /^line 2: 1 row has/)
  t.deepEqual(await warningsOn(',url\n1,http://a.io, ,\n'), [])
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

test.serial('with the delimiter and the header stated, each row is printed as it arrives', async t => {
  const rows = ['1,http://a.io\n', '2,http://b.io\n']
  for (const [head, flags] of [
    [[], { 'no-header': true, column: '2' }],
    [['number,url\n'], { header: true, column: '2' }],
    [['number,url\n'], { header: true, column: 'url' }]
  ]) {
    let out = ''
    function* arriving() {
      for (const [index, line] of [...head, ...rows].entries()) {
        yield Buffer.from(line)
        t.is(out, [...head, ...rows].slice(0, index + 1).join(''))
      }
    }
    await runInProcess(arriving(), { ...flags, delimiter: ',' }, { onPrint: text => (out += text) })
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
