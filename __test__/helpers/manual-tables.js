'use strict'

// Runs the examples in the manual's tables. A column's heading says what its cells claim, and the examples are the code
// spans of a cell. So a cell that says only "None" or "Skipped" claims an empty result.

const markdown = require('markdown-it')()
const urlRegexSafe = require('url-regex-safe')
const { isURL } = require('validator')
const { checkUrl, findUrls, isUrlHttp, parseHostList, urlKey } = require('is-url-http')
const replacement = require('is-url-http/url-regex-safe')

// Each table as a list of rows, and each row as an object from a column's heading to the code spans of its cell.
function tablesIn(page) {
  const tables = []
  let headings
  const tokens = markdown.parse(page, {})
  for (const [index, { type }] of tokens.entries()) {
    const contents = tokens[index + 1]
    if (type === 'table_open') {
      headings = []
      tables.push([])
    } else if (type === 'th_open') {
      headings.push(contents.content)
    } else if (type === 'tr_open' && contents.type === 'td_open') {
      tables.at(-1).push({})
    } else if (type === 'td_open') {
      const row = tables.at(-1).at(-1)
      const spans = contents.children.filter(child => child.type === 'code_inline').map(child => child.content)
      row[headings[Object.keys(row).length]] = spans
    }
  }
  return tables
}

const optionsOf = row => (row.Options?.length > 0 ? new Function(`return ${row.Options[0]}`)() : {})
const codeOf = (url, options) => checkUrl(url, options).code ?? 'accepted'
const linksIn = (text, options) => findUrls(text, options).map(link => link.text)

// Each example of the cell must have that property.
const each = holds => (spans, row) => [spans.filter(span => !holds(span, row)), []]
// The cell must list what that function gives for the row.
const lists = results => (spans, row) => [results(row), spans]

const resultOf = run => lists(row => [String(run(row.URL[0]))])
const matchesOf = makeExpression => lists(row => row.Text[0].match(makeExpression()) ?? [])
const verdictUnder = (list, code) => each((url, row) => codeOf(url, { hosts: 'any', [list]: row.Entry }) === code)
const verdictOnName = code => each(host => codeOf(`https://${host}`, { lookalikes: false }) === code)

const entriesUnder = use => (entries, row) => [
  // A list that gives no entry would throw, so it gets one more.
  parseHostList(`${row.Line[0]}\n::2`, { use }),
  { hosts: [...entries, '::2'], skipped: entries.length > 0 ? [] : [1] }
]

// Each check takes the spans of a cell and its row, and gives two values that must be equal.
const CHECKS = {
  Accepts: each((url, row) => checkUrl(url, optionsOf(row)).ok),
  Refuses: each((url, row) => !checkUrl(url, optionsOf(row)).ok),
  Matches: verdictUnder('allowHosts', 'accepted'),
  'Does not match': verdictUnder('allowHosts', 'HOST_NOT_ALLOWED'),
  Blocks: verdictUnder('blockHosts', 'HOST_BLOCKED'),
  'Does not block': verdictUnder('blockHosts', 'accepted'),
  'Look-alike': verdictOnName('LOOKALIKE_HOST'),
  'Not a look-alike': verdictOnName('accepted'),

  Links: lists(row => linksIn(row.Text[0], optionsOf(row))),
  '`href`': lists(row => findUrls(row.Text[0], optionsOf(row)).map(link => link.href)),
  'Not a link': each(text => linksIn(text).length === 0),

  '`isUrlHttp`': resultOf(isUrlHttp),
  '`urlKey`': resultOf(urlKey),
  '`isURL`': resultOf(isURL),
  'url-regex-safe matches': matchesOf(() => urlRegexSafe({ re2: false })),
  'The replacement matches': matchesOf(replacement),

  "`use: 'block'`": entriesUnder('block'),
  "`use: 'allow'`": entriesUnder('allow')
}

// A table that has one of these columns gives examples, so some other column of it must have a check.
const INPUTS = ['URL', 'Text', 'Line', 'Entry']

module.exports = { CHECKS, INPUTS, tablesIn }
