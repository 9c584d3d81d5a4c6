'use strict'

// Metro, its Babel preset and the URL classes are the real ones. The phone is simulated, by a V8 context without
// WebAssembly or FinalizationRegistry.

const fs = require('node:fs')
const path = require('node:path')
const vm = require('node:vm')
const { gzipSync } = require('node:zlib')
const test = require('ava')
const { URL: StandardUrl } = require('whatwg-url')
const { awkwardHost, awkwardUrl } = require('../helpers/awkward')
const { readCases } = require('../helpers/data')
const { createProject, onNode } = require('../helpers/ecosystem')
const { createRandom } = require('../helpers/random')
const { logVersions } = require('./runtimes')

const TOOLS = [
  'react-native',
  '@react-native/metro-config',
  '@react-native/babel-preset',
  'react-native-url-polyfill',
  'whatwg-url-minimum'
]
const node = onNode(24)
const project = createProject(node, [...TOOLS.map(name => `${name}@latest`), 'version-2@npm:is-url-http@2'], {
  'babel.config.js': `module.exports = { presets: ['module:@react-native/babel-preset'] }`,
  'metro.config.js': `const { getDefaultConfig, mergeConfig } = require('@react-native/metro-config')
    // The URL classes ask the phone only about blobs.
    const resolveRequest = (context, name, platform) =>
      ['./NativeBlobModule', 'react-native'].includes(name)
        ? { type: 'sourceFile', filePath: require.resolve('./no-blobs.js') }
        : context.resolveRequest(context, name, platform)
    module.exports = mergeConfig(getDefaultConfig(__dirname), {
      maxWorkers: 1,
      cacheStores: [],
      resolver: { resolveRequest, useWatchman: false },
      serializer: { getPolyfills: () => [], getModulesRunBeforeMainModule: () => [] }
    })`,
  'no-blobs.js': 'export default null; export const NativeModules = {}',
  'small.js': `import isUrlHttp from 'is-url-http'; globalThis.isUrlHttp = isUrlHttp`,
  'app.js': `import * as api from 'is-url-http'
    import * as site from 'is-url-http/site'
    import urlHttp from 'is-url-http/url-http'
    import { urlField } from 'is-url-http/form'
    import version2 from 'version-2'
    import { URL as own } from './node_modules/react-native/Libraries/Blob/URL'
    import { URL as polyfill } from 'react-native-url-polyfill/js/URL'
    import { URL as expo } from 'whatwg-url-minimum'
    globalThis.app = { api, site, urlHttp, urlField, version2, classes: { own, polyfill, expo } }`
})

function bundle(entry) {
  node(project, 'npm', [
    'exec',
    '--no',
    '--',
    'metro',
    'build',
    entry,
    '--platform=android',
    '--minify',
    `--out=bundle-${entry}`
  ])
  return fs.readFileSync(path.join(project, `bundle-${entry}`), 'utf8')
}

function launch(code, globals) {
  const phone = vm.createContext({ ...globals })
  vm.runInContext(`delete globalThis.WebAssembly; delete globalThis.FinalizationRegistry; ${code}`, phone)
  return phone
}

const core = require(path.join(project, 'node_modules/is-url-http'))
// These are for the polyfills.
const phone = launch(bundle('app.js'), { TextDecoder, TextEncoder, atob })
const { api, site, urlHttp, urlField, version2, classes } = phone.app

const random = createRandom()
const many = make => Array.from({ length: 20_000 }, () => make(random))
const urls = [...readCases('verdicts').map(({ input }) => input), ...many(awkwardUrl), Symbol('url'), undefined]
const hosts = many(awkwardHost)

test('the bundle is small', t => {
  logVersions(t, project, ['metro', ...TOOLS])
  const code = bundle('small.js')
  t.log(`${code.length} bytes, ${gzipSync(code).length} gzipped`)
  t.true(code.length < 20_000)
  t.is(typeof launch(code).isUrlHttp, 'function')
})

test('every export is there, and those of the core say that they need WebAssembly', t => {
  const { default: main, isUrlHttp, isPublicHostname: _, engine, ...others } = api
  t.deepEqual(Object.keys(main).sort(), Object.keys(core).sort())
  t.deepEqual([main === isUrlHttp, engine], [true, undefined])
  for (const use of [...Object.values(others), site.getSite, site.isSameSite, urlHttp]) {
    t.throws(() => use('https://example.com'), {
      any: true,
      message: /needs WebAssembly for \w+\. React Native has none/
    })
  }
})

for (const [name, URL] of Object.entries(classes)) {
  test(`on the ${name} URL, it takes common URLs, and none that version 2 or the core refuses`, t => {
    phone.URL = URL
    const common = [
      'https://example.com',
      'HTTP://Example.COM:8080/@me?a=b:c@d#ü',
      'http://localhost:8081',
      'http://10.0.2.2/',
      'http://[::1]/'
    ]
    t.deepEqual(
      common.filter(url => version2(url) && !api.isUrlHttp(url)),
      []
    )
    t.true(api.isUrlHttp(common[0]))
    const accepted = urls.filter(api.isUrlHttp)
    t.log(`It takes ${accepted.length} of the ${urls.filter(core.isUrlHttp).length} awkward URLs that the core takes`)
    t.deepEqual(
      accepted.filter(url => !version2(url) || !core.isUrlHttp(url)),
      []
    )
    t.deepEqual(
      hosts.filter(host => api.isPublicHostname(host) && !core.isPublicHostname(host)),
      []
    )
  })

  test(`on the ${name} URL, urlField repairs plain text, and gives no href that the core does not`, t => {
    phone.URL = URL
    const { check } = urlField({ network: 'any' })
    t.is(check('Example,con/a?b').suggestion, 'https://example.com/a?b')
    t.deepEqual(
      urls.filter(url => check(url).ok && check(url).href !== core.normalizeUrl(url, { defaultScheme: 'https' })),
      []
    )
  })
}

test("on the Standard's URL, it is the core's rule", t => {
  phone.URL = StandardUrl
  t.deepEqual(
    urls.filter(url => api.isUrlHttp(url) !== core.isUrlHttp(url)),
    []
  )
})
