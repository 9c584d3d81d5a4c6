'use strict'

const test = require('ava')
const { createProject, onNode } = require('../helpers/ecosystem')
const { REPORT_FILES, logVersions, outputOfPage, readFixture, removeWasm, reportOn, withServer } = require('./runtimes')

const page = (top, answer) =>
  `<meta charset="utf-8"><output></output><script type="module">${top}
  document.querySelector('output').textContent = JSON.stringify(${answer})</script>`

const node = onNode(24)
const project = createProject(node, ['vite@latest', 'playwright-core@latest'], {
  ...REPORT_FILES,
  // The dev server takes CommonJS only from packages.
  'answers.js': readFixture('answers.js').replace('module.exports =', 'export default'),
  'whole.html': page(`import { report } from './report.mjs'`, 'report()'),
  'small.html': page(
    `import isUrlHttp, { checkUrl } from 'is-url-http'
    let failure
    try { checkUrl('') } catch (error) { failure = error.message }`,
    `{ verdicts: ['https://bücher.de', 'http://a.local'].map(isUrlHttp), failure }`
  )
})

const DEV_SERVER = { args: ['node_modules/vite/bin/vite.js', '--host=127.0.0.1', '--force'] }
const outputOf = file => withServer(node, project, DEV_SERVER, address => outputOfPage(project, `${address}/${file}`))

test.serial('the dev server gives a page the whole API', async t => {
  logVersions(t, project, ['vite'])
  t.deepEqual(await outputOf('whole.html'), reportOn('wasm'))
})

test.serial('when no WebAssembly was built, isUrlHttp works and the rest says why it does not', async t => {
  removeWasm(project)
  const { verdicts, failure } = await outputOf('small.html')
  t.deepEqual(verdicts, [true, false])
  t.regex(failure, /needs WebAssembly.*wasm32-unknown-unknown/)
})
