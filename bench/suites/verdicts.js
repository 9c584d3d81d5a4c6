'use strict'

const fs = require('node:fs')
const path = require('node:path')
const urlHttp = require('url-http')
const { isURL } = require('validator')
const { isUrlHttp, normalizeUrl } = require('../..')
const { buildLibrary, hostTarget, writeIfChanged } = require('../../scripts/cargo')
const { workloads } = require('../inputs')
const { measure, report } = require('../measure')

const VALIDATOR_OPTIONS = { protocols: ['http', 'https'], require_protocol: true }

/** @returns {(text: string) => string} */
function loadFloor() {
  const folder = path.join(__dirname, '../floor')
  writeIfChanged(path.join(folder, 'floor.node'), fs.readFileSync(buildLibrary(hostTarget(), [], { cwd: folder })))
  return require(path.join(folder, 'floor.node'))
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const contenders = {
    'url-http': urlHttp,
    'validator isURL': (/** @type {string} */ url) => isURL(url, VALIDATOR_OPTIONS),
    'URL.canParse': (/** @type {string} */ url) => URL.canParse(url),
    normalizeUrl,
    isUrlHttp,
    floor: loadFloor()
  }
  for (const [title, inputs] of Object.entries(workloads(corpus))) report(title, measure(contenders, inputs))
}
