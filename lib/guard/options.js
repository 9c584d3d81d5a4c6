'use strict'

const { DEFAULT_POLICY } = require('../policy/compiled')
const { compiledOf } = require('../policy')
const { badOption, checkNotPolicy, invalid, readOptions } = require('../policy/read-options')
const { OPTION_NAMES } = require('../policy/settings')

/** @import { CompiledPolicy } from '../policy/compiled' */

/** @type {(names: string) => string[]} */
const words = names => names.trim().split(/\s+/)

/** @type {(names: string, advice: string) => [string, string][]} */
const withAdvice = (names, advice) => words(names).map(name => [name, advice])

const FOR_SERVERS = withAdvice(
  'dhparam honorCipherOrder requestCert sessionIdContext sessionTimeout ticketKeys',
  'It is for a TLS server.'
)
/** Options that would have no effect, each with what to do instead. */
const AGENTS_IGNORE = new Map([...FOR_SERVERS, ...withAdvice('allowH2 preferH2', "Node's agents speak only HTTP/1.")])
const CONNECTOR_IGNORES = new Map([
  ...FOR_SERVERS,
  ...withAdvice('defaultPort', 'The URL gives the port.'),
  ...withAdvice(
    'agentKeepAliveTimeoutBuffer maxFreeSockets maxSockets maxTotalSockets scheduling',
    "undici's Agent keeps the pool: see its options, such as connections."
  )
])

// Listed, so that a misspelt policy option cannot pass for one of Node's. Those that would pick the destination
// (`host`, `path`, `socket`, `socketPath`, `proxyEnv`) are left out on purpose.
const NODE_OPTIONS = [
  ...new Set([...AGENTS_IGNORE.keys(), ...CONNECTOR_IGNORES.keys()]),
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

/** @type {Set<string>} A server may make a guard for each request. */
const warned = new Set()

/**
 * It does not throw, since programs that pass such an option must keep working.
 * @type {(name: string, advice: string) => void}
 */
function warnOnce(name, advice) {
  if (!warned.has(name)) {
    process.emitWarning(`The guard does not take the option ${name} here. ${advice}`, {
      code: 'IS_URL_HTTP_UNUSED_OPTION'
    })
  }
  warned.add(name)
}

/**
 * Sorts a guard's options into a policy, Node's options and undici's. They may be a policy, or an object with either
 * `policy` or a policy's options. The guard derives a policy of its own, so it works after the caller's is disposed.
 * @param {unknown} options
 * @param {Map<string, string>} unused The options to leave out, with a warning.
 * @param {string[]} agentNames Further options, for undici's `Agent`.
 * @returns {{ policy: CompiledPolicy, nodeOptions: Record<string, any>, agentOptions: Record<string, any> }}
 */
function splitOptions(options = {}, unused = new Map(), agentNames = []) {
  const given = compiledOf(options) ? { policy: options } : options
  const stated = readOptions(given, ['policy', ...OPTION_NAMES, ...NODE_OPTIONS, ...agentNames])
  /** @type {(names: string[]) => Map<string, any>} */
  const only = names => new Map([...stated].filter(([name]) => names.includes(name)))
  const changes = only(OPTION_NAMES)
  const original = stated.has('policy') ? compiledOf(stated.get('policy')) : DEFAULT_POLICY
  if (original === undefined) {
    checkNotPolicy(stated.get('policy'))
    throw badOption('policy', 'a policy from createPolicy', stated.get('policy'))
  }
  if (stated.has('policy') && changes.size > 0) {
    throw invalid(`Option ${[...changes.keys()][0]} cannot go with policy. Use policy.with to change it.`)
  }
  if (stated.has('lookup') && typeof stated.get('lookup') !== 'function') {
    throw badOption('lookup', 'a function like dns.lookup', stated.get('lookup'))
  }
  for (const [name, advice] of unused) {
    if (stated.has(name)) warnOnce(name, advice)
    stated.delete(name)
  }
  if (!changes.has('network') && !original.states('network')) changes.set('network', 'public')
  /**
   * The object has no prototype, so an option that was not stated cannot come from Object.prototype.
   * @type {(names: string[]) => Record<string, any>}
   */
  const asObject = names => Object.setPrototypeOf(Object.fromEntries(only(names)), null)
  return { policy: original.derive(changes), nodeOptions: asObject(NODE_OPTIONS), agentOptions: asObject(agentNames) }
}

module.exports = { AGENTS_IGNORE, AGENT_OPTIONS, CONNECTOR_IGNORES, splitOptions }
