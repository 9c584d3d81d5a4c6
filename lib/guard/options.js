'use strict'

// The options of the guards: which there are, and whom each is for.

const { DEFAULT_POLICY } = require('../policy/compiled')
const { compiledOf } = require('../policy')
const { OPTION_NAMES } = require('../policy/is-options')
const { invalid } = require('../invalid')
const { badOption, checkNotPolicy, readOptions } = require('../policy/read-options')
const { MOST_REDIRECTS, checkValues, words } = require('./option-values')
const { readProxies } = require('./proxy')

/** @import { CompiledPolicy } from '../policy/compiled' */

/** @typedef {typeof DEFAULT_LIMITS} Limits */

/**
 * @typedef {object} Settings
 * @property {import('./gate').Guard} guard
 * @property {Record<string, any>} nodeOptions For Node's agents, sockets and TLS.
 * @property {Record<string, any>} agentOptions For undici.
 * @property {Limits} limits
 */

/**
 * What one kind of guard takes.
 * @typedef {object} Kind
 * @property {string[]} names Every option that it knows of.
 * @property {Map<string, string>} advice The options that it cannot apply, each with what to do instead.
 * @property {string[]} agentNames The options that it hands to undici.
 */

/** It is undici's default. */
const DEFAULT_TIMEOUT = 10_000
const DEFAULT_LIMITS = { maxResponseSize: 100_000_000, totalTimeout: 300_000, maxRedirects: MOST_REDIRECTS }
const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS)

/** @type {(names: string, advice: string) => [string, string][]} */
const withAdvice = (names, advice) => words(names).map(name => [name, advice])

// Listed, so that a misspelt policy option cannot pass for one of Node's. Those that would pick the destination
// (`host`, `path`, `socket`, `socketPath`) are left out on purpose.
const NODE_OPTIONS = words(`
  agentKeepAliveTimeoutBuffer defaultPort maxFreeSockets maxSockets maxTotalSockets scheduling

  allowHalfOpen autoSelectFamily autoSelectFamilyAttemptTimeout blockList family highWaterMark hints keepAlive
  keepAliveInitialDelay keepAliveMsecs localAddress localPort lookup noDelay signal timeout typeOfService

  ALPNProtocols allowH2 allowPartialTrustChain ca cert certificateCompression checkServerIdentity ciphers
  clientCertEngine crl ecdhCurve enableTrace key maxCachedSessions maxVersion minDHSize minVersion passphrase pfx
  preferH2 privateKeyEngine privateKeyIdentifier pskCallback rejectUnauthorized requestOCSP secureContext
  secureOptions secureProtocol servername session sigalgs`)

// undici's, in versions 6 to 8. Those that would go around the connector (`factory`, `socketPath`, `interceptors`) are
// left out on purpose.
const AGENT_OPTIONS = words(`
  bodyTimeout clientTtl connectTimeout connectionWindowSize connections eventSource h2Options headersTimeout
  initialWindowSize keepAliveMaxTimeout keepAliveTimeout keepAliveTimeoutThreshold maxConcurrentStreams
  maxHeaderSize maxOrigins maxRedirections maxRequestsPerClient maxResponseSize pingInterval pipelining
  strictContentLength useMilo webSocket`)

const UNUSED_BY_ALL = [
  ...withAdvice(
    'proxyEnv httpProxy httpsProxy noProxy',
    'Give it proxy: true, which reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY.'
  ),
  ...withAdvice('connect tls', 'Put options such as ca beside the others.'),
  ...withAdvice(
    'dhparam honorCipherOrder requestCert sessionIdContext sessionTimeout ticketKeys',
    'It is for a TLS server.'
  )
]
const UNUSED_BY_UNDICI = [
  ...withAdvice('defaultPort', 'The URL gives the port.'),
  ...withAdvice(
    'agentKeepAliveTimeoutBuffer maxFreeSockets maxSockets maxTotalSockets scheduling',
    'undici keeps the pool: see its options, such as connections.'
  )
]
const ONLY_FOR_FETCH = 'It is for createFetch. Other clients have limits of their own.'
const ALL_LIMITS = withAdvice(LIMIT_NAMES.join(' '), ONLY_FOR_FETCH)

const GUARD_OPTIONS = ['policy', 'proxy', 'proxyResolves', ...LIMIT_NAMES, ...OPTION_NAMES, ...NODE_OPTIONS]

/** @type {(unused: [string, string][], agentNames?: string[]) => Kind} */
function createKind(unused, agentNames = []) {
  const advice = new Map([...UNUSED_BY_ALL, ...unused])
  return { names: [...new Set([...GUARD_OPTIONS, ...agentNames, ...advice.keys()])], advice, agentNames }
}

const FOR_AGENTS = createKind([...ALL_LIMITS, ...withAdvice('allowH2 preferH2', "Node's agents speak only HTTP/1.")])
const FOR_CONNECTOR = createKind([...ALL_LIMITS, ...UNUSED_BY_UNDICI])
const FOR_DISPATCHER = createKind(
  [...withAdvice('totalTimeout maxRedirects', ONLY_FOR_FETCH), ...UNUSED_BY_UNDICI],
  AGENT_OPTIONS
)
const FOR_FETCH = createKind(
  [
    ...UNUSED_BY_UNDICI,
    ...withAdvice('signal', 'Give it to each call of fetch.'),
    ...withAdvice('maxRedirections', 'Use maxRedirects, or give each call of fetch the option redirect.'),
    ...withAdvice('eventSource webSocket', 'It is for createDispatcher.')
  ],
  AGENT_OPTIONS.filter(name => !LIMIT_NAMES.includes(name))
)
/** It takes the options of any guard, so that one object can serve both. */
const FOR_DESTINATION = createKind([], AGENT_OPTIONS)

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

/**
 * Sorts a guard's options. They may be a policy, or an object with either `policy` or a policy's options.
 * @type {(options: unknown, kind: Kind, usesProxyByDefault?: boolean) => Settings}
 */
function splitOptions(options = {}, { names, advice, agentNames }, usesProxyByDefault = false) {
  const given = compiledOf(options) ? { policy: options } : options
  const stated = readOptions(given, names)
  for (const name of stated.keys()) {
    if (advice.has(name)) throw invalid(`The guard does not take the option ${name} here. ${advice.get(name)}`)
  }
  checkValues(stated)
  if (stated.has('timeout') && stated.has('connectTimeout')) {
    throw invalid('Option connectTimeout is another name for timeout. Give one of them.')
  }
  const timeout = stated.get('connectTimeout') ?? stated.get('timeout') ?? DEFAULT_TIMEOUT
  stated.delete('connectTimeout')
  if (usesProxyByDefault && !stated.has('proxy')) stated.set('proxy', true)
  const proxies = readProxies(stated)
  const lookup = stated.get('lookup')
  // A request that does not go through the proxy still needs a lookup, and gets Node's.
  if (lookup === false) stated.delete('lookup')

  /** @type {(group: string[]) => Map<string, any>} */
  const only = group => new Map([...stated].filter(([name]) => group.includes(name)))
  /**
   * The object has no prototype, so an option that was not stated cannot come from Object.prototype.
   * @type {(group: string[]) => Record<string, any>}
   */
  const asObject = group => Object.setPrototypeOf(Object.fromEntries(only(group)), null)
  const policy = derivePolicy(stated.get('policy'), only(OPTION_NAMES))
  return {
    guard: { policy, lookup, blockList: stated.get('blockList'), timeout, proxies },
    nodeOptions: asObject(NODE_OPTIONS),
    agentOptions: asObject(agentNames),
    limits: { ...DEFAULT_LIMITS, ...asObject(LIMIT_NAMES) }
  }
}

module.exports = {
  AGENT_OPTIONS,
  FOR_AGENTS,
  FOR_CONNECTOR,
  FOR_DESTINATION,
  FOR_DISPATCHER,
  FOR_FETCH,
  GUARD_OPTIONS,
  NODE_OPTIONS,
  splitOptions
}
