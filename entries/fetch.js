'use strict'

const { createFetch } = require('../lib/guard/fetch')
const { getRefusal } = require('../lib/guard/refusal')

module.exports = { createFetch, getRefusal }
