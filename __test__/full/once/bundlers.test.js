'use strict'

const fs = require('node:fs')
const path = require('node:path')
const vm = require('node:vm')
const { gzipSync } = require('node:zlib')
const test = require('ava')
const { URL } = require('whatwg-url')
const native = require('is-url-http')
const { awkwardHost, awkwardUrl } = require('../../helpers/awkward')
const { readCases } = require('../../helpers/data')
const { addProbe } = require('../../helpers/probe')
const { install, pack, root, run, temporaryFolder } = require('../../helpers/project')
const { createRandom } = require('../../helpers/random')
const { wasmTest } = require('../../helpers/wasm')

const tools = path.join(__dirname, '../../bundlers')
run(root, process.execPath, ['scripts/install.js', tools])
const project = install('--ignore-scripts', pack())
addProbe(project, 400)

const tool = (...args) => run(project, 'npm', ['exec', '--no', '--prefix', tools, '--', ...args])

// Each writes index.js into a folder.
const SERVER_BUNDLERS = {
  esbuild: (entry, out) => tool('esbuild', entry, '--bundle', '--platform=node', `--outfile=${out}/index.js`),
  webpack: (entry, out) =>
    tool('webpack', entry, '--target=node', '--mode=production', '-o', out, '--output-filename=index.js'),
  ncc: (entry, out) => tool('ncc', 'build', entry, '--out', out)
}
const BROWSER_BUNDLERS = {
  esbuild: (entry, out) => tool('esbuild', entry, '--bundle', '--minify', `--outfile=${out}/index.js`),
  webpack: (entry, out) => tool('webpack', entry, '--mode=production', '-o', out, '--output-filename=index.js')
}

for (const [name, bundle] of Object.entries(SERVER_BUNDLERS)) {
  wasmTest(`a server bundle from ${name} runs on its own`, t => {
    const out = temporaryFolder()
    bundle('./probe.js', out)
    fs.copyFileSync(path.join(project, 'inputs.json'), path.join(out, 'inputs.json'))
    const digest = (folder, file) => run(folder, process.execPath, [file], { IS_URL_HTTP_ENGINE: '' }).split(' ')[1]
    t.is(digest(out, 'index.js'), digest(project, 'probe.js'))
  })
}

// Runs a bundle among a browser's globals, with the Standard's own URL.
function inBrowser(bundle, file, source) {
  const out = temporaryFolder()
  fs.writeFileSync(path.join(project, file), source)
  bundle(`./${file}`, out)
  const code = fs.readFileSync(path.join(out, 'index.js'))
  const page = { URL, TextDecoder, TextEncoder, atob }
  vm.runInNewContext(String(code), page)
  return { api: page.api, bytes: code.length, gzipped: gzipSync(code).length }
}

const SMALL = `import is, { isPublicHostname } from 'is-url-http'; globalThis.api = { isUrlHttp: is, isPublicHostname }`

for (const [name, bundle] of Object.entries(BROWSER_BUNDLERS)) {
  test(`in a browser bundle from ${name}, the default rule takes at most 8 kB`, t => {
    const { api, gzipped } = inBrowser(bundle, 'small.mjs', SMALL)
    t.deepEqual(['https://example.com', 'http://example.local'].map(api.isUrlHttp), [true, false])
    t.true(gzipped <= 8000, `${gzipped} bytes`)
  })

  wasmTest(
    `a browser bundle from ${name} has the whole API, by import and by require, in 350 kB or 230 kB gzipped`,
    t => {
      for (const [file, source] of [
        ['whole.mjs', `import * as api from 'is-url-http'; globalThis.api = Object.assign(api.default, api)`],
        ['whole.cjs', `globalThis.api = require('is-url-http')`]
      ]) {
        const { api, bytes, gzipped } = inBrowser(bundle, file, source)
        t.true(bytes <= 350_000 && gzipped <= 230_000, `${bytes} bytes, ${gzipped} gzipped`)
        t.deepEqual(
          Object.keys(api)
            .filter(key => key !== 'default')
            .sort(),
          Object.keys(native).sort()
        )
        t.deepEqual(
          [api.engine, api('http://é.fr'), api.normalizeUrl('http://é.fr')],
          ['wasm', true, 'http://xn--9ca.fr/']
        )
        t.is(api.findUrls('😀 é.fr/a', { network: 'public' })[0].href, 'https://xn--9ca.fr/a')
      }
    }
  )
}

test("given the Standard's URL, the browser's rule is the core's", t => {
  const { api } = inBrowser(BROWSER_BUNDLERS.esbuild, 'small.mjs', SMALL)
  const random = createRandom()
  const many = make => Array.from({ length: 20_000 }, () => make(random))
  const urls = [...readCases('verdicts').map(({ input }) => input), ...many(awkwardUrl), Symbol('url'), undefined]
  const hosts = [
    ...many(awkwardHost),
    'example.com:80',
    '[::1]:80',
    'a@example.com',
    'example.com/',
    ' example.com',
    ''
  ]
  t.deepEqual(
    urls.filter(url => api.isUrlHttp(url) !== native.isUrlHttp(url)),
    []
  )
  t.deepEqual(
    hosts.filter(host => api.isPublicHostname(host) !== native.isPublicHostname(host)),
    []
  )
})
