'use strict'

const { getDomain } = require('tldts')
const { getSite } = require('../../entries/site')
const { measure, report } = require('../measure')

/** What makes tldts ask our question. */
const WITH_PRIVATE = { allowPrivateDomains: true }

/** @param {string[]} corpus */
module.exports = corpus => {
  const contenders = {
    'tldts, with private suffixes': (/** @type {string} */ url) => getDomain(url, WITH_PRIVATE),
    'tldts, without them': (/** @type {string} */ url) => getDomain(url),
    getSite: (/** @type {string} */ url) => getSite(url)
  }
  report('The sites of real URLs', measure(contenders, corpus))
}
