'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const test = require('ava')
const { createProject, onNode, writeFiles } = require('../helpers/ecosystem')
const { temporaryFolder } = require('../helpers/project')
const { REPORT_FILES, logVersions, removeWasm, reportOn, withServer } = require('./runtimes')

const worker = (top, answer) => `${top}\nexport default { fetch: async () => new Response(JSON.stringify(${answer})) }`

const node = onNode(24)
const project = createProject(node, ['wrangler@latest'], {
  ...REPORT_FILES,
  'at-start.mjs': worker(`import { report } from './report.mjs'; const early = report()`, 'early'),
  'lazy.mjs': worker('', `(await import('./report.mjs')).report()`),
  'required.mjs': worker('', `require('./report.cjs').report()`),
  'form.mjs': worker(
    `import { urlField } from 'is-url-http/form'`,
    `['Example.com/a', 'bücher.de/é'].map(input => urlField().check(input).href)`
  ),
  'root.mjs': worker(`import isUrlHttp from 'is-url-http'`, `['https://example.com', 'http://a.local'].map(isUrlHttp)`)
})
const workerd = require(path.join(project, 'node_modules/workerd'))

// Bundles as a deployment does, and runs that in workerd itself, since `wrangler dev` also calls Cloudflare.
async function answerOf(main, date, flags = []) {
  const out = temporaryFolder()
  writeFiles(project, { 'wrangler.json': { name: 'test', main, compatibility_date: date, compatibility_flags: flags } })
  const env = { XDG_CONFIG_HOME: out, WRANGLER_HIDE_BANNER: 'true' }
  node(project, 'node', ['node_modules/wrangler/bin/wrangler.js', 'deploy', '--dry-run', `--outdir=${out}`], env)
  const script = main.replace('.mjs', '.js')
  const wasm = fs.readdirSync(out).filter(name => name.endsWith('.wasm'))
  const modules = [
    `(name = "${script}", esModule = embed "${script}")`,
    ...wasm.map(name => `(name = "${name}", wasm = embed "${name}")`)
  ]
  writeFiles(out, {
    'config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "main", worker = (modules = [${modules}], compatibilityDate = "${date}", compatibilityFlags = ${JSON.stringify(flags)}))],
        sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]
      );`
  })
  const server = {
    program: workerd.default,
    args: ['serve', 'config.capnp', '--control-fd=1'],
    portIn: /"port":(\d+)\D/
  }
  const answer = await withServer(node, out, server, async address => (await fetch(address)).json())
  const gzipped = names => gzipSync(Buffer.concat(names.map(name => fs.readFileSync(path.join(out, name))))).length
  return { answer, scriptBytes: gzipped([script]), wasmBytes: gzipped(wasm) }
}

const OLD_DATE = '2022-01-01'
const SETTINGS = [
  [OLD_DATE, []],
  ['2023-05-01', ['nodejs_compat']],
  ['2024-09-23', ['nodejs_compat']],
  [workerd.compatibilityDate, []]
]

for (const [date, flags] of SETTINGS) {
  for (const main of ['at-start.mjs', 'lazy.mjs']) {
    test.serial(`${main} has the whole API under ${[date, ...flags].join(' and ')}`, async t => {
      t.deepEqual((await answerOf(main, date, flags)).answer, reportOn('wasm'))
    })
  }
}

test.serial('require has the whole API', async t => {
  t.deepEqual((await answerOf('required.mjs', OLD_DATE)).answer, reportOn('wasm'))
})

test.serial('urlField works, and refuses what is in doubt where URL does not yet follow the Standard', async t => {
  const plain = 'https://example.com/a'
  t.deepEqual((await answerOf('form.mjs', OLD_DATE)).answer, [plain, null])
  t.deepEqual((await answerOf('form.mjs', workerd.compatibilityDate)).answer, [
    plain,
    'https://xn--bcher-kva.de/%C3%A9'
  ])
})

test.serial('the WebAssembly is bundled once', async t => {
  logVersions(t, project, ['wrangler', 'workerd'])
  const { answer, scriptBytes, wasmBytes } = await answerOf('root.mjs', OLD_DATE)
  t.log(`${scriptBytes} bytes of script and ${wasmBytes} of WebAssembly, gzipped`)
  t.deepEqual(answer, [true, false])
  t.true(scriptBytes < 50_000)
})

test.serial('isUrlHttp works when no WebAssembly was built', async t => {
  removeWasm(project)
  for (const date of [OLD_DATE, workerd.compatibilityDate]) {
    t.deepEqual((await answerOf('root.mjs', date)).answer, [true, false])
  }
})
