'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { createProject, onNode } = require('../helpers/ecosystem')
const { REPORT_FILES, logVersions, reportOn } = require('./runtimes')

// Writes down the report, and whether the addon is in the process, which `engine` must agree with.
const BODY = `test('reports', () => {
  const seen = { ...report(), hasAddon: process.report.getReport().sharedObjects.some(name => name.endsWith('is-url-http.node')) }
  writeFileSync('seen.json', JSON.stringify(seen))
  expect(typeof document).toBe(process.env.ENVIRONMENT === 'jsdom' ? 'object' : 'undefined')
})`

const node = onNode(24)
const project = createProject(node, ['jest@latest', 'jest-environment-jsdom@latest', 'vitest@latest', 'jsdom@latest'], {
  ...REPORT_FILES,
  'required.test.cjs': `const { writeFileSync } = require('node:fs'); const { report } = require('./report.cjs')\n${BODY}`,
  'imported.test.mjs': `import { writeFileSync } from 'node:fs'; import { report } from './report.mjs'\n${BODY}`
})

const JEST = 'node_modules/jest/bin/jest.js'
const RUNNERS = {
  Jest: environment => [JEST, `--env=${environment}`, 'required'],
  "Jest's ESM": environment => [
    '--experimental-vm-modules',
    JEST,
    `--env=${environment}`,
    '--testMatch=**/imported.test.mjs'
  ],
  Vitest: environment => [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--globals',
    `--environment=${environment}`,
    'imported'
  ]
}

test.before(t => logVersions(t, project, ['jest', 'jest-environment-jsdom', 'vitest', 'jsdom']))

for (const [runner, argsFor] of Object.entries(RUNNERS)) {
  for (const environment of ['jsdom', 'node']) {
    for (const [choice, engine] of [
      ['', 'native'],
      ['wasm', 'wasm']
    ]) {
      test.serial(`${runner} in ${environment} runs the ${engine} engine, and says so`, t => {
        node(project, 'node', argsFor(environment), { IS_URL_HTTP_ENGINE: choice, ENVIRONMENT: environment })
        const file = path.join(project, 'seen.json')
        t.deepEqual(JSON.parse(fs.readFileSync(file, 'utf8')), { ...reportOn(engine), hasAddon: engine === 'native' })
        fs.rmSync(file)
      })
    }
  }
}
