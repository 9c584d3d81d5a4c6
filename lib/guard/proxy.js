'use strict'

// Which proxy a request goes through: the options `proxy` and `proxyResolves`, and the environment.

const { invalid } = require('../invalid')
const { tagOf } = require('../policy/read-options')
const { http, https, tls } = require('./builtins')

/**
 * It holds a password, so keep it off agents, sockets and requests, which end up in logged errors.
 * @typedef {object} Proxy
 * @property {import('node:tls').ConnectionOptions & { port: number }} address For `net.connect` or `tls.connect`.
 * @property {boolean} isSecure
 * @property {string | undefined} login The value of `Proxy-Authorization`.
 */

/**
 * @typedef {object} Proxies
 * @property {Record<string, Proxy | undefined>} byProtocol
 * @property {Bypass[]} bypasses
 * @property {boolean} resolves Whether the proxy is given names, and not addresses.
 */

/** @typedef {{ host: string, port: string | undefined, onlySubdomains: boolean }} Bypass An entry of NO_PROXY. */
/** @typedef {Record<string, string | undefined>} Environment */
/** @typedef {import('node:tls').SecureContextOptions['ca']} Authorities */

/** @type {(host: string) => string} */
const withoutBrackets = host => host.replace(/^\[(.*)\]$/, '$1')

/**
 * The option `ca` replaces the usual authorities for servers. A proxy's certificate may come from either.
 * @type {(ca: Authorities) => import('node:tls').SecureContext | undefined}
 */
function contextForProxy(ca) {
  if (ca === undefined) return undefined
  const usual = /** @type {any} */ (tls).getCACertificates?.() ?? tls.rootCertificates
  return tls.createSecureContext({ ca: usual.concat(ca) })
}

/**
 * A proxy's URL often has a password, so the error for a bad one shows none of it.
 * @type {(value: unknown, complaint: string, ca: Authorities) => Proxy}
 */
function toProxy(value, complaint, ca) {
  const refusal = `${complaint} an http(s) URL such as http://proxy.internal:3128, with any password percent-encoded`
  let url
  let credentials
  try {
    url = new URL(String(value))
    credentials = decodeURIComponent(`${url.username}:${url.password}`)
  } catch {
    throw invalid(refusal)
  }
  const isSecure = url.protocol === 'https:'
  // In `http://me:123/456@proxy.internal` the password has become a port and a path, and `me` the host.
  const isOnlyOrigin = url.pathname + url.search + url.hash === '/'
  if (!isOnlyOrigin || !(isSecure || url.protocol === 'http:')) throw invalid(refusal)
  const address = { host: withoutBrackets(url.hostname), port: Number(url.port || (isSecure ? 443 : 80)) }
  return {
    address: isSecure ? { ...address, secureContext: contextForProxy(ca) } : address,
    isSecure,
    login: credentials === ':' ? undefined : `Basic ${Buffer.from(credentials).toString('base64')}`
  }
}

/**
 * Reads an entry such as `billing`, `.corp.internal`, `*.corp.internal:8080`, `::1` or `[::1]:8080`.
 * @type {(entry: string) => Bypass}
 */
function toBypass(entry) {
  const [, host = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? []
  return { host: withoutBrackets(host).replace(/^\*?\.|\.$/g, ''), port, onlySubdomains: host.startsWith('*.') }
}

/** @type {(env: Environment, ca: Authorities) => Omit<Proxies, 'resolves'>} */
function proxiesOfEnvironment(env, ca) {
  /** @type {(name: string) => string} */
  const variable = name => env[name.toLowerCase()] || env[name] || ''
  const [forHttp, forHttps] = ['HTTP_PROXY', 'HTTPS_PROXY'].map(name =>
    variable(name) ? toProxy(variable(name), `Option proxy reads ${name}, which must be`, ca) : undefined
  )
  const entries = variable('NO_PROXY').match(/[^\s,]+/g) ?? []
  return {
    // With HTTP_PROXY alone, `fetch` sends https through it too.
    byProtocol: { 'http:': forHttp, 'https:': forHttps ?? forHttp },
    bypasses: entries.map(entry => toBypass(entry.toLowerCase()))
  }
}

/**
 * The variables from which Node takes its own proxy, if it has been told to use one.
 * @returns {Environment | undefined}
 */
function environmentOfNode() {
  // Deno has no such switch, and asks the user before each variable is read.
  if (process.versions.deno) return undefined
  // `http.setGlobalProxyFromEnv(env)` leaves its argument here. A guard's own agent has `true` in its place.
  const given = [http, https]
    .map(module => /** @type {any} */ (module.globalAgent).options?.proxyEnv)
    .find(env => env && typeof env === 'object')
  if (given) return given
  const flags = [...(process.env.NODE_OPTIONS ?? '').split(' '), ...process.execArgv]
  const lastFlag = flags.filter(flag => /^--(no-)?use-env-proxy$/.test(flag)).at(-1)
  const isTold = lastFlag ? lastFlag === '--use-env-proxy' : process.env.NODE_USE_ENV_PROXY === '1'
  return isTold ? process.env : undefined
}

/** @type {(proxy: unknown, ca: Authorities) => Omit<Proxies, 'resolves'> | undefined} */
function proxiesOfOption(proxy, ca) {
  if (proxy === false) return undefined
  if (proxy === undefined || proxy === true) {
    const env = proxy ? process.env : environmentOfNode()
    return env && proxiesOfEnvironment(env, ca)
  }
  const isText = typeof proxy === 'string' || tagOf(proxy) === '[object URL]'
  const only = toProxy(isText ? proxy : '', 'Option proxy must be true, false or', ca)
  return { byProtocol: { 'http:': only, 'https:': only }, bypasses: [] }
}

/**
 * Gives `undefined` if the guard is not to use a proxy.
 * @type {(stated: Map<string, any>) => Proxies | undefined}
 */
function readProxies(stated) {
  const proxies = proxiesOfOption(stated.get('proxy'), stated.get('ca'))
  const hasNoLookup = stated.get('lookup') === false
  const resolves = stated.get('proxyResolves') ?? hasNoLookup
  if (hasNoLookup && !resolves) throw invalid('Option lookup cannot be false while proxyResolves is false')
  if (resolves && !proxies) {
    const option = hasNoLookup ? 'lookup can be false' : 'proxyResolves can be true'
    throw invalid(`Option ${option} only beside the option proxy, which then looks names up`)
  }
  return proxies && { ...proxies, resolves }
}

/**
 * Gives `undefined` for a direct connection.
 * @param {Proxies | undefined} proxies
 * @param {import('./gate').Endpoint} endpoint
 * @returns {Proxy | undefined}
 */
function proxyFor(proxies, { protocol, host, port }) {
  if (proxies === undefined) return undefined
  const name = host.replace(/\.$/, '')
  /** @type {(bypass: Bypass) => boolean} */
  const covers = bypass =>
    (bypass.port === undefined || Number(bypass.port) === port) &&
    (bypass.host === '*' || name.endsWith(`.${bypass.host}`) || (name === bypass.host && !bypass.onlySubdomains))
  return proxies.bypasses.some(covers) ? undefined : proxies.byProtocol[protocol]
}

/**
 * The proxy that takes an endpoint's requests as `GET http://example.com/a`, with no tunnel. A `ws:` URL gets none
 * either, so it works only if the proxy passes upgrades on.
 * @type {typeof proxyFor}
 */
const forwardingProxyFor = (proxies, endpoint) =>
  proxies?.resolves && endpoint.protocol === 'http:' ? proxyFor(proxies, endpoint) : undefined

module.exports = { forwardingProxyFor, proxyFor, readProxies }
