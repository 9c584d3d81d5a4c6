'use strict'

// Compiles programs against the types of the installed tarball.

const fs = require('node:fs')
const path = require('node:path')
const { spawnSync } = require('node:child_process')
const test = require('ava')
const { writeFiles } = require('../../helpers/ecosystem')
const { EXAMPLE_FILES } = require('../../helpers/examples')
const { install, pack, root } = require('../../helpers/project')

const project = install('--ignore-scripts', pack())
writeFiles(project, { 'package.json': { type: 'module' } })
for (const name of fs.readdirSync(path.join(root, 'node_modules')).filter(entry => !entry.startsWith('.'))) {
  fs.symlinkSync(path.join(root, 'node_modules', name), path.join(project, 'node_modules', name), 'junction')
}

// What `tsc --init` adds to `strict`.
const STRICTER = { exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true, verbatimModuleSyntax: true }

function compiles(t, files, options) {
  const compilerOptions = { strict: true, noEmit: true, module: 'node16', types: ['node'], ...options }
  writeFiles(project, { ...files, 'tsconfig.json': { compilerOptions, files: Object.keys(files) } })
  const tsc = spawnSync(process.execPath, [require.resolve('typescript/bin/tsc')], { cwd: project, encoding: 'utf8' })
  t.like(tsc, { stdout: '', status: 0 })
}

const consumers = Object.fromEntries(
  ['consumer.mts', 'consumer.cts', 'option-types.mts'].map(name => [
    name,
    fs.readFileSync(path.join(__dirname, '../../fixtures', name), 'utf8')
  ])
)

test('a strict consumer compiles', compiles, consumers, {})
test('it compiles under exactOptionalPropertyTypes', compiles, consumers, { exactOptionalPropertyTypes: true })
test('each example compiles', compiles, EXAMPLE_FILES, { ...STRICTER, module: 'nodenext', skipLibCheck: true })

// That is the default since TypeScript 6.
test("the guard's types load Node's, in a project that lists no types", t => {
  const code = "import { createAgents } from 'is-url-http/guard'\ncreateAgents({ keepAlive: true })"
  compiles(t, { 'agents.ts': code }, { types: [] })
})
