import type { Policy } from '../index'
import type { ProxyGuardOptions } from './guard'

/**
 * The options of undici's `Agent`, repeated here so that these types work without undici installed. Older versions of
 * undici do not have all of them.
 */
export interface UndiciOptions {
  bodyTimeout?: number
  clientTtl?: number | null
  connectTimeout?: number
  connectionWindowSize?: number
  connections?: number | null
  h2Options?: object
  headersTimeout?: number
  initialWindowSize?: number
  keepAliveMaxTimeout?: number
  keepAliveTimeout?: number
  keepAliveTimeoutThreshold?: number
  maxConcurrentStreams?: number
  maxHeaderSize?: number
  maxOrigins?: number
  maxRequestsPerClient?: number
  /** The most bytes that a response may have, counted before it is decompressed. */
  maxResponseSize?: number
  pingInterval?: number
  pipelining?: number
  strictContentLength?: boolean
  useMilo?: boolean
}

export interface FetchOptions extends ProxyGuardOptions, UndiciOptions {}

export type GuardedFetch = typeof globalThis.fetch & {
  /**
   * Waits for the requests in progress, until their bodies have been read or cancelled, and then closes the
   * connections. Any later call of this `fetch` rejects.
   */
  close(): Promise<void>
}

/**
 * Returns a function that works like the global `fetch`, but connects only to the public internet and to the hosts in
 * `trustHosts`. It checks each request, each redirect and each DNS answer against your options. Create it once and
 * reuse it.
 *
 * When a request is refused, the call rejects with an error whose `cause` is a `RefusedError`. A call also rejects if
 * you pass it a `dispatcher`, because that would bypass the checks.
 *
 * You must install the package undici. `createFetch` throws if undici is missing, or if its version does not work with
 * your Node. It also throws on Bun and Deno, where you can use `createAgents` instead.
 */
export function createFetch(options?: FetchOptions | Policy<unknown>): GuardedFetch
