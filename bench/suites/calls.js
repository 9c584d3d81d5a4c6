'use strict'

// The calls that programs make, each beside what they would call instead: the median of five runs.

const urlHttp = require('url-http')
const { checkUrl, createPolicy, isUrlHttp, normalizeUrl } = require('../..')
const { flat, workloads } = require('../inputs')
const { compare } = require('../measure')
const { relativeLinks } = require('../relative-links')

/** @param {string[]} corpus */
module.exports = corpus => {
  const links = relativeLinks()
  const { base } = links[links.length >> 1]
  const typed = createPolicy({ defaultScheme: 'https' })
  const pairs = corpus.map(whole => ({ whole, bare: flat([whole.replace(/^https?:\/\//, '')])[0] }))
  const guarded = createPolicy({ protectHosts: ['example.com', 'paypal.com', 'microsoft.com'], lookalikes: false })

  console.log(`\nOurs, theirs and the ratio, with ${links.length} relative links`)
  compare(
    'policy.normalize, relative / new URL',
    href => new URL(href, base).href,
    createPolicy({ base }).normalize,
    links.map(link => link.href)
  )
  compare(
    'policy.check, defaultScheme / url-http',
    pair => urlHttp(pair.whole),
    pair => typed.check(pair.bare),
    pairs
  )
  compare(
    'checkUrl, lists inline / url-http',
    urlHttp,
    url => checkUrl(url, { schemes: ['https'], allowHosts: ['.example.com'] }),
    corpus
  )
  compare('policy.test, protectHosts / url-http', urlHttp, guarded.test, corpus)
  compare('checkUrl, an unknown TLD / url-http', urlHttp, checkUrl, workloads(corpus)['Unknown TLD'])
  for (const [name, ours] of Object.entries({ isUrlHttp, normalizeUrl, checkUrl })) {
    compare(`${name} / url-http`, urlHttp, ours, corpus)
  }
}
