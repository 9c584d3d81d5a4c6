'use strict'

// Runs each example of the manual that shows a result. CONTRIBUTING.md says how to write one.

const { exec } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { ALL_PAGES, SHIPPED_PAGES, TYPE_FILES, blocksIn, readPage } = require('../helpers/docs')
const { ARROW, EXAMPLES, runExample } = require('../helpers/examples')
const { deadLinks } = require('../helpers/links')
const { startNetwork } = require('../helpers/manual-network')
const { CHECKS, INPUTS, tablesIn } = require('../helpers/manual-tables')
const { root, temporaryFolder } = require('../helpers/project')

// An expression on one line, and then its value in a comment that may have several lines.
const RESULT = /^(.+?)\s\/\/ => (.*(?:\n\/\/ .*)*)/gm

const withChecks = code =>
  code.replace(
    RESULT,
    (_, expression, value) => `check(${expression}, ${value.replaceAll('\n//', '')}, ${JSON.stringify(expression)})`
  )

async function runBlocks(t, blocks) {
  const { require: requireInExample, withPorts } = await startNetwork(t)
  let checked = 0
  function check(actual, expected, expression) {
    checked++
    t.deepEqual(actual, expected, expression)
  }
  for (const block of blocks) await runExample(withChecks(withPorts(block)), { require: requireInExample, check })
  t.is(checked, blocks.join('').split(ARROW).length - 1)
}

// What the commands of a `console` block print, to standard output and standard error together.
function runInShell(commandLine, cwd) {
  const program = `"${process.execPath}" "${path.join(root, 'bin/is-url-http.js')}"`
  const line = `${commandLine.replace(/^(npx )?is-url-http/, () => program)} 2>&1`
  return new Promise(resolve => exec(line, { cwd }, (_, output) => resolve(output)))
}

async function runSessions(t, blocks) {
  const cwd = temporaryFolder()
  for (const [, commandLine, shown] of blocks.join('').matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    const [, file] = /^cat (.*)/.exec(commandLine) ?? []
    if (file) fs.writeFileSync(path.join(cwd, file), shown)
    else t.is(await runInShell(commandLine, cwd), shown, commandLine)
  }
}

function runRows(t, rows) {
  for (const row of rows) {
    const headings = Object.keys(row).filter(heading => heading in CHECKS)
    t.not(headings.length, 0, `No column has a check: ${JSON.stringify(row)}`)
    for (const heading of headings) {
      const [actual, expected] = CHECKS[heading](row[heading], row)
      t.deepEqual(actual, expected, `The column "${heading}" of ${JSON.stringify(row)}`)
    }
  }
}

const withResults = EXAMPLES.filter(({ code }) => code.includes(ARROW))
for (const page of new Set(withResults.map(example => example.page))) {
  const blocks = withResults.filter(example => example.page === page).map(({ code }) => code)
  test(`the TypeScript of ${page}`, runBlocks, blocks)
}

const hasExamples = row => Object.keys(row).some(heading => heading in CHECKS || INPUTS.includes(heading))

for (const page of SHIPPED_PAGES) {
  const markdown = readPage(page)
  const sessions = blocksIn(markdown, 'console')
  const rows = tablesIn(markdown).flat().filter(hasExamples)
  if (sessions.length > 0) test(`the commands of ${page}`, runSessions, sessions)
  if (rows.length > 0) test(`the tables of ${page}`, runRows, rows)
}

test('each link leads to a file and a heading', t => {
  t.deepEqual(deadLinks(root, ALL_PAGES), [])
})

test('each example is TypeScript with imports, and a comment after its code is a result', t => {
  // A block in another spelling would not be run.
  for (const page of [...SHIPPED_PAGES, ...TYPE_FILES]) {
    t.notRegex(readPage(page), /```(js\b|javascript|typescript)/, page)
  }
  for (const { code } of EXAMPLES) {
    t.regex(code, /^import /m)
    t.notRegex(code, /\brequire\(|\S \/\/ (?!=> )/)
  }
})

test('each check of a column is used', t => {
  const headings = new Set(SHIPPED_PAGES.map(readPage).flatMap(tablesIn).flat().flatMap(Object.keys))
  t.deepEqual(
    Object.keys(CHECKS).filter(heading => !headings.has(heading)),
    []
  )
})
