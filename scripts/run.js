'use strict'

const { spawnSync } = require('node:child_process')
const path = require('node:path')

const root = path.join(__dirname, '..')

/**
 * Runs a program in the project's root, and ends this process if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {string} Its standard output.
 */
function run(program, args, options) {
  const { status, stdout, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
    // npm is a batch file there.
    shell: process.platform === 'win32' && program === 'npm',
    ...options
  })
  if (error) fail(`Could not run ${program}. Is it installed and on the PATH? (${error.message})`)
  if (status !== 0) fail(`Failed: ${program} ${args.join(' ')}`)
  return String(stdout)
}

/** @type {(message: string) => never} */
const fail = message => {
  console.error(message)
  process.exit(1)
}

module.exports = { root, run, fail }
