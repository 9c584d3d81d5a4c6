import type { Policy } from '../index'
import type { GuardOptions } from './guard'

export { getRefusal } from './guard'
export type { RefusedError } from './guard'

/**
 * The options of undici's `Agent`, repeated here so that these types work without undici installed. Older versions of
 * undici do not have all of them, and `createFetch` then throws.
 */
export interface UndiciOptions {
  bodyTimeout?: number | undefined
  clientTtl?: number | null | undefined
  connectTimeout?: number | undefined
  connectionWindowSize?: number | undefined
  connections?: number | null | undefined
  h2Options?: object | undefined
  headersTimeout?: number | undefined
  initialWindowSize?: number | undefined
  keepAliveMaxTimeout?: number | undefined
  keepAliveTimeout?: number | undefined
  keepAliveTimeoutThreshold?: number | undefined
  maxConcurrentStreams?: number | undefined
  maxHeaderSize?: number | undefined
  maxOrigins?: number | undefined
  maxRequestsPerClient?: number | undefined
  pingInterval?: number | undefined
  pipelining?: number | undefined
  strictContentLength?: boolean | undefined
  useMilo?: boolean | undefined
}

export interface FetchOptions extends GuardOptions, UndiciOptions {
  /** The most bytes in a response's body, counted after decompression. 100,000,000 by default. `Infinity` lifts it. */
  maxResponseSize?: number | undefined
  /** The milliseconds for a whole call: lookups, redirects and the body. 300,000 by default. `Infinity` lifts it. */
  totalTimeout?: number | undefined
  /** The most redirects to follow, from 0 to 20. The default is 20. */
  maxRedirects?: number | undefined
}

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
 * When a request is refused, the call rejects, and `getRefusal` gives the reason. A call also rejects if
 * you pass it a `dispatcher`, because that would bypass the checks.
 *
 * If something has wrapped the global `fetch`, the body of a `Request` is read into memory. So send a large file as
 * `fetch(url, { method, body })`.
 *
 * You must install the package undici. `createFetch` throws if undici is missing, or if its version does not work with
 * your Node. It also throws on Bun and Deno, where you can use `createAgents` instead.
 */
export function createFetch(options?: FetchOptions | Policy<unknown>): GuardedFetch
