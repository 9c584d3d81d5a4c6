'use strict'

// `createFetch`: the runtime's own `fetch`, always with a guarded dispatcher. undici's `fetch` would not do, as it does
// not know the runtime's `Request` and `FormData`.

const { invalid } = require('../invalid')
const { checkAgentOptions } = require('./agent-probe')
const { allowsH2, buildConnector } = require('./connector')
const { limitDecodedBody } = require('./decoded-body')
const { checkFirstUrl, readArguments } = require('./fetch-arguments')
const { Call } = require('./fetch-call')
const { hasPaths } = require('./gate')
const { loadUndici } = require('./load-undici')
const { hideValue } = require('./node-errors')
const { FOR_FETCH, splitOptions } = require('./options')
const { Pools } = require('./pools')
const { runtimeFetch, standsFor } = require('./runtime-fetch')

/** @import { Client, Route } from './fetch-call' */

const HTTP_SCHEME = /^https?:/

/** @type {(settings: import('./options').Settings) => Client} */
function createClient({ guard, nodeOptions, agentOptions: { maxOrigins, ...poolOptions }, limits }) {
  const { undici, adapt } = loadUndici()
  const allowH2 = allowsH2(nodeOptions)
  if (adapt && (allowH2 || nodeOptions.preferH2)) {
    throw invalid("With this Node's fetch, undici 8 cannot apply allowH2 or preferH2. Run: npm install undici@7")
  }
  checkAgentOptions(undici.Agent, poolOptions)
  const pools = new Pools((origin, connect) => {
    const pool = new undici.Pool(origin, { ...poolOptions, allowH2, connect })
    return adapt?.(pool) ?? pool
  }, maxOrigins)

  /** @type {(prefix: string, policy: typeof guard.policy) => Route} */
  function createRoute(prefix, policy) {
    const own = { ...guard, policy }
    return { prefix, guard: own, connect: buildConnector(own, nodeOptions) }
  }
  const { policy } = guard
  const wary = policy.states('trustHosts')
    ? createRoute('wary ', policy.derive(new Map([['trustHosts', []]])))
    : undefined
  const screensEach = hasPaths(policy) || Boolean(guard.proxies?.resolves)
  return { usual: createRoute('', policy), wary, screensEach, pools, limits }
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
  const { policy } = settings.guard

  /** The calls that have no response yet, and so may still follow a redirect. */
  let underWay = 0
  /** @type {((value?: unknown) => void) | undefined} */
  let onNoneUnderWay
  /** @type {Promise<void> | undefined} */
  let closing

  /** @type {(input: unknown, init?: unknown) => Promise<Response>} */
  async function fetch(input, init) {
    if (closing) throw new TypeError('This fetch has been closed')
    const url = input instanceof Request ? input.url : String(input)
    // Parsing takes time, so an http(s) URL is looked at only if `fetch` fails.
    if (!HTTP_SCHEME.test(url)) checkFirstUrl(policy, url)
    const read = readArguments(input instanceof Request ? input : url, init, send)
    let call
    underWay++
    try {
      // Only a promise is awaited, because `fetch` must read the headers before the caller can change them.
      const [resource, copied] = read instanceof Promise ? await read : read
      const { integrity, redirect = 'follow' } = copied
      call = new Call(client, redirect === 'follow')
      copied.dispatcher = call
      if (integrity) copied.integrity = ''
      const response = limitDecodedBody(await send(resource, copied), call)
      if (integrity) await checkIntegrity(response, integrity, send)
      return response
    } catch (error) {
      call?.giveUp()
      checkFirstUrl(policy, url)
      hideValue(/** @type {Error} */ (error)?.cause)
      throw error
    } finally {
      if (--underWay === 0) onNoneUnderWay?.()
    }
  }

  async function closePools() {
    if (underWay > 0) await new Promise(resolve => (onNoneUnderWay = resolve))
    await client.pools.close()
  }
  const close = () => (closing ??= closePools())

  standsFor(fetch, send)
  return Object.assign(fetch, { close })
}

module.exports = { createFetch }
