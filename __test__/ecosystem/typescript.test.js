'use strict'

const test = require('ava')
const { blocksIn, readPage } = require('../helpers/docs')
const { createProject, onNode, versionIn, writeFiles } = require('../helpers/ecosystem')
const { EXAMPLE_FILES } = require('../helpers/examples')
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

test('each example compiles in the project that the guide sets up, with the latest of what it imports', t => {
  const imported = Object.values(EXAMPLE_FILES).flatMap(
    code => code.match(/(?<= from ')(?!is-url-http|node:)[^']+/g) ?? []
  )
  const guideProject = createProject(node, [...new Set(imported), '@types/sanitize-html'], EXAMPLE_FILES)
  for (const line of blocksIn(readPage('docs/guide.md'), 'sh')[0].trim().split('\n')) {
    const [program, ...args] = line.split(' ')
    node(guideProject, program, args)
  }
  t.is(node(guideProject, 'npx', ['tsc']), '')
})
