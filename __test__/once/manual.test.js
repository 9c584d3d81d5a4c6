'use strict'

// Runs each example of the manual that shows a result. CONTRIBUTING.md says how to write one.

const { exec } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { compileFunction } = require('node:vm')
const test = require('ava')
const library = require('is-url-http')
const { ALL_PAGES, SHIPPED_PAGES, TYPE_FILES, blocksIn, readPage, withRequire } = require('../helpers/docs')
const { deadLinks } = require('../helpers/links')
const { startNetwork } = require('../helpers/manual-network')
const { CHECKS, INPUTS, tablesIn } = require('../helpers/manual-tables')
const { root, temporaryFolder } = require('../helpers/project')

const ARROW = '// => '
// An expression on one line, and then its value in a comment that may have several lines.
const RESULT = /^(.+?)\s\/\/ => (.*(?:\n\/\/ .*)*)/gm

const withChecks = code =>
  code.replace(
    RESULT,
    (_, expression, value) => `check(${expression}, ${value.replaceAll('\n//', '')}, ${JSON.stringify(expression)})`
  )

async function runBlocks(t, blocks) {
  const { require: requireInExample, withPorts } = await startNetwork(t)
  // Each block is inside the scope of the one before it. So it can use that block's names, or declare them again.
  const nested =
    blocks.map(block => `{\n${withChecks(withRequire(withPorts(block)))}`).join('') + '}'.repeat(blocks.length)
  let checked = 0
  function check(actual, expected, expression) {
    checked++
    t.deepEqual(actual, expected, expression)
  }
  // The global fetch is hidden, so that an example cannot send a request without a guard.
  await compileFunction(`return (async () => ${nested})()`, ['require', 'check', 'fetch'])(requireInExample, check)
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

async function runRows(t, rows) {
  for (const row of rows) {
    const headings = Object.keys(row).filter(heading => heading in CHECKS)
    t.not(headings.length, 0, `No column has a check: ${JSON.stringify(row)}`)
    for (const heading of headings) {
      const [actual, expected] = await CHECKS[heading](row[heading], row)
      t.deepEqual(actual, expected, `The column "${heading}" of ${JSON.stringify(row)}`)
    }
  }
}

const withResults = markdown => blocksIn(markdown, 'js').filter(block => block.includes(ARROW))
const hasExamples = row => Object.keys(row).some(heading => heading in CHECKS || INPUTS.includes(heading))

for (const page of SHIPPED_PAGES) {
  const markdown = readPage(page)
  const scripts = withResults(markdown)
  const sessions = blocksIn(markdown, 'console')
  const rows = tablesIn(markdown).flat().filter(hasExamples)
  if (scripts.length > 0) test(`the JavaScript of ${page}`, runBlocks, scripts)
  if (sessions.length > 0) test(`the commands of ${page}`, runSessions, sessions)
  // Serial, as the command that a table runs takes over this process's standard output.
  if (rows.length > 0) test.serial(`the tables of ${page}`, runRows, rows)
}

test('the examples in the types', async t => {
  const comments = TYPE_FILES.map(file => readPage(file).replace(/^ *\* ?/gm, ''))
  const examples = comments.flatMap(withResults)
  t.not(examples.length, 0)
  await runBlocks(t, [`import { ${Object.keys(library)} } from 'is-url-http'\n`, ...examples])
})

test('each link leads to a file and a heading', t => {
  t.deepEqual(deadLinks(root, ALL_PAGES), [])
})

test('a comment after code is a result that is checked, and each check of a column is used', t => {
  const pages = SHIPPED_PAGES.map(readPage)
  const lines = pages.flatMap(page => blocksIn(page, 'js')).flatMap(block => block.split('\n'))
  t.deepEqual(
    lines.filter(line => /\S \/\/ (?!=> )/.test(line)),
    []
  )
  const headings = new Set(pages.flatMap(tablesIn).flat().flatMap(Object.keys))
  t.deepEqual(
    Object.keys(CHECKS).filter(heading => !headings.has(heading)),
    []
  )
})
