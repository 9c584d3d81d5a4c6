'use strict'

// Reads the arguments of a guarded `fetch`.

const { check } = require('../functions/check')
const { DEFAULT_POLICY } = require('../policy/compiled')
const { invalid } = require('../invalid')
const { refusalError } = require('./gate')
const { words } = require('./option-values')
const { isNodesOwn } = require('./runtime-fetch')

/** @import { CompiledPolicy } from '../policy/compiled' */

/** @typedef {[input: string | Request, init: RequestInit & { dispatcher?: any }]} Arguments */

/** The members of `RequestInit`. */
const INIT_NAMES = words(`
  body cache credentials duplex headers integrity keepalive method mode priority redirect referrer referrerPolicy
  signal window`)

/** @type {(init: any) => RequestInit} */
function copyInit(init) {
  if (init === undefined || init === null) return {}
  if (typeof init !== 'object') throw invalid('The options of fetch must be an object')
  if (init.dispatcher) throw invalid('A guarded fetch takes no dispatcher, as that would replace the guard')
  const copy = { ...init }
  // In `fetch(url, request)` the options are getters of a class, which a spread leaves out.
  for (const name of INIT_NAMES) {
    if (!Object.hasOwn(copy, name) && init[name] !== undefined) copy[name] = init[name]
  }
  return copy
}

/**
 * A body that was given whole must stay whole, so that it has a length and can follow a 307. A `Request` shows each
 * body as a stream, but the Fetch Standard forbids the mode `no-cors` to one that was given as a stream.
 * @type {(request: Request) => ReadableStream | Promise<Blob> | null}
 */
function bodyOf(request) {
  if (request.body === null) return null
  try {
    return new Request(request, { method: 'POST', mode: 'no-cors' }).blob()
  } catch {
    return request.body
  }
}

/** @type {(input: Request, options: RequestInit, send: typeof fetch) => Arguments | Promise<Arguments>} */
function readRequest(input, options, send) {
  // A copy would lose the referrer.
  const request = Object.keys(options).length === 0 ? input : new Request(input, options)
  const members = Object.fromEntries(INIT_NAMES.map(name => [name, Reflect.get(request, name)]))
  // The signal of a copy would stop following the caller's once the copy has been collected.
  const signal = options.signal === undefined ? input.signal : options.signal
  const init = { ...options, ...members, headers: new Headers(request.headers), signal, body: undefined }
  // Only the `Request` itself can stream a file, with its length, and again after a 307.
  if (request.body !== null && isNodesOwn(send)) return [request, init]
  // The wrapper of Next.js drops the dispatcher if it is given a `Request`.
  return Promise.resolve(bodyOf(request)).then(body => [request.url, { ...init, body }])
}

/**
 * Gives arguments to which a dispatcher can be added. It reads its own before it returns, as `fetch` does, because the
 * caller may change them for its next request.
 * @type {(input: string | Request, init: unknown, send: typeof fetch) => Arguments | Promise<Arguments>}
 */
const readArguments = (input, init, send) =>
  typeof input === 'string' ? [input, copyInit(init)] : readRequest(input, copyInit(init), send)

/** @type {(text: string) => URL | undefined} */
function parseUrl(text) {
  try {
    return new URL(text)
  } catch {
    return undefined
  }
}

/** @type {(text: string, url: URL | undefined) => import('../../index').Code | undefined} */
function problemWith(text, url) {
  if (url === undefined) {
    const result = check(text, DEFAULT_POLICY)
    return result.ok ? 'INVALID_HOST' : result.code
  }
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return 'UNSUPPORTED_SCHEME'
  return url.username || url.password ? 'CREDENTIALS' : undefined
}

/**
 * `fetch` calls no dispatcher for some URLs. It answers `data:` by itself, and quotes a password in its error. So the
 * guard refuses these first, in the form in which `fetch` reports any other refusal.
 * @type {(policy: CompiledPolicy, text: string) => void}
 */
function checkFirstUrl(policy, text) {
  const url = parseUrl(text)
  const reason = problemWith(text, url)
  if (reason === undefined) return
  const endpoint = { protocol: url?.protocol ?? '', host: url?.hostname ?? '', port: url?.port ?? '' }
  throw new TypeError('fetch failed', { cause: refusalError(policy, endpoint, reason) })
}

module.exports = { checkFirstUrl, readArguments }
