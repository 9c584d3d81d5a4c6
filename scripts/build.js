'use strict'

// Builds into npm/: the addon for this machine, the lists, the notices, and the WebAssembly if Rust has that target.
// With --to-test, it makes one build of each engine. With --to-run, it makes only the one that the command will use.

const fs = require('node:fs')
const path = require('node:path')
const { buildWasm } = require('./build-wasm')
const { buildLibrary, hostTarget, writeIfChanged, writeModule } = require('./cargo')
const { describeData, formMessages, frontCoded, suffixes } = require('./data')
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
  const library = buildLibrary(host, [])
  writeIfChanged(path.join(root, 'npm', addonFolder(host), 'is-url-http.node'), fs.readFileSync(library))
}

/** @type {(name: string, value: unknown, heading?: string) => void} */
const writeJson = (name, value, heading) => writeModule(name, JSON.stringify(value), heading)

function writeLists() {
  // They come from the addon that was just built, whichever engine the environment asks for.
  process.env.IS_URL_HTTP_ENGINE = 'native'
  const { tlds, unicodeTlds, unicodeVersion, ...ofForm } = require('../lib/engine/calls').calls.builtInData()
  writeJson('tlds.js', frontCoded(tlds))
  writeJson('form-data.js', { ...ofForm, messages: formMessages() })
  writeJson('unicode-tlds.js', unicodeTlds.join(' '))
  writeJson('suffixes.js', suffixes().join(' '), `/*! ${SUFFIX_NOTICE} */\n`)
  writeJson('data.js', describeData(unicodeVersion))
}

const buildsAll = process.argv.length === 2
const needsWasm = !process.argv.includes('--to-run') || process.env.IS_URL_HTTP_ENGINE === 'wasm'

buildAddon()
writeLists()
if (buildsAll) writeIfChanged(path.join(root, 'npm/THIRD-PARTY-NOTICES.txt'), Buffer.from(notices()))
if (needsWasm) buildWasm({ embeds: buildsAll })
