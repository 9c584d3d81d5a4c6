'use strict'

const { execFile } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const { root, temporaryFolder } = require('./project')

// Runs the command in a new folder that holds these files.
function command(args, files = {}) {
  const cwd = temporaryFolder()
  for (const [name, contents] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), contents)
  return new Promise(resolve => {
    const done = (error, out, warnings) => resolve({ status: error?.code ?? 0, out, warnings })
    execFile(
      process.execPath,
      [path.join(root, 'bin/is-url-http.js'), ...args],
      { cwd, maxBuffer: Infinity },
      done
    ).stdin.end()
  })
}

// Checks a shared case that has `args`.
async function checkCommandCase(t, { args, files, saved = 'utf8', stdout, absent, status, stderr = '' }) {
  const save = text => (saved === 'gzip' ? gzipSync(text) : Buffer.from(text, saved))
  const result = await command(
    args,
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, save(text)]))
  )
  t.like(result, absent === undefined ? { status, out: stdout } : { status }, args.join(' '))
  if (absent !== undefined) t.false(result.out.includes(absent), result.out)
  t.true(result.warnings.includes(stderr), result.warnings)
}

module.exports = { checkCommandCase, command }
