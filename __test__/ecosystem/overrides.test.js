'use strict'

// Packages that depend on url-regex-safe or url-http, unedited, over the two stand-ins.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava')
const { blocksIn, readPage } = require('../helpers/docs')
const { TARBALL, onNode, tarballOf, versionIn, writeFiles } = require('../helpers/ecosystem')
const { readmes } = require('../helpers/prose')
const { temporaryFolder } = require('../helpers/project')

const run = onNode(24)
const standIn = name => tarballOf(`${name}-${require(`../../npm/${name}/package.json`).version}.tgz`)

// The docs' three settings for npm, pnpm and Yarn, as they stand.
const migrating = readPage('docs/migrating.md')
const [forNpm, forYarn] = blocksIn(migrating, 'json')
const [forPnpm] = blocksIn(migrating, 'yaml')

const URLS = [
  'https://example.com/a?b#c',
  'https://bücher.de',
  'http://localhost',
  'http://example.local',
  'ftp://example.com',
  'nope'
]
// The original matches neither a punycode TLD nor a bracketed address.
const NOW_MATCHED = ['https://xn--e1afmkfd.xn--p1ai/a', 'http://[::1]:8080/']
const TEXT =
  'See https://example.com/a?utm_source=b, www.example.org and (example.net/c). Or http://192.0.2.1:8080/d and http://localhost:3000.'
const PROBE = `
  import fs from 'node:fs'
  import helpers from '@metascraper/helpers'
  import getUrls from 'get-urls'
  import oldUrlHttp from 'old-url-http'
  const { urls, nowMatched, texts } = JSON.parse(fs.readFileSync('inputs.json'))
  const results = {
    isUrl: urls.map(url => helpers.isUrl(url)),
    url: urls.map(url => helpers.url(url, { url: 'https://example.com/' }) ?? null),
    urlHttp: [...urls, ...nowMatched].map(oldUrlHttp),
    nowMatched: nowMatched.map(url => helpers.isUrl(url)),
    getUrls: texts.map(text => [...getUrls(text)])
  }
  fs.writeFileSync('results.json', JSON.stringify(results))`

function createFolder(manifest, files) {
  const folder = writeFiles(temporaryFolder(), { 'package.json': { private: true, ...manifest }, ...files })
  fs.mkdirSync(path.join(folder, 'vendor'))
  for (const file of [TARBALL, standIn('url-http'), standIn('url-regex-safe')]) {
    fs.copyFileSync(file, path.join(folder, 'vendor', path.basename(file)))
  }
  return folder
}

const npmInstall = folder => run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--ignore-scripts'])

test.serial(
  '@metascraper/helpers, get-urls and url-http 1.3.7 give the same results, but for the documented differences',
  t => {
    const dependencies = {
      '@metascraper/helpers': 'latest',
      'get-urls': 'latest',
      'old-url-http': 'npm:url-http@1.3.7'
    }
    const texts = [TEXT, 'photo.jpeg', ...readmes().slice(0, 40)]
    const ours = JSON.parse(forNpm)
    // Overriding url-http as well would replace the version under test.
    delete ours.overrides['url-http']
    const [before, after] = [{}, ours].map(manifest => {
      const folder = createFolder(
        { ...manifest, dependencies: { ...manifest.dependencies, ...dependencies } },
        { 'probe.mjs': PROBE, 'inputs.json': { urls: URLS, nowMatched: NOW_MATCHED, texts } }
      )
      npmInstall(folder)
      // Without re2, which needs its install script, url-regex-safe falls back to a RegExp.
      run(folder, 'node', ['probe.mjs'])
      t.log(['@metascraper/helpers', 'get-urls'].map(name => `${name} ${versionIn(folder, name)}`).join(', '))
      const isReplaced = fs
        .readFileSync(path.join(folder, 'node_modules/url-regex-safe/package.json'), 'utf8')
        .includes('is-url-http')
      t.is(isReplaced, manifest === ours)
      return JSON.parse(fs.readFileSync(path.join(folder, 'results.json'), 'utf8'))
    })
    const shared = ({ isUrl, url, urlHttp, getUrls }) => [isUrl, url, urlHttp, getUrls[0]]
    t.deepEqual(shared(after), shared(before))
    t.deepEqual(
      [before.nowMatched, after.nowMatched],
      [
        [false, false],
        [true, true]
      ]
    )
    t.true(after.getUrls[0].length >= 4 && after.urlHttp.filter(Boolean).length >= 4)
    t.deepEqual([before.getUrls[1], after.getUrls[1]], [['http://photo.jp'], []])
    const found = new Set(after.getUrls.flat())
    const withPaths = before.getUrls.flat().filter(url => /^https:\/\/[^/]+\/./.test(url))
    t.true(withPaths.length > 100)
    t.deepEqual(
      withPaths.filter(url => !found.has(url)),
      []
    )
  }
)

const DEPENDENTS = { 'get-urls': 'latest', 'needs-url-http': 'file:./vendor/needs-url-http-1.0.0.tgz' }
const USE = `
  import getUrls from 'get-urls'
  import answers from 'needs-url-http'
  console.log(JSON.stringify([...getUrls('photo.jpeg example.web'), ...answers]))`
const NEEDS_URL_HTTP = {
  'package.json': { name: 'needs-url-http', version: '1.0.0', dependencies: { 'url-http': '~1.3.0' } },
  'index.js': `module.exports = [require('url-http')('https://Example.web'), require('url-http')('nope'), require('url-http/lightweight')('http://A')]`
}

const MANAGERS = [
  ...[10, 11, 12].map(major => [`npm@${major}`, 'npm', JSON.parse(forNpm), {}]),
  ['pnpm@latest', 'pnpm', {}, { 'pnpm-workspace.yaml': forPnpm }],
  ['yarn@1', 'yarn', JSON.parse(forYarn), {}],
  ['@yarnpkg/cli-dist@latest', 'yarn', JSON.parse(forYarn), { 'yarn.lock': '' }]
]

for (const [name, program, manifest, files] of MANAGERS) {
  test.serial(`the docs' overrides work with ${name}`, t => {
    const folder = createFolder(
      { ...manifest, dependencies: { ...manifest.dependencies, ...DEPENDENTS } },
      { 'use.mjs': USE, ...files }
    )
    run(writeFiles(temporaryFolder(), NEEDS_URL_HTTP), 'npm', [
      'pack',
      '--pack-destination',
      path.join(folder, 'vendor')
    ])
    // Yarn does not read npm's choice of registry.
    const registry = run(folder, 'npm', ['config', 'get', 'registry']).trim()
    const env = { YARN_NPM_REGISTRY_SERVER: registry, ...(name === 'yarn@1' && { YARN_REGISTRY: registry }) }
    const manager = (...args) => run(folder, 'npx', ['--yes', `--package=${name}`, '--', program, ...args], env)
    manager('install')
    const printed = name.includes('yarnpkg') ? manager('node', 'use.mjs') : run(folder, 'node', ['use.mjs'])
    t.deepEqual(JSON.parse(printed), ['http://example.web', 'https://example.web/', false, 'http://a/'])
    t.false(fs.existsSync(path.join(folder, 'node_modules/re2')))
  })
}

test.serial('the stand-ins have types', t => {
  const source = `
    import urlHttp from 'url-http'
    import lightweight from 'url-http/lightweight'
    import urlRegexSafe from 'url-regex-safe'
    export const results: [string | false, string | false, RegExp] = [urlHttp(''), lightweight(''), urlRegexSafe({ exact: true })]
    // @ts-expect-error A refusal is false.
    export const href: string = urlHttp('')`
  const manifest = JSON.parse(forNpm)
  const folder = createFolder(
    { ...manifest, devDependencies: { typescript: 'latest', '@types/node': 'latest' } },
    { 'use.mts': source }
  )
  npmInstall(folder)
  t.is(run(folder, 'npx', ['tsc', '--strict', '--noEmit', '--module', 'nodenext', '--types', 'node', 'use.mts']), '')
})
