'use strict'

const { createFetch } = require('../lib/guard/fetch')

module.exports = { createFetch }
