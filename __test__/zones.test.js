'use strict'

// Response policy zones, as people and servers write them. The labels are model-labelled.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { parseHostList } = require('is-url-http')
const { sized } = require('./helpers/size')

const SOA = 'SOA ns. me. 1 1 1 1 1'

const gives = test.macro((t, lines, hosts, skipped = []) => {
  // A zone that was copied from a web page has no-break spaces.
  for (const text of [lines.join('\n'), lines.join('\r\n'), lines.join('\n').replaceAll(' ', '\u00a0')]) {
    t.deepEqual(parseHostList(text, { use: 'block' }), { hosts, skipped })
  }
})

test('one zone gives the same entries in each style of named-compilezone', t => {
  for (const style of ['written', 'full', 'relative']) {
    const zone = fs.readFileSync(path.join(__dirname, 'fixtures/zones', `${style}.zone`))
    t.deepEqual(
      parseHostList(zone, { use: 'block' }).hosts.sort(),
      [
        '*.app.example.com',
        '*.bad.example.com',
        '*.zip',
        '=0.example.org',
        '=192.0.2.1.example.org',
        '=a.example.org',
        '=bad.example.com',
        '=drop.example.net',
        '=in.example.org',
        '=ns.example.org',
        '=sink.example.org'
      ],
      style
    )
    t.deepEqual(parseHostList(zone, { use: 'allow' }).hosts.sort(), ['*.good.example.com', 'good.example.com'], style)
  }
})

test('a zone file with an origin, and an SOA record of several lines', t => {
  const zone =
    '$ORIGIN rpz.example.\n@ 1h IN SOA ns. me. (\n  1 ; serial\n  2h\n  1w )\n NS localhost.\na.com.rpz.example. 300 IN CNAME *.\nb.com A 0.0.0.0\nc.com A 192.0.2.1'
  t.deepEqual(parseHostList(zone, { use: 'block' }), { hosts: ['=a.com', '=b.com'], skipped: [9] })
})

test(
  'relative origins, @, and directives in any case',
  gives,
  ['$origin RPZ.local.', `@ ${SOA}`, '$Origin com', 'a CNAME .', '$ORIGIN b', '@ CNAME .', '* cname .'],
  ['=a.com', '=b.com', '*.b.com']
)

test(
  'a relative origin in a zone that has no name',
  gives,
  [`@ ${SOA}`, '$ORIGIN example.com', '*.app CNAME .'],
  ['*.app.example.com']
)

test(
  "with no $ORIGIN, names are relative to the zone's name",
  gives,
  [`rpz.local. ${SOA}`, 'a.com CNAME .', 'b.com.rpz.local. CNAME .', 'c.notrpz.local. CNAME .', 'd.com. CNAME .'],
  ['=a.com', '=b.com', '=c.notrpz.local', '=d.com']
)

test(
  "if the zone's name is only guessed from its first $ORIGIN, no rule covers a whole TLD",
  gives,
  ['$ORIGIN rpz.local.', 'a.com CNAME .', '*.app CNAME .', '$ORIGIN b.com.rpz.local.', '*.app CNAME .'],
  ['=a.com', '*.app.b.com'],
  [3]
)

test('a zone with no origin may cover a TLD', gives, [`@ ${SOA}`, '*.zip CNAME .'], ['*.zip'])

test(
  'two zones, one after the other',
  gives,
  [`one.test. ${SOA}`, 'a.com.one.test. CNAME .', `two.test. ${SOA}`, 'b.com.two.test. CNAME .'],
  ['=a.com', '=b.com']
)

test(
  "the zone's own name, a rule for every name, and an included file are skipped",
  gives,
  [`rpz.local. ${SOA}`, '@ A 127.0.0.1', '* CNAME .', '$INCLUDE more.zone', 'a.com CNAME .'],
  ['=a.com'],
  [2, 3, 4]
)

test(
  'a record with no owner has that of the line before, whatever that line held',
  gives,
  ['  CNAME .', 'ok.com A 192.0.2.1', 'a.com txt "why"', '\t300 IN CNAME .', 'b.com TXT why', 'IN AAAA ::'],
  ['=a.com', '=b.com'],
  [1, 2, 3, 5]
)

test(
  'a list that is indented, or has lost its indents',
  gives,
  [SOA, 'NS localhost.', '  a.com CNAME .', '  b.com 60 IN A 0.0.0.0'],
  ['=a.com', '=b.com']
)

test(
  "a signature's lines are no names, and its type is no SOA record",
  gives,
  [`rpz.local. ${SOA}`, 'a.com CNAME .', '  60 RRSIG SOA 13 2 60 (', '    YWJj', '    ZGVm )', 'b.com CNAME .'],
  ['=a.com', '=b.com'],
  [3, 4, 5]
)

test(
  'a ( that is never closed hides nothing',
  gives,
  ['@ SOA ns. me. (', '2001:db8::1', 'a.com CNAME .'],
  ['2001:db8::1', '=a.com']
)

test(
  'a ; starts a comment with no space before it',
  gives,
  ['$TTL 60;a', '@ SOA ns. me. (;b)', '1;serial (c)', '2h);d', 'a.com CNAME .;e', 'b.com;c.com'],
  ['=a.com'],
  [6]
)

test('origins that grow without end are skipped, until an absolute one comes', t => {
  const count = sized(20_000, 500_000)
  const zone = `rpz.local. ${SOA}\n${'$ORIGIN a\n'.repeat(count)}a.com CNAME .\n$ORIGIN rpz.local.\nb.com CNAME .`
  t.deepEqual(parseHostList(zone, { use: 'block' }), { hosts: ['=b.com'], skipped: [count + 2] })
})
