'use strict'

module.exports = require('./without-wasm.js').normalizeUrl
