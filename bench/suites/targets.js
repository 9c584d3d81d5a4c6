'use strict'

// The work in which a rival comes closest, each on the version of Node where it does. Newer Nodes come from npm.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const urlHttp = require('url-http')
const { checkUrl, createPolicy, findUrls, testLines } = require('../..')
const { onNode } = require('../../__test__/helpers/ecosystem')
const { temporaryFolder } = require('../../__test__/helpers/project')
const { listedHosts, prose, readUrlSets } = require('../inputs')
const { compare } = require('../measure')
const { loadRe2Search } = require('../peers')

const LIST_SIZE = 500_000
const FILE_BYTES = 400e6

/** @type {Record<string, (corpus: string[]) => void>} */
const ON_NEWER_NODE = {
  24: corpus =>
    compare(
      'checkUrl, a new base each call / new URL, Node 24',
      base => new URL('/a/b', base).href,
      base => checkUrl('/a/b', { base }),
      corpus.filter(url => URL.canParse(url))
    ),
  26: () =>
    compare(
      `createPolicy of ${LIST_SIZE} hosts / new Set, Node 26`,
      hosts => new Set(hosts),
      blockHosts => createPolicy({ blockHosts }).dispose(),
      [listedHosts(LIST_SIZE)],
      5
    )
}

/** @param {string[]} corpus */
function compareLines(corpus) {
  const bytes = Buffer.from(`${corpus.join('\n')}\n`)
  const countAccepted = () => corpus.reduce((count, url) => count + Number(Boolean(urlHttp(url))), 0)
  // Several passes to a round, so that testLines is not timed only on caches that url-http has emptied.
  compare('testLines / url-http', countAccepted, () => testLines(bytes), Array(8).fill(null))
}

/** @param {string} text */
function compareWithGrep(text) {
  const folder = temporaryFolder()
  const file = path.join(folder, 'readmes.md')
  fs.writeFileSync(file, '')
  while (fs.statSync(file).size < FILE_BYTES) fs.appendFileSync(file, text)

  /** @type {(program: string, ...args: string[]) => () => void} */
  const running =
    (program, ...args) =>
    () => {
      // GNU grep stops at the first match if its output goes to /dev/null.
      const output = fs.openSync(path.join(folder, 'links.txt'), 'w')
      const env = { ...process.env, LC_ALL: 'C' }
      const { status, error } = spawnSync(program, [...args, file], { stdio: ['ignore', output, 'ignore'], env })
      fs.closeSync(output)
      if (status !== 0) throw error ?? new Error(`${program} failed`)
    }
  const grep = running('grep', '-oE', 'https?://[^ ]+')
  for (const flags of [['--find', '--no-schemeless'], ['--find']]) {
    const command = running(process.execPath, require.resolve('../../bin/is-url-http'), ...flags, '--file')
    compare(`${flags.join(' ')} on 400 MB / grep`, grep, command, [null], 3)
  }
  fs.rmSync(file)
}

/** @type {(corpus: string[], urlSets: Record<string, string[]>) => void} */
module.exports = (corpus, urlSets) => {
  console.log('\nOur time, theirs and the ratio')
  const { '2 kB messages': messages } = prose()
  compare('findUrls on 2 kB messages / url-regex-safe on re2', loadRe2Search(), findUrls, messages)
  compareWithGrep(messages.join(''))
  compareLines(corpus)
  for (const major of Object.keys(ON_NEWER_NODE)) {
    process.stdout.write(onNode(major)(process.cwd(), 'node', [__filename, major, ...Object.keys(urlSets)]))
  }
}

if (require.main === module) {
  const [major, ...files] = process.argv.slice(2)
  ON_NEWER_NODE[major](Object.values(readUrlSets(files)).flat())
}
