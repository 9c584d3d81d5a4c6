'use strict'

const test = require('ava')
const core = require('is-url-http')
const { isPlainAddress } = require('../../lib/portable/plain-address')
const { isPublicHostname, isUrlHttp } = require('../../lib/portable/portable-rule')
const { awkwardHost, awkwardUrl } = require('../helpers/awkward')
const { createRandom } = require('../helpers/random')

// Like React Native's, it refuses nothing.
globalThis.URL = function (text) {
  const [, protocol, hostname] = /^(\w+:)\/\/([^:/?#]*)/.exec(text) ?? []
  return { protocol, hostname }
}

test('on a lax URL, plain hosts pass and those that need a parser do not', t => {
  const plain = ['Example.COM', 'localhost:8081', '10.0.2.2', '[::1]:80', '[::ffff:1.2.3.4]', 'a.com/@b']
  const others = [
    'bücher.de',
    'xn--a.com',
    '0x7f.1',
    '1.2.3.256',
    'a.com:65536',
    'me@a.com',
    'a.com:1@b.com',
    'a.local',
    'a b.com',
    '[1::2::3]',
    ''
  ]
  t.deepEqual(
    [...plain, ...others].filter(rest => isUrlHttp(`https://${rest}`)),
    plain
  )
})

test('on a lax URL, nothing passes that the core refuses', t => {
  const random = createRandom()
  const many = make => Array.from({ length: 5000 }, () => make(random))
  t.deepEqual(
    many(awkwardUrl).filter(url => isUrlHttp(url) && !core.isUrlHttp(url)),
    []
  )
  t.deepEqual(
    many(awkwardHost).filter(host => isPublicHostname(host) && !core.isPublicHostname(host)),
    []
  )
})

test('IPv6 is read as the core reads it', t => {
  let texts = ['']
  for (let round = 0; round < 9; round++) {
    texts = ['', ...texts.flatMap(text => ['a:', ':', '1'].map(piece => text + piece))]
  }
  const hosts = texts.flatMap(text => [`[${text}]`, `[${text}1.2.3.4]`])
  t.deepEqual(
    hosts.filter(host => isPlainAddress(host) !== core.isPublicHostname(host)),
    []
  )
})
