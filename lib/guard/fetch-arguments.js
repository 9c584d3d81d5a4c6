'use strict'

// Calls the global `fetch` with a string and a plain object that holds the dispatcher, whatever the caller gave. That
// is the one form that runtime-fetch.js has tried. Given a `Request`, the wrapper of Next.js drops the dispatcher.

const { invalid } = require('../policy/read-options')

/** The members of `RequestInit`. */
const INIT_NAMES = `body cache credentials duplex headers integrity keepalive method mode priority redirect referrer
  referrerPolicy signal window`.split(/\s+/)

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

/** @type {(input: Request, options: RequestInit) => Promise<RequestInit>} */
async function initOfRequest(input, options) {
  // A copy would lose the referrer.
  const request = Object.keys(options).length === 0 ? input : new Request(input, options)
  const members = Object.fromEntries(INIT_NAMES.map(name => [name, Reflect.get(request, name)]))
  // The signal of a copy would stop following the caller's once the copy has been collected.
  const signal = options.signal === undefined ? input.signal : options.signal
  return { ...options, ...members, headers: new Headers(request.headers), signal, body: await bodyOf(request) }
}

/**
 * It reads its arguments before it returns, as `fetch` does. The caller may change them for its next request.
 * @type {(send: typeof fetch, dispatcher: unknown, input: unknown, init: unknown) => Promise<Response>}
 */
function sendThrough(send, dispatcher, input, init) {
  /** @type {(url: string, options: RequestInit) => Promise<Response>} */
  const sendPlain = (url, options) => send(url, Object.assign(options, { dispatcher }))
  if (!(input instanceof Request)) return sendPlain(String(input), copyInit(init))
  return initOfRequest(input, copyInit(init)).then(options => sendPlain(input.url, options))
}

module.exports = { sendThrough }
