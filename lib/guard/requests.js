'use strict'

// Screens a request before a client's pool gets it. A connection knows only a host and a port, but a request also has
// a path and a `Host` header, and may ask its server to pass it on.

const { net } = require('./builtins')
const { authorityOf, checkEndpoint, checkForProxy, checkHostHeader, checkRequest, refusalError } = require('./gate')
const { forwardingProxyFor } = require('./proxy')
const { waitForLookup } = require('./timeouts')

/** @import { AskedEndpoint, Guard } from './gate' */

/** @typedef {{ method?: string, path: string, hosts: string[] }} Head `hosts` has the value of each `Host` header. */
/** @typedef {{ protocol: string, host: string, port: string, path: string }} Target */
/** @typedef {{ origin: string, login: string | undefined }} Forwarding What a proxy needs to pass a request on. */

/**
 * @typedef {object} Screening
 * @property {Promise<unknown>} [lookup] The request must wait for this, and fail if it rejects.
 * @property {Forwarding} [forwarding] The request goes to the guard's proxy with no tunnel.
 */

const ABSOLUTE_TARGET = /^(?<protocol>[a-z][a-z\d+.-]*:)(?:\/\/(?<authority>[^/]*))?(?<path>.*)$/is
const HOST_AND_PORT = /^(?<host>\[[^\]]*\]|[^:]*):?(?<port>.*)$/s

/** @type {(authority: string) => { host: string, port: string }} */
const splitAuthority = authority => /** @type {any} */ (HOST_AND_PORT.exec(authority)).groups

/**
 * Where `GET http://example.com/a` or `CONNECT example.com:443` asks a proxy to go. `undefined` for `GET /a`.
 *
 * The text is only cut, and not parsed as a URL. A browser reads `http://example.com\@10.0.0.1/` as example.com and a
 * proxy may not, so all of that is handed to the core as the host, which refuses it.
 * @type {(head: Omit<Head, 'hosts'>) => Target | undefined}
 */
function targetOf({ method, path }) {
  if (path.startsWith('/')) return undefined
  if (method === 'CONNECT') {
    const { host, port } = splitAuthority(path)
    // A tunnel has no scheme, so its port stands for one. It has no path either, so entries with one refuse it.
    return { protocol: port === '80' ? 'http:' : 'https:', host, port, path: '' }
  }
  const parts = ABSOLUTE_TARGET.exec(path)?.groups
  return parts && { protocol: parts.protocol.toLowerCase(), ...splitAuthority(parts.authority ?? ''), path: parts.path }
}

/** @type {(guard: Guard, endpoint: AskedEndpoint) => Promise<unknown>} */
const screenAddresses = (guard, endpoint) => waitForLookup(checkForProxy(guard, endpoint), guard.timeout)

/**
 * Screens the target of a request that another program's proxy is about to get. Throws, or rejects after the lookup.
 * @type {(guard: Guard, target: Target) => Promise<unknown>}
 */
function screenTarget(guard, target) {
  const { policy } = guard
  checkRequest(policy, target, target.path)
  // The proxy gets the host as it is written. It may read `010.0.0.1` as 10.0.0.1, where the core has judged 8.0.0.1.
  const { host } = checkEndpoint(policy, target)
  const written = target.host.toLowerCase()
  const isIpv6 = net.isIPv6(written.slice(1, -1))
  if (written !== host && !isIpv6) throw refusalError(policy, target, 'INVALID_HOST')
  return screenAddresses(guard, target)
}

/**
 * Throws for a `Host` header that names another host than the request does, if the host lists refuse that one.
 * @type {(guard: Guard, endpoint: AskedEndpoint, head: Head) => void}
 */
function checkHosts({ policy }, endpoint, head) {
  for (const value of head.hosts) {
    const { host, port } = splitAuthority(value.trim())
    // A server ignores the port here. But in `example.com:1@other.example`, it is no port.
    const name = /^\d*$/.test(port) ? host : value
    if (name === endpoint.host) continue
    const destination = targetOf(head) ?? { ...endpoint, path: head.path }
    if (name !== destination.host) checkHostHeader(policy, { ...destination, host: name }, destination.path)
  }
}

/**
 * Throws for a request that is refused without a lookup.
 * @type {(guard: Guard, endpoint: AskedEndpoint, head: Head) => Screening}
 */
function screenRequest(guard, endpoint, head) {
  const { policy, proxies } = guard
  checkRequest(policy, endpoint, head.path)
  checkHosts(guard, endpoint, head)
  const checked = proxies?.resolves && checkEndpoint(policy, endpoint)
  const proxy = checked && forwardingProxyFor(proxies, checked)
  if (!proxy) {
    const target = targetOf(head)
    return { lookup: target && screenTarget(guard, target) }
  }
  // After the origin, a path such as `@10.0.0.1/` would name another host.
  if (!head.path.startsWith('/')) throw refusalError(policy, endpoint, 'INVALID_HOST')
  const origin = `http://${authorityOf(checked).replace(/:80$/, '')}`
  return { lookup: screenAddresses(guard, endpoint), forwarding: { origin, login: proxy.login } }
}

module.exports = { checkHosts, screenRequest, screenTarget, targetOf }
