'use strict'

// Reads which proxy to use. Talking to it, and matching hosts against NO_PROXY, is left to undici and to Node.

const { invalid, tagOf } = require('../policy/read-options')
const { http } = require('./builtins')
const { warnOnce } = require('./warn-once')

/**
 * The names are those of undici's `EnvHttpProxyAgent`. An empty string is no proxy.
 * @typedef {{ httpProxy: string, httpsProxy: string, noProxy: string }} Proxies
 */

/** @type {(name: string) => string} */
const variable = name => process.env[name.toLowerCase()] || process.env[name] || ''

/**
 * Node would pass over `proxy.internal:3128` in silence and connect directly, and undici would quote it in an error.
 * A proxy's URL often has a password, so this error shows none of it.
 * @type {(value: unknown, complaint: string) => string}
 */
function toProxyUrl(value, complaint) {
  try {
    const { href, protocol, pathname, search, hash, username, password } = new URL(String(value))
    // It throws on a bare `%`, as it would later in Node and in undici.
    decodeURIComponent(username + password)
    // In `http://me:123/456@proxy.internal` the password has become a port and a path, and `me` the host.
    const isOnlyOrigin = pathname + search + hash === '/'
    if (isOnlyOrigin && (protocol === 'http:' || protocol === 'https:')) return href
  } catch {
    // The error below covers this too.
  }
  throw invalid(`${complaint} an http(s) URL such as http://proxy.internal:3128, with any password percent-encoded`)
}

/** @type {() => Proxies | undefined} */
function proxiesOfEnvironment() {
  const [httpProxy, httpsProxy] = ['HTTP_PROXY', 'HTTPS_PROXY'].map(
    name => variable(name) && toProxyUrl(variable(name), `Option proxy reads ${name}, which must be`)
  )
  if (!httpProxy && !httpsProxy) return undefined
  // With HTTP_PROXY alone, undici sends https through it and Node does not. Both guards do as undici does.
  return { httpProxy, httpsProxy: httpsProxy || httpProxy, noProxy: variable('NO_PROXY') }
}

/**
 * Reads the option `proxy`. Gives `undefined` if every request is to go directly.
 * @type {(value: unknown) => Proxies | undefined}
 */
function readProxy(value) {
  if (value === undefined || value === false) return undefined
  if (value === true) return proxiesOfEnvironment()
  const isText = typeof value === 'string' || tagOf(value) === '[object URL]'
  const href = toProxyUrl(isText ? value : '', 'Option proxy must be true, false or')
  return { httpProxy: href, httpsProxy: href, noProxy: '' }
}

/** For a guard that was given no `proxy`, in a program whose other requests go through one. */
function warnIfNodeUsesProxy() {
  // Deno has no such switch, and asks the user before each variable is read.
  if (process.versions.deno) return
  // `--use-env-proxy` and `http.setGlobalProxyFromEnv()` both leave `proxyEnv` on the global agent.
  const wasTold = process.env.NODE_USE_ENV_PROXY === '1' || /** @type {any} */ (http.globalAgent).options?.proxyEnv
  if (!wasTold || !(variable('HTTP_PROXY') || variable('HTTPS_PROXY'))) return
  warnOnce(
    'IS_URL_HTTP_UNUSED_PROXY',
    "Node was told to use the environment's proxy, but this guard connects directly. " +
      'Give createFetch or createAgents the option proxy: true to use it.'
  )
}

module.exports = { readProxy, warnIfNodeUsesProxy }
