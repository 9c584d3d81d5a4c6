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

  wasmTest(`the command runs as a bundle from ${name}`, t => {
    const out = temporaryFolder()
    bundle('./node_modules/is-url-http/bin/is-url-http.js', out)
    fs.writeFileSync(path.join(out, 'a.csv'), 'id;url\n1;http://www.é.fr\n2;http://é.fr/a\n')
    const args = ['index.js', '--column=url', '--site', '--unique', '--file=a.csv']
    t.is(run(out, process.execPath, args, { IS_URL_HTTP_ENGINE: '' }), 'id;url\n1;xn--9ca.fr\n')
  })
}

// It loads each entry, and asks a server of its own through a guard that allows it and through one that does not.
const EVERY_ENTRY = `
  import { once } from 'node:events'
  import http from 'node:http'
  import isUrlHttp, { findUrls } from 'is-url-http'
  import { createFetch } from 'is-url-http/fetch'
  import { urlField } from 'is-url-http/form'
  import { checkDestination, createAgents } from 'is-url-http/guard'
  import lightweight from 'is-url-http/lightweight'
  import { getSite } from 'is-url-http/site'
  import urlHttp from 'is-url-http/url-http'
  import urlRegexSafe from 'is-url-http/url-regex-safe'

  const page = 'https://www.example.com/'
  console.log(isUrlHttp(page), lightweight(page), getSite(page), urlHttp(page), urlRegexSafe().test(page))
  const server = http.createServer((_, response) => response.end())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const own = findUrls('http://127.0.0.1:' + server.address().port)[0].href
  const [refusal] = await once(http.get(own, { agent: createAgents().http }), 'error')
  console.log(refusal.reason, (await checkDestination(own)).code, urlField().check(own).code)
  try {
    const { cause } = await createFetch()(own).catch(error => error)
    console.log(cause.reason, (await createFetch({ network: 'any' })(own)).status)
  } catch (error) {
    console.log(error.message)
  }
  process.exit()`

wasmTest('each entry works in an ESM bundle from esbuild, with undici and without', t => {
  const loaded = 'true true example.com https://www.example.com/ true\nNOT_PUBLIC NOT_PUBLIC NOT_PUBLIC\n'
  const outputs = [[], [`--alias:undici=${path.join(root, 'node_modules/undici')}`]].map(flags => {
    const out = temporaryFolder()
    fs.writeFileSync(path.join(project, 'entries.mjs'), EVERY_ENTRY)
    tool(
      'esbuild',
      'entries.mjs',
      '--bundle',
      '--platform=node',
      '--format=esm',
      `--outfile=${out}/index.mjs`,
      ...flags
    )
    return run(out, process.execPath, ['index.mjs'], { IS_URL_HTTP_ENGINE: '' })
  })
  t.regex(outputs[0].replace(loaded, ''), /^createFetch needs the package undici\. Run: npm install undici@\d+\n$/)
  t.is(outputs[1], `${loaded}NOT_PUBLIC 200\n`)
})

// Runs a bundle among a browser's globals, with the Standard's own URL.
function inBrowser(bundle, file, source) {
  const out = temporaryFolder()
  fs.writeFileSync(path.join(project, file), source)
  bundle(`./${file}`, out)
  const code = fs.readFileSync(path.join(out, 'index.js'))
  const document = { createElement: () => ({ relList: { supports: () => true } }) }
  const page = { URL, TextDecoder, TextEncoder, atob, ...(bundle === withVite && { document }) }
  vm.runInNewContext(String(code), page)
  return { api: page.api, bytes: code.length, gzipped: gzipSync(code).length }
}

// Vite is given a page, as in an application, and so adds its own code for preloading modules.
function withVite(entry, out) {
  fs.writeFileSync(path.join(project, 'index.html'), `<script type="module" src="${entry}"></script>`)
  tool('vite', 'build', `--outDir=${out}`, '--assetsDir=.')
  const script = fs.readdirSync(out).find(name => name.endsWith('.js'))
  fs.renameSync(path.join(out, script), path.join(out, 'index.js'))
}

for (const [name, bundle] of Object.entries({ ...BROWSER_BUNDLERS, vite: withVite })) {
  test(`a browser bundle from ${name} has urlField, by import and by require, in 10 kB gzipped`, t => {
    for (const [file, source] of [
      ['form.mjs', `import { urlField } from 'is-url-http/form'; globalThis.api = urlField()`],
      ['form.cjs', `globalThis.api = require('is-url-http/form').urlField()`]
    ]) {
      const { api, gzipped } = inBrowser(bundle, file, source)
      t.log(`${file}: ${gzipped} bytes`)
      t.true(gzipped <= 10_000)
      t.is(api.check('bücher,con').suggestion, 'https://xn--bcher-kva.com/')
    }
  })
}

const SMALL = `import is, { isPublicHostname } from 'is-url-http'; globalThis.api = { isUrlHttp: is, isPublicHostname }`

for (const [name, bundle] of Object.entries(BROWSER_BUNDLERS)) {
  test(`in a browser bundle from ${name}, the default rule takes at most 8 kB`, t => {
    const { api, gzipped } = inBrowser(bundle, 'small.mjs', SMALL)
    t.deepEqual(['https://example.com', 'http://example.local'].map(api.isUrlHttp), [true, false])
    t.true(gzipped <= 8000, `${gzipped} bytes`)
  })

  wasmTest(`a browser bundle from ${name} has the whole API, by import and by require, in 260 kB gzipped`, t => {
    for (const [file, source] of [
      ['whole.mjs', `import * as api from 'is-url-http'; globalThis.api = Object.assign(api.default, api)`],
      ['whole.cjs', `globalThis.api = require('is-url-http')`]
    ]) {
      const { api, bytes, gzipped } = inBrowser(bundle, file, source)
      t.true(gzipped <= 260_000, `${bytes} bytes, ${gzipped} gzipped`)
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
  })
}

wasmTest('the WebAssembly for browsers has neither the command nor the suffix list', t => {
  const { unpack } = require('../../../lib/engine/wasm/unpack')
  const builds = [require('../../../npm/wasm'), require('../../../npm/wasm-command')]
  const [forBrowsers, withCommand] = builds.map(({ text }) => Buffer.from(unpack(text)))
  t.deepEqual([forBrowsers.includes('See --encoding'), withCommand.includes('See --encoding')], [false, true])
  t.false(withCommand.includes('amazonaws'))
})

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
