'use strict'

// The examples of the manual and of the types, which are TypeScript modules.

const { compileFunction } = require('node:vm')
const library = require('is-url-http')
const { SHIPPED_PAGES, TYPE_FILES, blocksIn, readPage } = require('./docs')

// It stands before an expression's result.
const ARROW = '// => '

// An example in a type's comment leaves out its import from the main entry.
const withImports = code => `import { ${Object.keys(library)} } from 'is-url-http'\n${code}`

const EXAMPLES = [
  ...SHIPPED_PAGES.flatMap(page => blocksIn(readPage(page), 'ts').map(code => ({ page, code }))),
  ...TYPE_FILES.flatMap(page =>
    blocksIn(readPage(page).replace(/^ *\* ?/gm, ''), 'ts').map(code => ({ page, code: withImports(code) }))
  )
]

// Each example as a file of its own, named for its page, so that the compiler's errors say where it is.
const EXAMPLE_FILES = Object.fromEntries(
  EXAMPLES.map(({ page, code }, index) => [`${page.replace(/\W/g, '-')}-${index}.ts`, code])
)

function toCommonJs(code) {
  const compilerOptions = { module: 'commonjs', target: 'es2023', esModuleInterop: true }
  return require('typescript').transpileModule(code, { compilerOptions }).outputText
}

// Runs an example and gives its exports. `scope` holds its `require`, and any other name that it may use.
async function runExample(code, scope) {
  // The global fetch is hidden, so that an example cannot send a request without a guard.
  const names = { require, exports: {}, fetch: undefined, ...scope }
  await compileFunction(`return (async () => {${toCommonJs(code)}})()`, Object.keys(names))(...Object.values(names))
  return names.exports
}

module.exports = { ARROW, EXAMPLES, EXAMPLE_FILES, runExample, toCommonJs }
