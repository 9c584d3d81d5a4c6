'use strict'

// Finds the global `fetch`, and makes sure that it obeys a dispatcher. One that does not would send requests unguarded:
// that of Bun or Deno, a polyfill such as node-fetch, or a wrapper that drops options it does not know.

/** @typedef {typeof globalThis.fetch} Fetch */

/** No resolver gives an address for a name under `.invalid`, so this reaches nothing if the dispatcher is ignored. */
const PROBE_URL = 'http://is-url-http.invalid/'

/** @type {WeakMap<Fetch, Fetch>} For each global `fetch` that has been seen, the function to call in its place. */
const checked = new WeakMap()

/**
 * Only its source shows that a `fetch` is no wrapper. If Node changes that, its `fetch` is probed like any other.
 * @type {(fetch: Fetch) => boolean}
 */
const isNodesOwn = fetch => Function.prototype.toString.call(fetch).includes('internal/deps/undici/undici')

/** @type {(fetch: Fetch) => Fetch} */
function withProbe(fetch) {
  let obeys = false
  const probed = new Promise(resolve => {
    const dispatcher = {
      dispatch() {
        obeys = true
        resolve(undefined)
        throw new Error('This request only checked that fetch uses its dispatcher')
      }
    }
    Promise.resolve(fetch(PROBE_URL, /** @type {any} */ ({ dispatcher }))).then(resolve, resolve)
  }).catch(() => {})

  return async (input, init) => {
    if (!obeys) await probed
    if (obeys) return fetch(input, init)
    throw new TypeError(
      'The global fetch has been replaced with one that ignores dispatchers, so it cannot be guarded. ' +
        'Call createFetch before it is replaced.'
    )
  }
}

/**
 * The global `fetch` as it is now. Its calls reject if it turns out to ignore a dispatcher.
 * @returns {Fetch}
 */
function runtimeFetch() {
  const { fetch } = globalThis
  if (process.versions.bun || process.versions.deno) {
    throw new Error("createFetch needs Node, as this runtime's fetch ignores dispatchers. Use createAgents instead.")
  }
  if (typeof fetch !== 'function') throw new Error('createFetch needs the global fetch, which this Node has not got')
  if (isNodesOwn(fetch)) return fetch
  const send = checked.get(fetch) ?? withProbe(fetch)
  checked.set(fetch, send)
  return send
}

/**
 * Lets `createFetch` still find the runtime's `fetch` after `globalThis.fetch = createFetch()`.
 * @type {(guarded: Fetch, send: Fetch) => void}
 */
const standsFor = (guarded, send) => void checked.set(guarded, send)

module.exports = { isNodesOwn, runtimeFetch, standsFor }
