'use strict'

// The root entry's exports that load on first use.

const { findUrls } = require('./find')
const { testLines } = require('./lines')
const { addressScope, checkUrl, createPolicy } = require('./policy')

module.exports = { addressScope, checkUrl, createPolicy, findUrls, testLines }
