'use strict'

// The calls whose speed is closest to that of a rival, each as the median of five runs. Node's own `URL` gets faster
// with each version, so they run on the newer Nodes too, which this installs from npm.

const path = require('node:path')
const { checkUrl, createPolicy, findUrls, isUrlHttp } = require('../..')
const { onNode } = require('../../__test__/helpers/ecosystem')
const { listedHosts, prose, readUrlSets } = require('../inputs')
const { compare } = require('../measure')
const { loadFloor, loadRe2Search } = require('../peers')
const { relativeLinks } = require('../relative-links')

const NEWER_NODES = [24, 26]
const LIST_SIZE = 500_000

/** @param {Record<string, string[]>} urlSets */
function compareOnThisNode(urlSets) {
  console.log(`\nNode ${process.version}: our time, theirs and the ratio`)
  const floor = loadFloor().utf16
  for (const [file, urls] of Object.entries(urlSets)) {
    const name = path.basename(file)
    compare(`isUrlHttp / the floor, on ${name}`, floor, isUrlHttp, urls, 25)
    compare(`isUrlHttp / URL.canParse, on ${name}`, url => URL.canParse(url), isUrlHttp, urls, 25)
  }
  compare(
    'checkUrl, a new base each call / new URL',
    link => new URL(link.href, link.base).href,
    link => checkUrl(link.href, { base: link.base }),
    relativeLinks()
  )
  compare(
    `createPolicy of ${LIST_SIZE} hosts / new Set`,
    hosts => new Set(hosts),
    blockHosts => createPolicy({ blockHosts }).dispose(),
    [listedHosts(LIST_SIZE)],
    5
  )
}

/** @type {(corpus: string[], urlSets: Record<string, string[]>) => void} */
module.exports = (_, urlSets) => {
  compareOnThisNode(urlSets)
  // re2 is built for one version of Node.
  for (const [title, texts] of Object.entries(prose())) {
    compare(`findUrls / url-regex-safe on re2, ${title}`, loadRe2Search(), findUrls, texts)
  }
  for (const major of NEWER_NODES.filter(newer => newer !== parseInt(process.versions.node))) {
    process.stdout.write(onNode(major)(process.cwd(), 'node', [__filename, ...Object.keys(urlSets)]))
  }
}

if (require.main === module) compareOnThisNode(readUrlSets(process.argv.slice(2)))
