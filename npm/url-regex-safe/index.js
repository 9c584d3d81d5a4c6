'use strict'

module.exports = require('is-url-http/url-regex-safe')
