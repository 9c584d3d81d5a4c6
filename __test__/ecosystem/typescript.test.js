'use strict'

const test = require('ava')
const { createProject, onNode, versionIn, writeFiles } = require('../helpers/ecosystem')
const { readFixture } = require('./runtimes')

const FILES = ['result-loose.mts', 'result-strict.mts']

const node = onNode(24)
const project = createProject(
  node,
  ['ts-5@npm:typescript@5.9', 'typescript@latest'],
  Object.fromEntries(FILES.map(name => [name, readFixture(name)]))
)

for (const compiler of ['ts-5', 'typescript']) {
  for (const [strict, files] of [
    [false, FILES.slice(0, 1)],
    [true, FILES]
  ]) {
    test(`checkUrl's result narrows in ${compiler} with strict: ${strict}`, t => {
      t.log(`typescript ${versionIn(project, compiler)}`)
      for (const customConditions of [[], ['browser'], ['react-native'], ['workerd']]) {
        const compilerOptions = {
          strict,
          customConditions,
          noEmit: true,
          module: 'preserve',
          target: 'es2022',
          skipDefaultLibCheck: true,
          types: []
        }
        writeFiles(project, { 'tsconfig.json': { compilerOptions, files } })
        t.is(node(project, 'node', [`node_modules/${compiler}/bin/tsc`]), '')
      }
    })
  }
}
