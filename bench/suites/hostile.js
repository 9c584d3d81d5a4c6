'use strict'

const { normalizeUrl } = require('../..')
const { hostileUrls } = require('../../__test__/helpers/hostile')
const { reportGrowth } = require('./hostile-growth')

module.exports = () => reportGrowth('Hostile URLs: normalizeUrl', hostileUrls, normalizeUrl)
