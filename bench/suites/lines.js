'use strict'

const urlHttp = require('url-http')
const { isUrlHttp, testLines } = require('../..')
const { measure, report } = require('../measure')

/** @param {string[]} corpus */
module.exports = corpus => {
  const bytes = Buffer.from(`${corpus.join('\n')}\n`)
  /** @type {(test: (url: string) => unknown) => () => unknown} */
  const inLoop = test => () => corpus.reduce((count, url) => count + Number(Boolean(test(url))), 0)
  const contenders = { 'url-http': inLoop(urlHttp), isUrlHttp: inLoop(isUrlHttp), testLines: () => testLines(bytes) }
  // Several passes to a round, so that the quickest contender is not timed only on caches that the others have emptied.
  report(
    'Lines of real URLs',
    measure(contenders, Array(8).fill(null), 15),
    time => `${(time / corpus.length).toFixed(1)} ns`
  )
}
