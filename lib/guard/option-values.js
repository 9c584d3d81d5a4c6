'use strict'

// Checks the values of the guards' options. Node and undici would ignore some bad ones: a `timeout` of '1s' never runs
// out, and a `keepAlive` of 'false' is true.

const { badOption } = require('../policy/read-options')
const { tls } = require('./builtins')
const { hidingValues } = require('./node-errors')

/** `fetch` follows no more. */
const MOST_REDIRECTS = 20

/** @type {(names: string) => string[]} */
const words = names => names.trim().split(/\s+/)

/** @type {(value: unknown, least: number) => boolean} */
const isNumberFrom = (value, least) => typeof value === 'number' && value >= least

/** @type {[names: string, expected: string, isGood: (value: any) => boolean][]} */
const RULES = [
  ['timeout connectTimeout', 'a number of milliseconds', value => isNumberFrom(value, 0)],
  ['totalTimeout', 'a number of milliseconds from 1 up, or Infinity', value => isNumberFrom(value, 1)],
  ['maxResponseSize', 'a number of bytes, or Infinity', value => isNumberFrom(value, 0)],
  [
    'maxRedirects',
    `a whole number from 0 to ${MOST_REDIRECTS}`,
    value => Number.isInteger(value) && value >= 0 && value <= MOST_REDIRECTS
  ],
  ['maxOrigins', 'a number from 1 up', value => isNumberFrom(value, 1)],
  [
    `agentKeepAliveTimeoutBuffer keepAliveInitialDelay keepAliveMsecs maxCachedSessions maxFreeSockets maxSockets
    pipelining`,
    'a number from 0 up',
    value => isNumberFrom(value, 0)
  ],
  ['clientTtl', 'a number of milliseconds', value => value === null || isNumberFrom(value, 0)],
  [
    `allowH2 allowHalfOpen autoSelectFamily keepAlive noDelay preferH2 proxyResolves rejectUnauthorized
    strictContentLength useMilo`,
    'true or false',
    value => typeof value === 'boolean'
  ],
  ['lookup', 'a function like dns.lookup', value => value === false || typeof value === 'function'],
  ['signal', 'an AbortSignal', value => typeof value?.aborted === 'boolean'],
  ['blockList', 'a net.BlockList', value => typeof value?.check === 'function']
]

const RULE_OF = new Map(RULES.flatMap(([names, ...rule]) => words(names).map(name => [name, rule])))

/** Node checks these itself, but only when it needs them. */
const TLS_CONTEXT_OPTIONS = words(`
  ca cert ciphers crl ecdhCurve key maxVersion minVersion passphrase pfx secureProtocol sigalgs`)

/** @type {(stated: Map<string, unknown>) => void} */
function checkValues(stated) {
  for (const [name, value] of stated) {
    const [expected, isGood] = RULE_OF.get(name) ?? []
    if (expected && !isGood?.(value)) throw badOption(name, expected, value)
  }
  const forTls = [...stated].filter(([name]) => TLS_CONTEXT_OPTIONS.includes(name))
  if (forTls.length > 0) hidingValues(() => tls.createSecureContext(Object.fromEntries(forTls)))
}

module.exports = { MOST_REDIRECTS, checkValues, words }
