'use strict'

// The calls that programs make, each beside what they would call instead: the median of five runs.

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')
const urlHttp = require('url-http')
const { checkUrl, createPolicy, isUrlHttp, normalizeUrl } = require('../..')
const { flat, workloads } = require('../inputs')
const { measure } = require('../measure')

const RUNS = 5
const MOST_LINKS = 12_000
const MOST_LINKS_OF_A_PAGE = 30

/**
 * The relative links of real pages: those under PAGES, or else the docs that come with Rust. Each link has its page's
 * URL as its base.
 */
function relativeLinks() {
  const folder =
    process.env.PAGES ?? path.join(String(execFileSync('rustc', ['--print=sysroot'])).trim(), 'share/doc/rust/html')
  const pages = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(name => name.endsWith('.html'))
    .sort()
  const step = Math.ceil((pages.length * MOST_LINKS_OF_A_PAGE) / MOST_LINKS / 4)
  const links = pages
    .filter((_, index) => index % step === 0)
    .flatMap(page => {
      const hrefs = [
        ...fs.readFileSync(path.join(folder, page), 'utf8').matchAll(/<a [^>]*?href="(?![a-z]+:|\/\/)([^"]+)"/g)
      ].map(match => match[1])
      const base = `https://docs.example.com${pathToFileURL(`/${page}`).pathname}`
      return hrefs
        .filter((_, index) => index % Math.ceil(hrefs.length / MOST_LINKS_OF_A_PAGE) === 0)
        .map(href => ({ href, base }))
    })
  // Docs link by `a`, `../a` and `#a`, so a quarter are spelt from the root, as most sites' are.
  const mixed = links.map(({ href, base }, index) => ({
    href: index % 4 ? href : new URL(href, base).href.slice(new URL(base).origin.length),
    base
  }))
  // Spread so that no two in a row are of one page.
  return /** @type {typeof mixed} */ (
    JSON.parse(JSON.stringify(mixed.map((_, index) => mixed[(index * 7919) % mixed.length])))
  )
}

/**
 * @param {string} title
 * @param {(input: any) => unknown} theirs
 * @param {(input: any) => unknown} ours
 * @param {unknown[]} inputs
 */
function row(title, theirs, ours, inputs) {
  const runs = Array.from({ length: RUNS }, () => measure({ theirs, ours }, inputs, 12)).sort(
    (a, b) => a.theirs / a.ours - b.theirs / b.ours
  )
  const median = runs[RUNS >> 1]
  const times = [median.ours, median.theirs].map(time => `${time.toFixed(0)} ns`.padStart(9)).join('')
  console.log(`  ${title.padEnd(44)}${times}${(median.theirs / median.ours).toFixed(2).padStart(8)}x`)
}

/** @param {string[]} corpus */
module.exports = corpus => {
  const links = relativeLinks()
  const { base } = links[links.length >> 1]
  const typed = createPolicy({ defaultScheme: 'https' })
  const pairs = corpus.map(whole => ({ whole, bare: flat([whole.replace(/^https?:\/\//, '')])[0] }))
  const guarded = createPolicy({ protectHosts: ['example.com', 'paypal.com', 'microsoft.com'], lookalikes: false })

  console.log(`\nOurs, theirs and the ratio, with ${links.length} relative links`)
  row(
    'policy.normalize, relative / new URL',
    href => new URL(href, base).href,
    createPolicy({ base }).normalize,
    links.map(link => link.href)
  )
  row(
    'checkUrl, a new base each call / new URL',
    link => new URL(link.href, link.base).href,
    link => checkUrl(link.href, { base: link.base }),
    links
  )
  row(
    'policy.check, defaultScheme / url-http',
    pair => urlHttp(pair.whole),
    pair => typed.check(pair.bare),
    pairs
  )
  row(
    'checkUrl, lists inline / url-http',
    urlHttp,
    url => checkUrl(url, { schemes: ['https'], allowHosts: ['.example.com'] }),
    corpus
  )
  row('policy.test, protectHosts / url-http', urlHttp, guarded.test, corpus)
  row('checkUrl, an unknown TLD / url-http', urlHttp, checkUrl, workloads(corpus)['Unknown TLD'])
  for (const [name, ours] of Object.entries({ isUrlHttp, normalizeUrl, checkUrl })) {
    row(`${name} / url-http`, urlHttp, ours, corpus)
  }
}
