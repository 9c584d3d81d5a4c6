'use strict'

// One call of a guarded `fetch`. It is that call's dispatcher, so it sees each redirect, and holds the call's limits.

const { Exchange } = require('./exchange')
const { isTrusted, refusalError } = require('./gate')
const { startTimer } = require('./timeouts')
const { endpointOf, hasHostHeader, screenDispatched } = require('./undici-requests')

/** @import { Connector } from '../../entries/guard' */
/** @import { Guard } from './gate' */
/** @import { Dispatched } from './undici-requests' */

/** @typedef {{ guard: Guard, connect: Connector, prefix: string }} Route A policy, and how its pools' keys start. */

/**
 * What the calls of one `fetch` share.
 * @typedef {object} Client
 * @property {Route} usual
 * @property {Route | undefined} wary The same without `trustHosts`, if there are any.
 * @property {boolean} screensEach If not, the connector's checks are enough, and a tenth of the time is saved.
 * @property {import('./pools').Pools} pools
 * @property {import('./options').Limits} limits
 */

const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
/** Two bits of a deflate stream give at most 258 bytes. Brotli and zstd have no useful bound. */
const MOST_GZIP_RATIO = 1032
const OTHER_SCHEME = /^\s*(?!https?:)[a-z][a-z\d+.-]*:/i

/** On this status, `fetch` would reject with an empty cause. */
const loginError = () => Object.assign(new Error('The proxy asks for a login, with status 407'), { statusCode: 407 })

class Call {
  #client
  #followsRedirects
  /** @type {number | undefined} */
  #start
  #redirects = 0
  #hasMetStranger = false
  /** @type {Exchange | undefined} */
  #exchange
  /** @type {Dispatched | undefined} */
  #request
  /** @type {string | undefined} The `Content-Encoding` of the last response. */
  #encoding
  /** The bytes of the last response that have arrived. */
  #received = 0

  /**
   * @param {Client} client
   * @param {boolean} followsRedirects
   */
  constructor(client, followsRedirects) {
    this.#client = client
    this.#followsRedirects = followsRedirects
  }

  /**
   * Starts a timer for what is left of `totalTimeout`.
   * @param {(error: Error) => void} onTimeout
   */
  startTimer(onTimeout) {
    const { totalTimeout } = this.#client.limits
    const now = performance.now()
    this.#start ??= now
    return startTimer(Math.max(1, Math.ceil(totalTimeout - (now - this.#start))), () => {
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

  /** Whether the body has to be counted as `fetch` decodes it. */
  get mayExpandPastLimit() {
    const isWholeGzip = this.#encoding === 'gzip' && this.#exchange?.isOver
    if (isWholeGzip) return this.#received * MOST_GZIP_RATIO > this.#client.limits.maxResponseSize
    return this.#encoding !== undefined
  }

  /** @param {string} location */
  #checkRedirect(location) {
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
   * @type {(request: Dispatched) => Route}
   */
  #chooseRoute(request) {
    const { usual, wary } = this.#client
    const previous = this.#request
    if (wary === undefined || previous === undefined) return usual
    /** @type {(request: Dispatched) => boolean} */
    const trusts = asked => isTrusted(usual.guard.policy, endpointOf(asked), `${asked.path}`)
    this.#hasMetStranger ||= !trusts(previous)
    return this.#hasMetStranger && trusts(request) ? wary : usual
  }

  /**
   * `fetch` calls this for the first request and for each redirect, and rejects if it throws.
   * @type {(request: Dispatched, handler: unknown) => boolean}
   */
  dispatch(request, handler) {
    // `fetch` leaves the body of a redirect unread.
    this.giveUp()
    const { guard, connect, prefix } = this.#chooseRoute(request)
    this.#request = request
    const origin = String(request.origin)
    const { pool, release } = this.#client.pools.lease(prefix + origin, origin, connect)

    /** @type {string | undefined} Set for a redirect that is followed, whose body nobody gets. */
    let location
    const timer = this.startTimer(error => exchange.fail(error))
    const exchange = new Exchange(handler, {
      onHeaders: (status, header) => {
        // A body that nobody reads must not keep the process alive.
        if (status >= 200) timer?.unref()
        if (status === 407 && guard.proxies?.resolves) throw loginError()
        location = this.#followsRedirects && REDIRECT_STATUSES.includes(status) ? header('location') : undefined
        if (location !== undefined) this.#checkRedirect(location)
        this.#encoding = header('content-encoding')
        this.#received = 0
      },
      onData: length => {
        this.#received += length
        if (this.#encoding === undefined && location === undefined) this.checkSize(this.#received)
      },
      onEnd(wasSent) {
        clearTimeout(timer)
        release(wasSent)
      }
    })
    this.#exchange = exchange

    /** @type {(passed: Dispatched) => unknown} */
    const send = passed => exchange.isOver || pool.dispatch(passed, exchange.createHandler())
    try {
      const needsScreening = this.#client.screensEach || hasHostHeader(request)
      const screened = needsScreening ? screenDispatched(guard, request) : request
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
