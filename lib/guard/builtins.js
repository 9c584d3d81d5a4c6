'use strict'

// The modules of Node's that the guard uses.

const { builtin } = require('../builtin')

module.exports = {
  dns: builtin('node:dns', () => require('node:dns')),
  events: builtin('node:events', () => require('node:events')),
  http: builtin('node:http', () => require('node:http')),
  https: builtin('node:https', () => require('node:https')),
  net: builtin('node:net', () => require('node:net')),
  tls: builtin('node:tls', () => require('node:tls'))
}
