'use strict'

// Screens a request before a client's pool gets it. The checks on a new connection are not enough for three kinds:
// one that reuses a socket, one that goes through the guard's proxy, and one that asks its server to pass it on.

const { net } = require('./builtins')
const { checkEndpoint, checkRequest, checkWithoutConnecting, refusalError } = require('./gate')
const { lookupTimeoutError, startTimer } = require('./timeouts')

/** @import { AskedEndpoint, Guard } from './gate' */

/** @typedef {{ method?: string, path: string }} RequestLine */
/** @typedef {{ protocol: string, host: string, port: string, path: string }} Target */

/**
 * `undefined` lets a request go at once. A promise gives the error that it must fail with, or else lets it go then.
 * @typedef {Promise<Error | undefined> | undefined} Screening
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
 * @type {(line: RequestLine) => Target | undefined}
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

/** @type {(guard: Guard, target: Target) => void} */
function checkTarget({ policy }, target) {
  checkRequest(policy, target, target.path)
  // The proxy gets the host as it is written. It may read `010.0.0.1` as 10.0.0.1, where the core has judged 8.0.0.1.
  const { host } = checkEndpoint(policy, target)
  const written = target.host.toLowerCase()
  const isIpv6 = net.isIPv6(written.slice(1, -1))
  if (written !== host && !isIpv6) throw refusalError(policy, target, 'INVALID_HOST')
}

/** @type {(guard: Guard, endpoint: AskedEndpoint) => Promise<Error | undefined>} */
function screenAddresses(guard, endpoint) {
  return new Promise(resolve => {
    const timer = startTimer(guard.timeout, () => resolve(lookupTimeoutError(guard.timeout)))?.unref()
    checkWithoutConnecting(guard, endpoint)
      .then(() => resolve(undefined), resolve)
      .finally(() => clearTimeout(timer))
  })
}

/**
 * Screens the target alone, for a request that another program's proxy is about to get.
 * @type {(guard: Guard, line: RequestLine) => Screening}
 */
function screenTarget(guard, line) {
  try {
    const target = targetOf(line)
    if (target === undefined) return undefined
    checkTarget(guard, target)
    return screenAddresses(guard, target)
  } catch (error) {
    return Promise.resolve(/** @type {Error} */ (error))
  }
}

/**
 * @param {Guard} guard
 * @param {AskedEndpoint} endpoint Where the client sends the request, or has the guard's proxy send it.
 * @param {RequestLine} line
 * @param {boolean} isProxied If so, no socket of the guard's may get to check the endpoint's addresses.
 * @returns {Screening}
 */
function screenRequest(guard, endpoint, line, isProxied) {
  try {
    checkRequest(guard.policy, endpoint, line.path)
  } catch (error) {
    return Promise.resolve(/** @type {Error} */ (error))
  }
  if (!isProxied) return screenTarget(guard, line)
  return screenAddresses(guard, endpoint).then(error => error ?? screenTarget(guard, line))
}

module.exports = { screenRequest, screenTarget, targetOf }
