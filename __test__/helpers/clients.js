'use strict'

// Each way of sending a request through the guard, and the names and options that its tests share.

const { once } = require('node:events')
const http = require('node:http')
const https = require('node:https')
const { text } = require('node:stream/consumers')
const undici = require('undici')
const { createFetch } = require('is-url-http/fetch')
const { createAgents, createConnector, createDispatcher } = require('is-url-http/guard')
const { ALLOWED, FORBIDDEN, cert, fakeLookup } = require('./servers')

const NAMES = {
  'good.example.com': [ALLOWED],
  'bad.example.com': [FORBIDDEN],
  'mixed.example.com': [ALLOWED, FORBIDDEN],
  'mapped.example.com': [`::ffff:${FORBIDDEN}`]
}
const guardOptions = options => ({ allowAddresses: [ALLOWED], ca: cert, lookup: fakeLookup(NAMES), ...options })

const send = async (module, ...args) => (await once(module.get(...args), 'response'))[0]

// Each makes a function from a URL to the body of its answer, following redirects.
const clients = {
  'http.get': options => {
    const agents = createAgents(options)
    return async function get(url) {
      const response = await (url.startsWith('https')
        ? send(https, url, { agent: agents.https })
        : send(http, url, { agent: agents.http }))
      const body = await text(response)
      return response.headers.location ? get(new URL(response.headers.location, url).href) : body
    }
  },
  axios: options => {
    const axios = require('axios')
    const agents = createAgents(options)
    return async url => (await axios.get(url, { httpAgent: agents.http, httpsAgent: agents.https, proxy: false })).data
  },
  dispatcher: options => {
    const dispatcher = createDispatcher(
      undici.Agent,
      options.with ? options : { ...options, pipelining: options.keepAlive ? 1 : 0 }
    )
    return async url => (await undici.fetch(url, { dispatcher })).text()
  },
  createFetch: options => {
    const fetch = createFetch(options.with ? options : { ...options, pipelining: options.keepAlive ? 1 : 0 })
    return async url => (await fetch(url)).text()
  },
  connector: options => {
    const dispatcher = new undici.Agent({ connect: createConnector(options), pipelining: options.keepAlive ? 1 : 0 })
    return async url => (await undici.fetch(url, { dispatcher })).text()
  }
}

async function failure(t, promise) {
  const error = await t.throwsAsync(promise)
  return error.cause ?? error
}

async function refuses(t, promise, reason) {
  t.like(await failure(t, promise), { code: 'ERR_URL_REFUSED', reason })
}

module.exports = { NAMES, clients, failure, guardOptions, refuses, send }
