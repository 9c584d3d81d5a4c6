'use strict'

// Picks the engine: a binary for this system, or else WebAssembly.

/** @import { Engine } from './types' */

/** @type {string[]} */
const failures = []

/** @type {(what: string, load: () => Engine | undefined) => Engine | undefined} */
function attempt(what, load) {
  try {
    return load()
  } catch (error) {
    failures.push(`${what}: ${String(/** @type {Error} */ (error)?.message).split('\n')[0]}`)
  }
}

/** @type {(folder: string) => string} */
const inThisPackage = folder => `${__dirname}/../../npm/${folder}/is-url-http.node`

/** In the registry's form of the release, the binary is in an optional package. scripts/registry.js fills this in. */
const PLATFORM_PACKAGE = ''

/**
 * Where npm, pnpm and Yarn 1 usually put that package. It is tried first, because resolving the package would take a
 * quarter of the time of loading this one.
 * @type {(folder: string) => string}
 */
const besideThisPackage = folder => `${__dirname}/../../../${PLATFORM_PACKAGE.replace('PLATFORM', folder)}`

/** @type {(folder: string) => string} */
const resolved = folder =>
  require('node:module').createRequire(__filename).resolve(PLATFORM_PACKAGE.replace('PLATFORM', folder))

/**
 * Uses `process.dlopen`, because a bundler would follow a `require` and fail on the binary.
 * @type {(locate: (folder: string) => string) => Engine | undefined}
 */
function loadBinary(locate) {
  const system = `${process.platform}-${process.arch}`
  // Trying glibc and then musl is quicker and surer than guessing which is there.
  const folders = process.platform === 'linux' ? [`${system}-gnu`, `${system}-musl`] : [system]
  for (const folder of folders) {
    const engine = attempt(folder, () => {
      const addon = { exports: /** @type {Engine} */ ({}) }
      process.dlopen(addon, locate(folder))
      // A failed call leaves the addon as it was, so it never needs a second instance.
      return Object.assign(addon.exports, { name: 'native', instance: () => 0, typedCalls: () => addon.exports })
    })
    if (engine) return engine
  }
}

function loadNative() {
  if (PLATFORM_PACKAGE === '') return loadBinary(inThisPackage)
  return loadBinary(besideThisPackage) ?? loadBinary(resolved)
}

const loadWasm = () =>
  attempt('WebAssembly', () => {
    const engine = require('./wasm')
    // The first call starts it, and so shows whether it can run.
    engine.isUrlHttp('')
    return engine
  })

function readChoice() {
  try {
    return process.env.IS_URL_HTTP_ENGINE
  } catch {
    // Deno throws here without --allow-env.
    return undefined
  }
}

function heapRoom() {
  const v8 = require('../builtin').builtin('node:v8', () => require('node:v8'))
  const { heap_size_limit: limit, used_heap_size: used } = v8.getHeapStatistics()
  // The limit includes the young generation, where a result cannot stay. V8 does not tell its size, so assume the most.
  const youngGeneration = Math.min(0.6 * limit, 256 * 2 ** 20)
  return limit - youngGeneration - used
}

/** @type {((value: unknown) => boolean) | undefined} */
let loadedIsProxy
/** @type {(value: unknown) => boolean} */
function isProxy(value) {
  loadedIsProxy ??= require('../builtin').builtin('node:util', () => require('node:util')).types.isProxy
  return loadedIsProxy(value)
}

/** @returns {Engine} */
function pickEngine() {
  const choice = readChoice()
  if (choice && choice !== 'native' && choice !== 'wasm') {
    throw new TypeError(`IS_URL_HTTP_ENGINE must be native or wasm; got ${JSON.stringify(choice)}`)
  }
  let engine
  if (choice !== 'wasm') engine = attempt('native', loadNative)
  if (choice !== 'native') engine ??= loadWasm()
  if (engine) return Object.assign(engine, { heapRoom, isProxy })
  const hint = choice
    ? `IS_URL_HTTP_ENGINE allows only ${choice}.`
    : 'An install from git builds one in its "prepare" script, which --ignore-scripts skips.'
  throw new Error([`is-url-http has no engine that loads. ${hint}`, ...failures].join('\n  '))
}

module.exports = pickEngine()
