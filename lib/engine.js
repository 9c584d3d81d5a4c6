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

/** @type {(folder: string) => Engine | undefined} Not through `require`, which bundlers would follow and fail on. */
const loadBinary = folder =>
  attempt(folder, () => {
    const addon = { exports: /** @type {Engine} */ ({}) }
    process.dlopen(addon, `${__dirname}/../npm/${folder}/is-url-http.node`)
    // A failed call leaves the addon as it was, so it never needs a second instance.
    return Object.assign(addon.exports, { name: 'native', instance: () => 0 })
  })

function loadNative() {
  const system = `${process.platform}-${process.arch}`
  // Trying glibc and then musl is quicker and surer than guessing which is there.
  return process.platform === 'linux' ? (loadBinary(`${system}-gnu`) ?? loadBinary(`${system}-musl`)) : loadBinary(system)
}

const loadWasm = () =>
  attempt('WebAssembly', () => {
    const engine = require('./wasm/engine')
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
  const { heap_size_limit: limit, used_heap_size: used } = require('node:v8').getHeapStatistics()
  // The limit includes the young generation, where a result cannot stay, and whose size V8 does not tell.
  return limit - Math.min(0.6 * limit, 256 * 2 ** 20) - used
}

/** @type {((value: unknown) => boolean) | undefined} */
let loadedIsProxy
/** @type {(value: unknown) => boolean} */
const isProxy = value => (loadedIsProxy ??= require('node:util').types.isProxy)(value)

/** @returns {Engine} */
function pickEngine() {
  const choice = readChoice()
  if (choice && choice !== 'native' && choice !== 'wasm') {
    throw new TypeError(`IS_URL_HTTP_ENGINE must be native or wasm; got ${JSON.stringify(choice)}`)
  }
  const native = choice === 'wasm' ? undefined : attempt('native', loadNative)
  const engine = native ?? (choice === 'native' ? undefined : loadWasm())
  if (engine) return Object.assign(engine, { heapRoom, isProxy })
  const hint = choice
    ? `IS_URL_HTTP_ENGINE allows only ${choice}.`
    : 'An install from git builds one in its "prepare" script, which --ignore-scripts skips.'
  throw new Error([`is-url-http has no engine that loads. ${hint}`, ...failures].join('\n  '))
}

module.exports = pickEngine()
