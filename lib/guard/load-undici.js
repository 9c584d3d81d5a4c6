'use strict'

// Loads the user's undici, or says which one to install.

const { builtin } = require('../builtin')

/** The version of undici that is inside Node, and behind its `fetch`. */
const NODES_UNDICI = Number.parseInt(process.versions.undici ?? '0')
/** From this version on, undici's `fetch` and its agents talk through new methods. Version 7 knows both kinds. */
const NEW_METHODS = 8

/** Before 7.27.1, version 7 gave a `fetch` with the new methods no headers. */
const OLDEST = NODES_UNDICI >= NEW_METHODS ? '7.27.1' : '6.14.0'

/** @type {(version: string, other: string) => boolean} */
function isOlder(version, other) {
  const [parts, others] = [version, other].map(text => text.split('.', 3).map(part => Number.parseInt(part)))
  return (parts.map((part, index) => part - others[index]).find(Boolean) ?? 0) < 0
}

/** @type {(problem: string, cause?: unknown) => Error} */
function installError(problem, cause) {
  const advice = `Run: npm install undici@${Math.max(Number.parseInt(OLDEST), NODES_UNDICI)}`
  return new Error(`createFetch ${problem}. ${advice}`, cause === undefined ? {} : { cause })
}

/**
 * In an ESM bundle from esbuild, undici's own `require('node:tls')` throws unless there is a global `require`. undici
 * calls it at its first connection too, so the global has to stay.
 */
function supplyRequireInBundle() {
  try {
    require('node:module')
  } catch {
    const { createRequire } = builtin('node:module', () => require('node:module'))
    const value = createRequire(`${process.cwd()}/`)
    Object.defineProperty(globalThis, 'require', { value, writable: true, configurable: true })
  }
}

/**
 * `adapt` makes a dispatcher of this undici fit for Node's `fetch`.
 * @returns {{ undici: any, adapt?: (dispatcher: unknown) => unknown }}
 */
function loadUndici() {
  /** @type {any} */
  let undici
  let version
  supplyRequireInBundle()
  // Inside `try`, a bundler lets a package be missing.
  try {
    version = require('undici/package.json').version
    undici = require('undici')
  } catch (error) {
    if (version === undefined) throw installError('needs the package undici', error)
    throw installError(`cannot load undici ${version} on Node ${process.versions.node}`, error)
  }
  const needsAdapter = Number.parseInt(version) >= NEW_METHODS && NODES_UNDICI < NEW_METHODS
  if (isOlder(version, OLDEST) || (needsAdapter && !undici.Dispatcher1Wrapper)) {
    throw installError(`cannot use undici ${version} on Node ${process.versions.node}`)
  }
  return { undici, adapt: needsAdapter ? dispatcher => new undici.Dispatcher1Wrapper(dispatcher) : undefined }
}

module.exports = { loadUndici }
