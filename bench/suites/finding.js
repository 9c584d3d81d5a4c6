'use strict'

const { LinkifyIt } = require('linkify-it')
const linkifyjs = require('linkifyjs')
const { createPolicy, findUrls } = require('../..')
const replacement = require('../../entries/url-regex-safe')
const { prose } = require('../inputs')
const { measure, report } = require('../measure')
const { loadRe2Search } = require('../peers')

module.exports = () => {
  const pattern = replacement()
  const linkifyIt = new LinkifyIt({ fuzzyLink: true })
  const contenders = {
    'url-regex-safe on re2': loadRe2Search(),
    'linkify-it': (/** @type {string} */ text) => linkifyIt.match(text),
    linkifyjs: (/** @type {string} */ text) => linkifyjs.find(text, 'url'),
    '/url-regex-safe': (/** @type {string} */ text) => text.match(pattern),
    findUrls,
    ...Object.fromEntries(
      ['html', 'json', 'markdown', 'defanged'].map(name => [
        `findUrls, ${name}`,
        createPolicy({ escapes: [name] }).find
      ])
    )
  }
  for (const [title, texts] of Object.entries(prose())) {
    const bytesEach = Buffer.byteLength(texts.join('')) / texts.length
    const speed = (/** @type {number} */ time) => `${((1e3 * bytesEach) / time).toFixed(1)} MB/s`
    report(`Finding links: ${title}`, measure(contenders, texts, 10), speed)
  }
}
