'use strict'

// Builds into npm/: the addon for this machine, the lists, the notices, and the WebAssembly if Rust has that target.
// With --to-run, it builds only what the command needs in order to run here.

const fs = require('node:fs')
const path = require('node:path')
const { buildWasm } = require('./build-wasm')
const { buildLibrary, hostTarget, writeIfChanged, writeTextModule } = require('./cargo')
const { describeData, suffixes, tlds, unicodeTlds } = require('./data')
const { SUFFIX_NOTICE, notices } = require('./notices')
const { root } = require('./run')

/**
 * The folder of npm/ in which lib/engine/index.js looks for this machine's addon.
 * @type {(rustTarget: string) => string}
 */
function addonFolder(rustTarget) {
  const system = `${process.platform}-${process.arch}`
  if (process.platform !== 'linux') return system
  return rustTarget.includes('-musl') ? `${system}-musl` : `${system}-gnu`
}

function buildAddon() {
  const host = hostTarget()
  const library = buildLibrary(host, ['--features=node'])
  writeIfChanged(path.join(root, 'npm', addonFolder(host), 'is-url-http.node'), fs.readFileSync(library))
}

function writeLists() {
  // They come from the addon that was just built, whichever engine the environment asks for.
  process.env.IS_URL_HTTP_ENGINE = 'native'
  writeTextModule('tlds.js', tlds().join(' '))
  writeTextModule('unicode-tlds.js', unicodeTlds().join(' '))
  writeTextModule('suffixes.js', suffixes().join(' '), `/*! ${SUFFIX_NOTICE} */\n`)
  writeTextModule('data.js', describeData())
}

const buildsAll = !process.argv.includes('--to-run')
const runsOnWasm = process.env.IS_URL_HTTP_ENGINE === 'wasm'

buildAddon()
writeLists()
if (buildsAll) writeIfChanged(path.join(root, 'npm/THIRD-PARTY-NOTICES.txt'), Buffer.from(notices()))
if (buildsAll || runsOnWasm) buildWasm()
