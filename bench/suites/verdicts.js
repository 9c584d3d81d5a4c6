'use strict'

const urlHttp = require('url-http')
const { isURL } = require('validator')
const { isUrlHttp, normalizeUrl } = require('../..')
const { VALIDATOR_OPTIONS, workloads } = require('../inputs')
const { measure, report } = require('../measure')
const { loadFloor } = require('../peers')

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
