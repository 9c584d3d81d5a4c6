'use strict'

const fs = require('node:fs')
const path = require('node:path')
const urlHttp = require('url-http')
const { isUrlHttp, testLines } = require('../..')
const { temporaryFolder } = require('../../__test__/helpers/project')
const { measure, report } = require('../measure')
const { compareScripts } = require('../processes')

/** @param {string[]} corpus */
module.exports = corpus => {
  const bytes = Buffer.from(`${corpus.join('\n')}\n`)
  /** @type {(test: (url: string) => unknown) => () => unknown} */
  const inLoop = test => () => corpus.reduce((count, url) => count + Number(Boolean(test(url))), 0)
  const contenders = { 'url-http': inLoop(urlHttp), isUrlHttp: inLoop(isUrlHttp), testLines: () => testLines(bytes) }
  // Several passes to a round, so that the quickest contender is not timed only on caches that the others have emptied.
  report('Lines of real URLs', measure(contenders, Array(8).fill(null), 15), time => `${(time / corpus.length).toFixed(1)} ns`)

  const file = path.join(temporaryFolder(), 'urls.txt')
  let lines = 0
  for (const millions of [1, 10]) {
    for (; lines < millions * 1e6; lines += corpus.length) fs.appendFileSync(file, bytes)
    const scripts = { 'readline and url-http': ['readline-filter.js', file], 'is-url-http': ['../bin/is-url-http.js', '--file', file] }
    compareScripts(`Filtering ${millions} million lines`, scripts, millions > 1 ? 1 : 3)
  }
}
