'use strict'

const { default: normalizeUrl } = require('normalize-url')
const { TidyURL } = require('tidy-url')
const { cleanUrl, displayUrl, isUrlHttp, urlKey } = require('../..')
const { flat } = require('../inputs')
const { measure, report } = require('../measure')

/** @type {((index: number) => string)[]} */
const QUERIES = [
  index => `utm_source=newsletter&utm_medium=email&utm_campaign=issue_${index}`,
  index => `id=${index}&fbclid=IwAR${String(index).repeat(12)}`,
  index => `q=red+shoes&page=${index % 9}&gclid=Cj0KCQ${index}BwE&gad_source=1`,
  index => `utm_source=feed&lang=en&mc_cid=${index}a1&mc_eid=f00d${index}#comments`
]

/** @param {string[]} corpus */
module.exports = corpus => {
  // The setting is inverted in 1.18: it logs each URL unless this is false.
  TidyURL.config.set('silent', false)
  // normalize-url throws for the others.
  const urls = corpus.filter(url => isUrlHttp(url))
  const tracked = flat(
    urls.map((url, index) => `${url.replace(/[?#].*/, '')}?${QUERIES[index % QUERIES.length](index)}`)
  )
  const contenders = {
    'normalize-url': normalizeUrl,
    'tidy-url': (/** @type {string} */ url) => TidyURL.clean(url).url,
    cleanUrl,
    urlKey,
    displayUrl
  }
  report('Cleaning real URLs', measure(contenders, urls, 8))
  report('Cleaning URLs with trackers', measure(contenders, tracked, 8))
}
