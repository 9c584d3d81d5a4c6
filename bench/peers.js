'use strict'

// The two contenders that have to be compiled.

const fs = require('node:fs')
const path = require('node:path')
const { buildLibrary, hostTarget, writeIfChanged } = require('../scripts/cargo')
const { run } = require('../scripts/run')

/**
 * Builds the floor: an addon that only copies the start of a string, as UTF-8 or as UTF-16. Which copy is the cheaper
 * depends on Node's version.
 * @returns {Record<'utf8' | 'utf16', (text: string) => string>}
 */
function loadFloor() {
  const folder = path.join(__dirname, 'floor')
  writeIfChanged(path.join(folder, 'floor.node'), fs.readFileSync(buildLibrary(hostTarget(), [], { cwd: folder })))
  return require(path.join(folder, 'floor.node'))
}

/**
 * url-regex-safe's search on re2, which is built against this Node's own headers, so that nothing is downloaded.
 * @returns {(text: string) => unknown}
 */
function loadRe2Search() {
  const cwd = path.dirname(require.resolve('re2/package.json'))
  if (!fs.existsSync(path.join(cwd, 'build/Release/re2.node'))) {
    run('npm', ['exec', '--', 'node-gyp', 'rebuild', `--nodedir=${path.join(process.execPath, '../..')}`], { cwd })
  }
  const expression = require('url-regex-safe')()
  if (!(expression instanceof require('re2'))) throw new Error('url-regex-safe did not load re2')
  return text => text.match(expression)
}

module.exports = { loadFloor, loadRe2Search }
