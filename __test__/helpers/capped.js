'use strict'

// For the suites that run Node under a cap on its memory.

const { execFile } = require('node:child_process')
const { promisify } = require('node:util')
const test = require('ava')
const { root } = require('./project')

exports.cappedTest = process.platform === 'linux' ? test.serial : test.skip

exports.OUT_OF_MEMORY = /^RangeError: is-url-http ran out of memory/

// Runs Node with those arguments under `ulimit -d`. The options and the result are those of `execFile`.
exports.runNode = (kilobytes, args, options) => {
  const capped = `ulimit -c 0 && ulimit -d ${kilobytes} && exec "$@"`
  return promisify(execFile)('sh', ['-c', capped, 'sh', process.execPath, ...args], { cwd: root, ...options })
}
