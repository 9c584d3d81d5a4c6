'use strict'

// One call of a guarded `fetch`. It is that call's dispatcher, so it sees each redirect, and holds the call's limits.

const { Exchange } = require('./exchange')
const { isTrusted, refusalError } = require('./gate')
const { startTimer } = require('./timeouts')
const { endpointOf, screenDispatched } = require('./undici-requests')

/** @import { Connector } from '../../entries/guard' */
/** @import { ReadHeader } from './exchange' */
/** @import { Guard } from './gate' */
/** @import { Dispatched } from './undici-requests' */

/** @typedef {{ name: string, guard: Guard, connect: Connector }} Route A policy, and the connections made under it. */

/**
 * What the calls of one `fetch` share.
 * @typedef {object} Client
 * @property {Route} usual
 * @property {Route | undefined} wary The same without `trustHosts`, if there are any.
 * @property {import('./pools').Pools} pools
 * @property {import('./options').Limits} limits
 */

const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
const OTHER_SCHEME = /^\s*(?!https?:)[a-z][a-z\d+.-]*:/i

class Call {
  #client
  #followsRedirects
  #deadline
  #redirects = 0
  #hasMetStranger = false
  /** @type {Exchange | undefined} */
  #exchange
  /** Whether the last response has a `Content-Encoding`, and so can be counted only once `fetch` has decoded it. */
  isEncoded = false

  /**
   * @param {Client} client
   * @param {boolean} followsRedirects
   */
  constructor(client, followsRedirects) {
    this.#client = client
    this.#followsRedirects = followsRedirects
    this.#deadline = performance.now() + client.limits.totalTimeout
  }

  /** @param {(error: Error) => void} onTimeout */
  startTimer(onTimeout) {
    const { totalTimeout } = this.#client.limits
    return startTimer(Math.max(1, Math.ceil(this.#deadline - performance.now())), () => {
      const error = new Error(`The call took longer than the ${totalTimeout} ms of totalTimeout`)
      onTimeout(Object.assign(error, { name: 'TimeoutError', code: 'ETIMEDOUT' }))
    })
  }

  /** @param {number} size */
  checkSize(size) {
    const { maxResponseSize } = this.#client.limits
    if (size <= maxResponseSize) return
    const error = new Error(`The response is larger than the ${maxResponseSize} bytes of maxResponseSize`)
    throw Object.assign(error, { name: 'ResponseExceededMaxSizeError', code: 'UND_ERR_RES_EXCEEDED_MAX_SIZE' })
  }

  /** @type {(status: number, header: ReadHeader) => void} */
  #checkRedirect(status, header) {
    const location = this.#followsRedirects && REDIRECT_STATUSES.includes(status) ? header('location') : undefined
    if (location === undefined) return
    const { usual, limits } = this.#client
    if (OTHER_SCHEME.test(location)) {
      throw refusalError(usual.guard.policy, { protocol: '', host: '', port: '' }, 'UNSUPPORTED_SCHEME')
    }
    if (++this.#redirects <= limits.maxRedirects) return
    const error = new Error(`The call needs more than the ${limits.maxRedirects} redirects of maxRedirects`)
    throw Object.assign(error, { code: 'ERR_TOO_MANY_REDIRECTS' })
  }

  /**
   * Once a stranger has answered, it has chosen the next URL. So from then on, no host is trusted.
   * @type {(request: Dispatched, endpoint: import('./gate').AskedEndpoint) => Route}
   */
  #chooseRoute(request, endpoint) {
    const { usual, wary } = this.#client
    if (wary === undefined) return usual
    if (isTrusted(usual.guard.policy, endpoint, `${request.path}`)) return this.#hasMetStranger ? wary : usual
    this.#hasMetStranger = true
    return usual
  }

  /**
   * `fetch` calls this for the first request and for each redirect, and rejects if it throws.
   * @type {(request: Dispatched, handler: unknown) => boolean}
   */
  dispatch(request, handler) {
    // `fetch` leaves the body of a redirect unread.
    this.giveUp()
    const endpoint = endpointOf(request)
    const { name, guard, connect } = this.#chooseRoute(request, endpoint)
    const origin = String(request.origin)
    const { pool, release } = this.#client.pools.lease(`${name} ${origin}`, origin, connect)

    let size = 0
    const timer = this.startTimer(error => exchange.fail(error))
    const exchange = new Exchange(handler, {
      onHeaders: (status, header) => {
        // A body that nobody reads must not keep the process alive.
        if (status >= 200) timer?.unref()
        this.#checkRedirect(status, header)
        this.isEncoded = header('content-encoding') !== undefined
      },
      onData: length => this.isEncoded || this.checkSize((size += length)),
      onEnd() {
        clearTimeout(timer)
        release()
      }
    })
    this.#exchange = exchange

    /** @type {(passed: Dispatched) => unknown} */
    const send = passed => exchange.isOver || pool.dispatch(passed, exchange.createHandler())
    try {
      const screened = screenDispatched(guard, request, endpoint)
      if (screened instanceof Promise) screened.then(send).catch(error => exchange.fail(error))
      else send(screened)
    } catch (error) {
      exchange.fail(error)
    }
    return true
  }

  /** Closes the connection of a request that is still under way. */
  giveUp() {
    this.#exchange?.discard()
  }
}

module.exports = { Call }
