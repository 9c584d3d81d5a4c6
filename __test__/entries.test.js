'use strict'

const fs = require('node:fs')
const test = require('ava')
const root = require('is-url-http')

const NAMES = [
  'addressScope',
  'checkUrl',
  'cleanUrl',
  'createPolicy',
  'displayUrl',
  'engine',
  'findUrls',
  'isPublicHostname',
  'isUrlHttp',
  'normalizeUrl',
  'parseHostList',
  'testLines',
  'urlKey'
]

test('the module is isUrlHttp, and exports only what the contract names', t => {
  t.is(root, root.isUrlHttp)
  t.deepEqual(Object.keys(root).sort(), NAMES)
  t.is(root.engine, process.env.IS_URL_HTTP_ENGINE || 'native')
})

test('ESM sees the same exports', async t => {
  const imported = await import('is-url-http')
  t.is(imported.default, root)
  for (const name of NAMES) t.is(imported[name], root[name], name)
  t.like(await import('is-url-http/site'), require('is-url-http/site'))
  t.deepEqual(Object.keys(require('is-url-http/form')), ['urlField'])
  t.like(await import('is-url-http/form'), require('is-url-http/form'))
  t.like(await import('is-url-http/guard'), require('is-url-http/guard'))
  t.like(await import('is-url-http/fetch'), require('is-url-http/fetch'))
})

const sourceOf = file => fs.readFileSync(require.resolve(`../${file}`), 'utf8')

// The names in each `export { a, b as c }`, or in each `export type { … }`.
const listedIn = (file, keyword) =>
  [...sourceOf(file).matchAll(new RegExp(`^${keyword} {([^}]*)}`, 'gm'))]
    .flatMap(([, list]) => list.match(/\w+(?=\s*(,|$))/g))
    .sort()

test('every entry has the same names', async t => {
  for (const file of ['browser.js', 'workerd.js', 'without-wasm/index.js']) {
    t.deepEqual(Object.keys(require(`../entries/${file}`)).sort(), NAMES, file)
  }
  const withDefault = [...NAMES, 'default'].sort()
  t.deepEqual(Object.keys(await import('../entries/browser.mjs')), withDefault, 'entries/browser-parts/engine.mjs')
  t.deepEqual(listedIn('entries/browser.d.mts', 'export'), withDefault, 'entries/browser.d.mts')
  t.deepEqual(
    Object.keys(require('../entries/without-wasm/site.js')).sort(),
    Object.keys(require('is-url-http/site')).sort()
  )

  const declared = kinds =>
    [...new Set(sourceOf('index.d.ts').match(new RegExp(`(?<=^  export (${kinds}) )\\w+`, 'gm')))].sort()
  t.deepEqual(declared('function|const|{'), NAMES, 'index.d.ts')
  t.deepEqual(declared('interface|type'), listedIn('entries/browser.d.mts', 'export type'))
})

test("a policy's methods are those that index.d.ts declares", t => {
  const declaration = sourceOf('index.d.ts').split('interface Policy<')[1].split('\n  }')[0]
  const declared = new Set(declaration.match(/(?<=^ {4}(?:readonly )?)\w+(?=[(:<])/gm))
  t.deepEqual(
    Object.keys(root.createPolicy()).sort(),
    [...declared].sort(),
    'Compare lib/policy/index.js with index.d.ts.'
  )
})

test('docs/api.md names every export', t => {
  const page = sourceOf('docs/api.md')
  t.deepEqual(
    NAMES.filter(name => !page.includes(`\`${name}`)),
    []
  )
})

test("version 2's paths resolve", t => {
  t.is(require('is-url-http/index.js'), root)
  t.is(require('is-url-http/lightweight.js'), require('is-url-http/lightweight'))
  t.is(require('is-url-http/package.json').name, 'is-url-http')
})

test('url-http is normalizeUrl', t => {
  t.is(require('is-url-http/url-http'), root.normalizeUrl)
})

test('lightweight checks the scheme and nothing else', t => {
  const lightweight = require('is-url-http/lightweight')
  for (const input of ['http://intranet', 'HTTPS://a:b@example.local', new URL('https://example.com')]) {
    t.true(lightweight(input))
  }
  for (const input of ['ftp://example.com', 'httpx://example.com', 'example.com', undefined, Symbol('url')]) {
    t.false(lightweight(input))
  }
})
