'use strict'

const { execFile } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const { main } = require('../../lib/command/main')
const { root, temporaryFolder } = require('./project')
const { sized } = require('./size')

function asOwnProcess(args, cwd) {
  return new Promise(resolve => {
    const done = (error, out, warnings) => resolve({ status: error?.code ?? 0, out, warnings })
    const script = path.join(root, 'bin/is-url-http.js')
    execFile(process.execPath, [script, ...args], { cwd, maxBuffer: Infinity }, done).stdin.end()
  })
}

// Standard input is empty, and what the command writes to standard output and standard error is collected.
async function capturing(args, cwd) {
  const { readSync, writeSync } = fs
  const originalFolder = process.cwd()
  const written = { 1: [], 2: [] }
  fs.readSync = (fd, ...rest) => (fd === 0 ? 0 : readSync(fd, ...rest))
  fs.writeSync = (fd, bytes, offset, ...rest) => {
    if (!(fd in written)) return writeSync(fd, bytes, offset, ...rest)
    written[fd].push(Buffer.from(bytes.subarray(offset)))
    return bytes.length - offset
  }
  process.chdir(cwd)
  try {
    const status = await main(args)
    return { status, out: String(Buffer.concat(written[1])), warnings: String(Buffer.concat(written[2])) }
  } finally {
    process.chdir(originalFolder)
    Object.assign(fs, { readSync, writeSync })
  }
}

// A process has one working folder, and the core holds one run, so each run waits for the last.
let lastRun = Promise.resolve()
function inThisProcess(args, cwd) {
  lastRun = lastRun.then(() => capturing(args, cwd))
  return lastRun
}

// Starting Node takes ten times as long as most runs do, so only `npm run test:full` starts it for each.
const start = sized(inThisProcess, asOwnProcess)

// Runs the command in a new folder that holds these files.
function command(args, files = {}) {
  const cwd = temporaryFolder()
  for (const [name, contents] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), contents)
  return start(args, cwd)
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
