'use strict'

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')
const { flat } = require('./inputs')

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
  return flat(mixed.map((_, index) => mixed[(index * 7919) % mixed.length]))
}

module.exports = { relativeLinks }
