'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { LinkifyIt } = require('linkify-it')
const linkifyjs = require('linkifyjs')
const original = require('url-regex-safe')
const { createPolicy, findUrls } = require('../..')
const replacement = require('../../entries/url-regex-safe')
const { readmes } = require('../../__test__/helpers/prose')
const { run } = require('../../scripts/run')
const { flat } = require('../inputs')
const { measure, report } = require('../measure')

const MESSAGE_LENGTH = 2000

/** @type {(expression: RegExp) => (text: string) => unknown} */
const matching = expression => text => text.match(expression)

/** Against this Node's own headers, so that nothing is downloaded. */
function buildRe2() {
  const cwd = path.dirname(require.resolve('re2/package.json'))
  if (fs.existsSync(path.join(cwd, 'build/Release/re2.node'))) return
  run('npm', ['exec', '--', 'node-gyp', 'rebuild', `--nodedir=${path.join(process.execPath, '../..')}`], { cwd })
}

module.exports = () => {
  buildRe2()
  const onRe2 = original()
  if (!(onRe2 instanceof require('re2'))) throw new Error('url-regex-safe did not load re2')
  const linkifyIt = new LinkifyIt({ fuzzyLink: true })
  const contenders = {
    'url-regex-safe on re2': matching(onRe2),
    'linkify-it': (/** @type {string} */ text) => linkifyIt.match(text),
    linkifyjs: (/** @type {string} */ text) => linkifyjs.find(text, 'url'),
    '/url-regex-safe': matching(replacement()),
    findUrls,
    ...Object.fromEntries(
      ['html', 'json', 'markdown', 'defanged'].map(name => [
        `findUrls, ${name}`,
        createPolicy({ escapes: [name] }).find
      ])
    )
  }
  const whole = readmes().join('\n')
  const bytes = Buffer.byteLength(whole)
  const messages = whole.match(new RegExp(`[^]{1,${MESSAGE_LENGTH}}`, 'gu')) ?? []
  console.log(`\nFinding: ${(bytes / 1e6).toFixed(1)} MB of READMEs, with ${findUrls(whole).length} links`)
  // Two documents take turns, as re2 keeps its conversion of the last string that it saw.
  for (const [title, texts] of Object.entries({ '2 kB messages': messages, 'One document': [whole, `${whole} `] })) {
    const bytesEach = Buffer.byteLength(texts.join('')) / texts.length
    report(title, measure(contenders, flat(texts), 10), time => `${((1e3 * bytesEach) / time).toFixed(1)} MB/s`)
  }
}
