'use strict'

// The calls that programs make, each beside what they would call instead. They run on the newer Nodes too, which come
// from npm, and on WebAssembly.

const urlHttp = require('url-http')
const { checkUrl, createPolicy, engine, isUrlHttp, normalizeUrl } = require('../..')
const { onNode } = require('../../__test__/helpers/ecosystem')
const { flat, readUrlSets, workloads } = require('../inputs')
const { compare } = require('../measure')
const { loadFloor } = require('../peers')
const { relativeLinks } = require('../relative-links')

const ELSEWHERE = [
  [24, 'native'],
  [26, 'native'],
  [24, 'wasm']
]

/** @param {string[]} corpus */
function compareHere(corpus) {
  const links = relativeLinks()
  const { base } = links[links.length >> 1]
  const typed = createPolicy({ defaultScheme: 'https' })
  const pairs = corpus.map(whole => ({ whole, bare: flat([whole.replace(/^https?:\/\//, '')])[0] }))
  const guarded = createPolicy({ protectHosts: ['example.com', 'paypal.com', 'microsoft.com'], lookalikes: false })

  console.log(`\nNode ${process.version}, ${engine}, ${links.length} relative links: our time, theirs and the ratio`)
  for (const [name, ours] of Object.entries({ isUrlHttp, normalizeUrl, checkUrl })) {
    compare(`${name} / url-http`, urlHttp, ours, corpus)
  }
  compare('isUrlHttp / URL.canParse', url => URL.canParse(url), isUrlHttp, corpus)
  compare('isUrlHttp / the floor', loadFloor().utf16, isUrlHttp, corpus)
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
}

/** @type {(corpus: string[], urlSets: Record<string, string[]>) => void} */
module.exports = (corpus, urlSets) => {
  compareHere(corpus)
  for (const [major, IS_URL_HTTP_ENGINE] of ELSEWHERE) {
    const args = [__filename, ...Object.keys(urlSets)]
    process.stdout.write(onNode(major)(process.cwd(), 'node', args, { IS_URL_HTTP_ENGINE }))
  }
}

if (require.main === module) compareHere(Object.values(readUrlSets(process.argv.slice(2))).flat())
