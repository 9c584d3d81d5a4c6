'use strict'

const { needsWasm } = require('../lib/needs-wasm')

module.exports = { getSite: needsWasm('getSite'), isSameSite: needsWasm('isSameSite') }
