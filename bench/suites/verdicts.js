'use strict'

const fs = require('node:fs')
const path = require('node:path')
const urlHttp = require('url-http')
const { isURL } = require('validator')
const { isUrlHttp, normalizeUrl } = require('../..')
const { buildLibrary, hostTarget, writeIfChanged } = require('../../scripts/cargo')
const { VALIDATOR_OPTIONS, workloads } = require('../inputs')
const { measure, report } = require('../measure')

/**
 * Builds the floor: an addon that only copies the start of a string, as UTF-8 or as UTF-16. Which copy is the cheaper
 * depends on Node's version.
 * @returns {Record<'utf8' | 'utf16', (text: string) => string>}
 */
function loadFloor() {
  const folder = path.join(__dirname, '../floor')
  writeIfChanged(path.join(folder, 'floor.node'), fs.readFileSync(buildLibrary(hostTarget(), [], { cwd: folder })))
  return require(path.join(folder, 'floor.node'))
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const floor = loadFloor()
  const contenders = {
    'url-http': urlHttp,
    'validator isURL': (/** @type {string} */ url) => isURL(url, VALIDATOR_OPTIONS),
    'URL.canParse': (/** @type {string} */ url) => URL.canParse(url),
    normalizeUrl,
    isUrlHttp,
    'floor, as UTF-8': floor.utf8,
    'floor, as UTF-16': floor.utf16
  }
  for (const [title, inputs] of Object.entries(workloads(corpus))) report(title, measure(contenders, inputs))
}
