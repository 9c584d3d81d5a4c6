'use strict'

// Formats the Rust with rustfmt and the JavaScript with Prettier. With --check, it changes nothing and fails instead.

const { OTHER_MANIFESTS } = require('./cargo')
const { run } = require('./run')

const onlyChecks = process.argv.includes('--check')

for (const manifest of ['--all', ...OTHER_MANIFESTS]) {
  run('cargo', ['fmt', manifest, ...(onlyChecks ? ['--check'] : [])], { stdio: 'inherit' })
}

const prettier = require.resolve('prettier/bin/prettier.cjs')
const mode = onlyChecks ? ['--check'] : ['--write', '--list-different']
run(process.execPath, [prettier, ...mode, '**/*.{js,cjs,mjs,ts,cts,mts}'], { stdio: 'inherit' })
