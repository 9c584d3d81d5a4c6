'use strict'

// The options of the guards: which there are, and whom each is for.

const { DEFAULT_POLICY } = require('../policy/compiled')
const { compiledOf } = require('../policy')
const { OPTION_NAMES } = require('../policy/is-options')
const { badOption, checkNotPolicy, invalid, readOptions } = require('../policy/read-options')
const { readProxy } = require('./proxy')
const { DEFAULT_TIMEOUT } = require('./timeouts')

/** @import { CompiledPolicy } from '../policy/compiled' */

/**
 * @typedef {object} Settings
 * @property {import('./gate').Guard} guard
 * @property {Record<string, any>} nodeOptions For Node's agents, sockets and TLS.
 * @property {Record<string, any>} agentOptions For undici's `Agent`.
 * @property {import('./proxy').Proxies | undefined} proxies
 * @property {boolean} statesProxy Whether the caller has said if there is to be a proxy, even if there is none.
 */

/** @type {(names: string) => string[]} */
const words = names => names.trim().split(/\s+/)

/** @type {(names: string, advice: string) => [string, string][]} */
const withAdvice = (names, advice) => words(names).map(name => [name, advice])

const FOR_SERVERS = withAdvice(
  'dhparam honorCipherOrder requestCert sessionIdContext sessionTimeout ticketKeys',
  'It is for a TLS server.'
)
/** Options that would have no effect, each with what to do instead. */
const NOT_FOR_AGENTS = new Map([...FOR_SERVERS, ...withAdvice('allowH2 preferH2', "Node's agents speak only HTTP/1.")])
const NOT_FOR_CONNECTOR = new Map([
  ...FOR_SERVERS,
  ...withAdvice('defaultPort', 'The URL gives the port.'),
  ...withAdvice(
    'agentKeepAliveTimeoutBuffer maxFreeSockets maxSockets maxTotalSockets scheduling',
    "undici's Agent keeps the pool: see its options, such as connections."
  )
])
const NOT_FOR_FETCH = new Map([
  ...NOT_FOR_CONNECTOR,
  ...withAdvice('signal', 'Give it to each call of fetch.'),
  ...withAdvice('maxRedirections', 'Give each call of fetch the option redirect.')
])

/** Options that throw, each with what to do instead. */
const REFUSED = new Map([
  ...withAdvice(
    'proxyEnv httpProxy httpsProxy noProxy',
    'Give createAgents or createFetch proxy: true, which reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY.'
  ),
  ...withAdvice('connect tls', 'Put options such as ca beside the others.')
])

// Listed, so that a misspelt policy option cannot pass for one of Node's. Those that would pick the destination
// (`host`, `path`, `socket`, `socketPath`, `proxyEnv`) are left out on purpose.
const NODE_OPTIONS = [
  ...new Set([...NOT_FOR_AGENTS.keys(), ...NOT_FOR_CONNECTOR.keys()]),
  ...words(`
    allowHalfOpen autoSelectFamily autoSelectFamilyAttemptTimeout blockList family highWaterMark hints keepAlive
    keepAliveInitialDelay keepAliveMsecs localAddress localPort lookup noDelay signal timeout typeOfService

    ALPNProtocols allowPartialTrustChain ca cert certificateCompression checkServerIdentity ciphers clientCertEngine
    crl ecdhCurve enableTrace key maxCachedSessions maxVersion minDHSize minVersion passphrase pfx privateKeyEngine
    privateKeyIdentifier pskCallback rejectUnauthorized requestOCSP secureContext secureOptions secureProtocol
    servername session sigalgs`)
]

// undici's, in versions 6 to 8. Those that would go around the connector (`connect`, `factory`, `socketPath`, `tls`,
// `interceptors`) are left out on purpose.
const AGENT_OPTIONS = words(`
  bodyTimeout clientTtl connectTimeout connectionWindowSize connections eventSource h2Options headersTimeout
  initialWindowSize keepAliveMaxTimeout keepAliveTimeout keepAliveTimeoutThreshold maxConcurrentStreams
  maxHeaderSize maxOrigins maxRedirections maxRequestsPerClient maxResponseSize pingInterval pipelining
  strictContentLength useMilo webSocket`)

/** @type {(options: any, takesProxy: boolean) => void} */
function checkNotRefused(options, takesProxy) {
  const names = Object.keys(options ?? {})
  const refused = names.find(name => REFUSED.has(name))
  if (refused) throw invalid(`The guard does not take the option ${refused}. ${REFUSED.get(refused)}`)
  if (!takesProxy && names.includes('proxy') && options.proxy !== undefined) {
    throw invalid('Option proxy is only for createFetch and createAgents')
  }
}

/**
 * The guard derives a policy of its own, so it works after the caller's is disposed.
 * @type {(given: unknown, changes: Map<string, unknown>) => CompiledPolicy}
 */
function derivePolicy(given, changes) {
  const original = given === undefined ? DEFAULT_POLICY : compiledOf(given)
  if (original === undefined) {
    checkNotPolicy(given)
    throw badOption('policy', 'a policy from createPolicy', given)
  }
  if (given !== undefined && changes.size > 0) {
    throw invalid(`Option ${[...changes.keys()][0]} cannot go with policy. Use policy.with to change it.`)
  }
  if (!changes.has('network') && !original.states('network')) changes.set('network', 'public')
  return original.derive(changes)
}

/** @type {(lookup: unknown, proxy: unknown) => void} */
function checkLookup(lookup, proxy) {
  if (lookup === undefined || typeof lookup === 'function') return
  if (lookup !== false) throw badOption('lookup', 'a function like dns.lookup', lookup)
  if (!proxy) throw invalid('Option lookup can be false only beside the option proxy, which then looks names up')
}

/**
 * A timeout such as `'1s'` would never run out.
 * @type {(timeout: unknown) => number}
 */
function readTimeout(timeout = DEFAULT_TIMEOUT) {
  if (typeof timeout === 'number' && timeout >= 0) return timeout
  throw badOption('timeout or connectTimeout', 'a number of milliseconds', timeout)
}

/**
 * Sorts a guard's options. They may be a policy, or an object with either `policy` or a policy's options.
 * @param {unknown} options
 * @param {object} kind Which guard they are for.
 * @param {Map<string, string>} [kind.unused] The options that it cannot apply, each with what to do instead.
 * @param {string[]} [kind.agentNames] Further options, for undici's `Agent`.
 * @param {boolean} [kind.takesProxy]
 * @returns {Settings}
 */
function splitOptions(options = {}, { unused = new Map(), agentNames = [], takesProxy = false }) {
  const given = compiledOf(options) ? { policy: options } : options
  checkNotRefused(given, takesProxy)
  const stated = readOptions(given, ['policy', 'proxy', ...OPTION_NAMES, ...NODE_OPTIONS, ...agentNames])
  const proxy = takesProxy ? stated.get('proxy') : undefined
  const proxies = readProxy(proxy)
  const lookup = stated.get('lookup')
  checkLookup(lookup, proxy)
  // A request that NO_PROXY sends directly still needs a lookup, and gets Node's.
  if (lookup === false) stated.delete('lookup')
  for (const [name, advice] of unused) {
    if (stated.has(name)) throw invalid(`The guard does not take the option ${name} here. ${advice}`)
  }
  const timeout = readTimeout(stated.has('connectTimeout') ? stated.get('connectTimeout') : stated.get('timeout'))
  stated.delete('connectTimeout')

  /** @type {(names: string[]) => Map<string, any>} */
  const only = names => new Map([...stated].filter(([name]) => names.includes(name)))
  /**
   * The object has no prototype, so an option that was not stated cannot come from Object.prototype.
   * @type {(names: string[]) => Record<string, any>}
   */
  const asObject = names => Object.setPrototypeOf(Object.fromEntries(only(names)), null)
  const guard = {
    policy: derivePolicy(stated.get('policy'), only(OPTION_NAMES)),
    // With `proxy: true` the environment may name no proxy, and then nobody else would look a name up.
    lookup: proxies ? lookup : stated.get('lookup'),
    blockList: stated.get('blockList'),
    timeout
  }
  const statesProxy = proxy !== undefined
  return { guard, nodeOptions: asObject(NODE_OPTIONS), agentOptions: asObject(agentNames), proxies, statesProxy }
}

module.exports = { AGENT_OPTIONS, NODE_OPTIONS, NOT_FOR_AGENTS, NOT_FOR_CONNECTOR, NOT_FOR_FETCH, splitOptions }
