'use strict'

// `createFetch`: the runtime's own `fetch`, always with a guarded dispatcher. undici's `fetch` would not do, as it does
// not know the runtime's `Request` and `FormData`.

const { invalid } = require('../policy/read-options')
const { checkAgentOptions } = require('./agent-probe')
const { buildConnector } = require('./connector')
const { limitDecodedBody } = require('./decoded-body')
const { checkFirstUrl, readArguments } = require('./fetch-arguments')
const { Call } = require('./fetch-call')
const { loadUndici } = require('./load-undici')
const { hideValue } = require('./node-errors')
const { FOR_FETCH, splitOptions } = require('./options')
const { Pools } = require('./pools')
const { runtimeFetch, standsFor } = require('./runtime-fetch')

/** @import { Client, Route } from './fetch-call' */

/** @type {(settings: import('./options').Settings) => Client} */
function createClient({ guard, nodeOptions, agentOptions: { maxOrigins, ...poolOptions }, limits }) {
  const { undici, adapt } = loadUndici()
  const { allowH2, preferH2 } = nodeOptions
  if (adapt && (allowH2 || preferH2)) {
    throw invalid("With this Node's fetch, undici 8 cannot apply allowH2 or preferH2. Run: npm install undici@7")
  }
  checkAgentOptions(undici.Agent, poolOptions)
  const pools = new Pools((origin, connect) => {
    const pool = new undici.Pool(origin, { ...poolOptions, allowH2, connect })
    return adapt?.(pool) ?? pool
  }, maxOrigins)

  /** @type {(name: string, policy: typeof guard.policy) => Route} */
  function createRoute(name, policy) {
    const own = { ...guard, policy }
    return { name, guard: own, connect: buildConnector(own, nodeOptions) }
  }
  const { policy } = guard
  const wary = policy.states('trustHosts')
    ? createRoute('wary', policy.derive(new Map([['trustHosts', []]])))
    : undefined
  return { usual: createRoute('usual', policy), wary, pools, limits }
}

/**
 * To check `integrity`, `fetch` would read a whole body before the guard could count it. So it checks a counted copy.
 * @type {(response: Response, integrity: string, send: typeof fetch) => Promise<void>}
 */
async function checkIntegrity(response, integrity, send) {
  const url = URL.createObjectURL(/** @type {any} */ (await response.clone().blob()))
  await send(url, { integrity }).finally(() => URL.revokeObjectURL(url))
}

/** @type {typeof import('../../entries/fetch').createFetch} */
function createFetch(options) {
  const settings = splitOptions(options, FOR_FETCH)
  const send = runtimeFetch()
  const client = createClient(settings)

  /** @type {(input: unknown, init: unknown) => Promise<Response>} */
  async function callFetch(input, init) {
    const url = input instanceof Request ? input.url : String(input)
    checkFirstUrl(settings.guard.policy, url)
    const read = readArguments(input instanceof Request ? input : url, init, send)
    // Only a promise is awaited, because `fetch` must read the headers before the caller can change them.
    const [resource, { integrity, ...others }] = read instanceof Promise ? await read : read
    const call = new Call(client, (others.redirect ?? 'follow') === 'follow')
    try {
      const sent = send(resource, /** @type {any} */ ({ ...others, integrity: '', dispatcher: call }))
      const response = limitDecodedBody(await sent, call)
      if (integrity) await checkIntegrity(response, integrity, send)
      return response
    } catch (error) {
      call.giveUp()
      hideValue(/** @type {Error} */ (error)?.cause)
      throw error
    }
  }

  /** @type {Set<Promise<Response>>} The calls that have no response yet, and so may still follow a redirect. */
  const underWay = new Set()
  /** @type {Promise<void> | undefined} */
  let closing

  /** @type {typeof globalThis.fetch} */
  const fetch = async (input, init) => {
    if (closing) throw new TypeError('This fetch has been closed')
    const response = callFetch(input, init)
    underWay.add(response)
    try {
      return await response
    } finally {
      underWay.delete(response)
    }
  }

  async function close() {
    closing ??= Promise.allSettled(underWay).then(() => client.pools.close())
    await closing
  }

  standsFor(fetch, send)
  return Object.assign(fetch, { close })
}

module.exports = { createFetch }
