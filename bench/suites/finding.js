'use strict'

const { LinkifyIt } = require('linkify-it')
const linkifyjs = require('linkifyjs')
const original = require('url-regex-safe')
const { findUrls } = require('../..')
const replacement = require('../../url-regex-safe')
const { readmes } = require('../../__test__/helpers/prose')
const { flat } = require('../inputs')
const { measure, report } = require('../measure')

const MESSAGE_LENGTH = 2000

/** @type {(expression: RegExp) => (text: string) => unknown} */
const matching = expression => text => text.match(expression)

module.exports = () => {
  const onRe2 = original()
  if (!(onRe2 instanceof require('re2'))) throw new Error('url-regex-safe did not load re2')
  const linkifyIt = new LinkifyIt({ fuzzyLink: true })
  const contenders = {
    'url-regex-safe on re2': matching(onRe2),
    'linkify-it': (/** @type {string} */ text) => linkifyIt.match(text),
    linkifyjs: (/** @type {string} */ text) => linkifyjs.find(text, 'url'),
    '/url-regex-safe': matching(replacement()),
    findUrls
  }
  const whole = readmes().join('\n')
  const bytes = Buffer.byteLength(whole)
  const messages = whole.match(new RegExp(`[^]{1,${MESSAGE_LENGTH}}`, 'gu')) ?? []
  console.log(`\nFinding: ${(bytes / 1e6).toFixed(1)} MB of READMEs, with ${findUrls(whole).length} links`)
  // Two copies take turns, as re2 keeps its conversion of the last string that it saw.
  for (const [title, texts, copies] of [['2 kB messages', messages, 1], ['One document', [whole, `${whole} `], 2]]) {
    const format = (/** @type {number} */ time) => `${((1e3 * bytes * copies) / texts.length / time).toFixed(1)} MB/s`
    report(title, measure(contenders, flat(texts), 8), format)
  }
}
