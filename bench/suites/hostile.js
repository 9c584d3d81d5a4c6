'use strict'

const { createPolicy, normalizeUrl } = require('../..')
const { hostileUrls } = require('../../__test__/helpers/hostile')
const { reportGrowth } = require('./hostile-growth')

module.exports = () => {
  // `hosts: 'any'` lets the long hosts through to the later stages.
  const { clean, key, display } = createPolicy({
    hosts: 'any',
    unwrap: true,
    sortQuery: true,
    protectHosts: ['example.org']
  })
  for (const [name, call] of Object.entries({ normalizeUrl, cleanUrl: clean, urlKey: key, displayUrl: display })) {
    reportGrowth(`Hostile URLs: ${name}`, hostileUrls, call)
  }
}
