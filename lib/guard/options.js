'use strict'

const { badOption } = require('../bad-option')
const { POLICY_OPTIONS, readOptions } = require('../options')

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
 * @param {unknown} options
 * @returns {{ policyOptions: Record<string, any>, nodeOptions: Record<string, any> }}
 */
function splitOptions(options) {
  const entries = Object.entries(readOptions(options, [...POLICY_OPTIONS, ...NODE_OPTIONS]))
  /** @type {(names: string[]) => Record<string, any>} */
  const only = names => Object.fromEntries(entries.filter(([name]) => names.includes(name)))
  const nodeOptions = only(NODE_OPTIONS)
  if ('lookup' in nodeOptions && typeof nodeOptions.lookup !== 'function') {
    throw badOption('lookup', 'a function like dns.lookup', nodeOptions.lookup)
  }
  return { policyOptions: { network: 'public', ...only(POLICY_OPTIONS) }, nodeOptions }
}

module.exports = { splitOptions }
