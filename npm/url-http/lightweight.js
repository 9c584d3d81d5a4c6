'use strict'

const isHttp = require('is-url-http/lightweight')

/** @type {(input: any) => string | false} */
module.exports = input => isHttp(input) && new URL(input).href
