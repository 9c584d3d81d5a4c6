'use strict'

// Builds into npm/: the addon for this machine, the TLD lists, and the WebAssembly if Rust has that target.

const fs = require('node:fs')
const path = require('node:path')
const { domainToUnicode } = require('node:url')
const { buildLibrary, hostTarget, writeIfChanged } = require('./cargo')
const { notices } = require('./notices')
const { root } = require('./run')
const { WASM, findToolchain } = require('./toolchain')

/** @type {(name: string, text: string) => void} As a module, which every bundler can follow. */
const writeText = (name, text) => writeIfChanged(path.join(root, 'npm', name), Buffer.from(`module.exports = '${text}'\n`))

const host = hostTarget()
const libc = process.platform === 'linux' ? (host.includes('-musl') ? '-musl' : '-gnu') : ''
const addon = path.join(root, 'npm', `${process.platform}-${process.arch}${libc}`, 'is-url-http.node')
writeIfChanged(addon, fs.readFileSync(buildLibrary(host, ['--features=node'])))

// The lists come from the addon that was just built, whichever engine the environment asks for.
process.env.IS_URL_HTTP_ENGINE = 'native'
const tlds = String(require('../lib/core').textFunction('tlds')('')).split(' ')
writeText('tlds.js', tlds.join(' '))
writeText('unicode-tlds.js', tlds.filter(tld => tld.startsWith('xn--')).map(tld => domainToUnicode(tld)).join(' '))

writeIfChanged(path.join(root, 'npm/THIRD-PARTY-NOTICES.txt'), Buffer.from(notices()))

const toolchain = findToolchain(WASM)
if (!toolchain) console.error(`Skipped the WebAssembly engine: Rust lacks the target ${WASM}.`)
const wasm = toolchain && buildLibrary(WASM, [`--target=${WASM}`, '--features=wasm'], { env: toolchain.env })
// Hex keeps repeated bytes alike, so it gzips a sixth smaller than base64.
writeText('wasm.js', wasm ? fs.readFileSync(wasm, 'hex') : '')

const wasmFile = path.join(root, 'npm/is-url-http.wasm')
if (wasm) writeIfChanged(wasmFile, fs.readFileSync(wasm))
else fs.rmSync(wasmFile, { force: true })

// Written here, since a bundler fails on the import of a file that was not built.
const importer = wasm
  ? "import compiled from './is-url-http.wasm'\nexport const loadModule = () => compiled\n"
  : 'export const loadModule = () => undefined\n'
writeIfChanged(path.join(root, 'npm/wasm-import.mjs'), Buffer.from(importer))
