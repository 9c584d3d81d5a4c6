'use strict'

// How well each finder tells a site's name with no scheme from code. This suite counts, and times nothing.

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { LinkifyIt } = require('linkify-it')
const linkifyjs = require('linkifyjs')
const { findUrls } = require('../..')

const LINES_OF_EACH_LANGUAGE = 150_000
/** A file with a longer line is minified or generated. */
const LONGEST_LINE = 500
const SENTENCES = ['Have a look at NAME when you can.', 'I read it on NAME.', 'NAME is down again, it seems']

const linkifyIt = new LinkifyIt({ fuzzyLink: true, fuzzyEmail: false })

/** @type {Record<string, (text: string) => string[]>} */
const FINDERS = {
  linkifyjs: text => linkifyjs.find(text, 'url').map(link => link.value),
  'linkify-it': text => (linkifyIt.match(text) ?? []).map(link => link.raw),
  findUrls: text => findUrls(text).map(link => link.text)
}

/**
 * Lines from evenly spaced files of a folder, so that no one package gives most of them.
 * @type {(folder: string, wanted: RegExp) => string[]}
 */
function sampleLines(folder, wanted) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()
  const files = names
    .filter(name => wanted.test(name) && !/(^|[\\/])(tests?|idle_test|site-packages)[\\/]/.test(name))
    .map(name => path.join(folder, name))
    .filter(file => fs.statSync(file).isFile())
    .map(file => fs.readFileSync(file, 'utf8').split('\n'))
    .filter(lines => lines.every(line => line.length <= LONGEST_LINE))
  const step = Math.max(1, Math.floor(files.flat().length / LINES_OF_EACH_LANGUAGE))
  const byTurns = Array.from({ length: step }, (_, turn) => files.filter((_file, index) => index % step === turn))
  return byTurns.flat(2).slice(0, LINES_OF_EACH_LANGUAGE)
}

/** @type {() => string[]} */
function codeLines() {
  const script = 'import sysconfig; print(sysconfig.get_path("stdlib"))'
  const python = execFileSync('python3', ['-c', script], { encoding: 'utf8' }).trim()
  return [...sampleLines(path.join(__dirname, '../../node_modules'), /\.[cm]?js$/), ...sampleLines(python, /\.py$/)]
}

/**
 * The names of a list of URLs or hosts, without the `www.` that would make each a link.
 * @type {(urls: string[]) => string[]}
 */
const namesOf = urls => [...new Set(urls.map(url => url.replace(/^(https?:\/\/)?(www\.)?|[/:?#].*/gi, '')))]

/** @type {(corpus: string[], urlSets: Record<string, string[]>) => void} */
module.exports = (_, urlSets) => {
  const lines = codeLines()
  const rows = Object.entries(FINDERS).map(([finder, find]) => {
    // Every link with no scheme counts as false, even a real site's name in a comment.
    const falseLinks = lines.flatMap(find).filter(link => !/^[a-z]+:\/\/|^mailto:/i.test(link))
    const shares = Object.entries(urlSets).map(([file, urls]) => {
      const names = namesOf(urls)
      const found = names.filter((name, index) => {
        const sentence = SENTENCES[index % SENTENCES.length].replace('NAME', name)
        return find(sentence).includes(name)
      })
      return [
        `Found of ${names.length} in ${path.basename(file)}`,
        `${((100 * found.length) / names.length).toFixed(1)}%`
      ]
    })
    return [finder, { [`False links in ${lines.length} lines`]: falseLinks.length, ...Object.fromEntries(shares) }]
  })
  console.log('\nNames with no scheme')
  console.table(Object.fromEntries(rows))
}
