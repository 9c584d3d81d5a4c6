'use strict'

// Screens a request in the form in which undici dispatches it.

const { screenRequest } = require('./requests')

/** @import { AskedEndpoint, Guard } from './gate' */
/** @import { Forwarding } from './requests' */

/** @typedef {{ origin?: unknown, method?: string, path?: unknown, headers?: any }} Dispatched */

/**
 * undici takes headers as `['name', 'value']`, as an object, or as pairs that can perhaps be read only once.
 * @type {(headers: any) => unknown[]}
 */
function listHeaders(headers) {
  if (Array.isArray(headers)) return [...headers]
  if (headers !== undefined && typeof headers !== 'object') throw new TypeError('The headers must be an object')
  const pairs = headers?.[Symbol.iterator] ? headers : Object.entries(headers ?? {})
  const list = []
  for (const [name, value] of pairs) list.push(name, value)
  return list
}

/** @type {(headers: unknown[], index: number, name: string) => boolean} */
const belongsTo = (headers, index, name) => String(headers[index - (index % 2)]).toLowerCase() === name

/**
 * For a request of `fetch`, which gives its headers as an object. Today's versions drop this one.
 * @type {(request: Dispatched) => boolean}
 */
const hasHostHeader = ({ headers }) => Object.keys(headers).some(name => name.length === 4 && /host/i.test(name))

/**
 * undici parses the origin with `new URL` too, so this is the host that it will hand to the connector.
 * @type {(request: Dispatched) => AskedEndpoint}
 */
function endpointOf({ origin }) {
  const { protocol, hostname, port } = new URL(String(origin))
  return { protocol, host: hostname, port }
}

/** @type {(request: Omit<Dispatched, 'headers'> & { headers: unknown[] }, forwarding: Forwarding) => Dispatched} */
function forward(request, { origin, login }) {
  const path = `${origin}${request.path}`
  if (login === undefined) return { ...request, path }
  // A redirect that undici 6 follows still has the login of the request before.
  const others = request.headers.filter((_, index) => !belongsTo(request.headers, index, 'proxy-authorization'))
  return { ...request, path, headers: [...others, 'proxy-authorization', login] }
}

/**
 * Gives a copy to send, since the caller may change its own object meanwhile. Throws, or rejects after a lookup.
 * @type {(guard: Guard, given: Dispatched) => Dispatched | Promise<Dispatched>}
 */
function screenDispatched(guard, given) {
  const headers = listHeaders(given.headers)
  const request = { ...given, origin: String(given.origin), headers }
  const hosts = []
  for (let index = 1; index < headers.length; index += 2) {
    if (belongsTo(headers, index, 'host') && headers[index] !== undefined) hosts.push(String(headers[index]))
  }
  const head = { method: given.method, path: `${given.path}`, hosts }
  const { lookup, forwarding } = screenRequest(guard, endpointOf(request), head)
  const passed = forwarding ? forward(request, forwarding) : request
  return lookup ? lookup.then(() => passed) : passed
}

/**
 * A handler has the first method in undici 8, the second in undici 6, and either in undici 7.
 * @type {(handler: any, error: unknown) => void}
 */
const failHandler = (handler, error) =>
  handler.onResponseError ? handler.onResponseError(null, error) : handler.onError(error)

module.exports = { endpointOf, failHandler, hasHostHeader, screenDispatched }
