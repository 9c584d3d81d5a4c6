'use strict'

const test = require('ava')
const { readExample } = require('../helpers/docs')
const { createProject, onNode } = require('../helpers/ecosystem')
const { logVersions, readFixture } = require('./runtimes')

const PACKAGES = ['@tanstack/form-core', 'hono', '@hono/standard-validator', 'zod', 'typescript']
const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', skipLibCheck: true, types: [] }

const node = onNode(24)
const project = createProject(
  node,
  PACKAGES.map(name => `${name}@latest`),
  {
    'form-libraries.mts': readFixture('form-libraries.mts'),
    'recipe.mts': readExample('recipes.md', 'A form field in zod'),
    'tsconfig.json': { compilerOptions }
  }
)

test('urlField compiles and runs in TanStack Form, in Hono and in zod', t => {
  logVersions(t, project, PACKAGES)
  node(project, 'node', ['node_modules/typescript/bin/tsc'])
  const message =
    'The host name does not end in a known top-level domain, such as .com. Did you mean https://example.com/?'
  const issue = { message, code: 'UNKNOWN_TLD', suggestion: 'https://example.com/' }
  t.deepEqual(JSON.parse(node(project, 'node', ['form-libraries.mjs'])), {
    tanStack: [[issue], []],
    hono: [
      [400, [issue]],
      [200, 'https://example.com/']
    ],
    zodInHono: [
      [400, [{ code: 'custom', message, path: ['website'] }]],
      [200, 'https://example.com/']
    ]
  })
})
