'use strict'

const { DEFAULT_POLICY } = require('../compiled-policy')
const { compiledOf } = require('../policy')
const { badOption, readOptions } = require('../read-options')
const { OPTION_NAMES } = require('../settings')

// Listed, so that a misspelt policy option cannot pass for one of Node's. Those that would pick the destination
// (`host`, `path`, `socket`, `socketPath`, `proxyEnv`) are left out on purpose.
const NODE_OPTIONS = `
  agentKeepAliveTimeoutBuffer defaultPort keepAlive keepAliveMsecs maxCachedSessions maxFreeSockets maxSockets
  maxTotalSockets scheduling timeout

  allowH2 allowHalfOpen autoSelectFamily autoSelectFamilyAttemptTimeout blockList family highWaterMark hints
  keepAliveInitialDelay localAddress localPort lookup noDelay signal

  ALPNProtocols allowPartialTrustChain ca cert checkServerIdentity ciphers clientCertEngine crl dhparam ecdhCurve
  enableTrace honorCipherOrder key maxVersion minDHSize minVersion passphrase pfx privateKeyEngine privateKeyIdentifier
  pskCallback rejectUnauthorized requestCert requestOCSP secureContext secureOptions secureProtocol servername session
  sessionIdContext sessionTimeout sigalgs ticketKeys`
  .trim()
  .split(/\s+/)

/**
 * Takes a policy, `{ policy }` or a policy's options, beside Node's. The guard derives a policy of its own, so it goes on
 * working after the caller's is disposed.
 * @param {unknown} options
 * @returns {{ policy: import('../compiled-policy').CompiledPolicy, nodeOptions: Record<string, any> }}
 */
function splitOptions(options = {}) {
  const stated = readOptions(compiledOf(options) ? { policy: options } : options, ['policy', ...OPTION_NAMES, ...NODE_OPTIONS])
  /** @type {(names: string[]) => Map<string, any>} */
  const only = names => new Map([...stated].filter(([name]) => names.includes(name)))
  const changes = only(OPTION_NAMES)
  const original = stated.has('policy') ? compiledOf(stated.get('policy')) : DEFAULT_POLICY
  if (original === undefined) throw badOption('policy', 'a policy from createPolicy', stated.get('policy'))
  if (stated.has('policy') && changes.size > 0) {
    throw new TypeError(`Option ${[...changes.keys()][0]} cannot go with policy. Use policy.with to change it.`)
  }
  if (stated.has('lookup') && typeof stated.get('lookup') !== 'function') {
    throw badOption('lookup', 'a function like dns.lookup', stated.get('lookup'))
  }
  if (!changes.has('network') && !original.states('network')) changes.set('network', 'public')
  // With no prototype, so that one that was not stated reads as undefined.
  return { policy: original.derive(changes), nodeOptions: Object.setPrototypeOf(Object.fromEntries(only(NODE_OPTIONS)), null) }
}

module.exports = { splitOptions }
