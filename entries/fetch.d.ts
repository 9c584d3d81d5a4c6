import type { Policy } from '../index'
import type { ProxyGuardOptions } from './guard'

/**
 * The options of undici's `Agent`. They are written out here so that the types need no undici. Some are only in its
 * later versions.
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
  /** In bytes as they arrive, before they are decompressed. */
  maxResponseSize?: number
  pingInterval?: number
  pipelining?: number
  strictContentLength?: boolean
  useMilo?: boolean
}

export interface FetchOptions extends ProxyGuardOptions, UndiciOptions {}

export type GuardedFetch = typeof globalThis.fetch & {
  /**
   * Waits for the requests that are under way, until their bodies are read or cancelled, and then closes the
   * connections. Later calls of `fetch` reject.
   */
  close(): Promise<void>
}

/**
 * A `fetch` that applies a policy to each request and redirect, and can stand wherever the global one does. A refusal
 * is the `cause` of the error that it rejects with. It also rejects a call that brings its own `dispatcher`.
 *
 * It needs the package undici, and throws if that is missing or cannot serve this Node. It throws on Bun and Deno too.
 */
export function createFetch(options?: FetchOptions | Policy<unknown>): GuardedFetch
