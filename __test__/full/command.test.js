'use strict'

// The command and the docs' bulk example, from an installed tarball.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { readExample } = require('../helpers/docs')
const { install, pack, run } = require('../helpers/project')

const cwd = install('--ignore-scripts', pack())

test('npm links it', t => {
  t.is(
    run(cwd, 'npm', ['exec', '--no', '--', 'is-url-http', '--version']),
    `${require('../../package.json').version}\n`
  )
})

test('the example with worker threads', t => {
  const lines = 'HTTPS://Example.com\nhttp://example.local\nhttp://bücher.de/😀\n'
  fs.writeFileSync(path.join(cwd, 'example.js'), readExample('recipes.md', 'Checking a huge file in worker threads'))
  fs.writeFileSync(path.join(cwd, 'many'), `${lines.repeat(50_001)}HTTPS://Example.com`)
  t.is(run(cwd, process.execPath, ['example.js', 'many']), '100003\n')
})
