'use strict'

const isHttp = require('is-url-http/lightweight')

/** @type {(input: any, extra?: unknown) => string | false} */
module.exports = (input, extra = undefined) => isHttp(input, extra) && new URL(input).href
