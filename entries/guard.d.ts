import type * as http from 'node:http'
import type * as https from 'node:https'
import type { LookupFunction, Socket } from 'node:net'
import type { Code, Policy, PolicyOptions } from '../index'

type Destination = 'host' | 'port' | 'path' | 'socket' | 'proxyEnv'

/** The policy's options, with `network` defaulting to `'public'`, and Node's for agents, sockets and TLS. */
export interface GuardOptions extends PolicyOptions, Omit<https.AgentOptions, Destination> {
  /** In place of the policy's options. If it does not state `network`, the guard still applies `'public'`. */
  policy?: Policy<unknown>
  /** Resolves names in place of `dns.lookup`. Every address that it gives is checked. */
  lookup?: LookupFunction
  /** For `createConnector`: offer HTTP/2. */
  allowH2?: boolean
}

/** How a request fails when the guard refuses it. `fetch` and axios give it as the `cause` of their own error. */
export interface RefusedError extends Error {
  code: 'ERR_URL_REFUSED'
  reason: Code
}

/** What undici asks a connector for. */
export interface ConnectTarget {
  protocol: string
  hostname: string
  port: string | number
  servername?: string | null
  localAddress?: string | null
  socketPath?: string | null
}

export type Connector = (
  target: ConnectTarget,
  callback: (...result: [error: Error, socket: null] | [error: null, socket: Socket]) => void
) => void

/**
 * Agents for `node:http`, axios, got and node-fetch that apply a policy at each new connection. Use both.
 *
 * These client switches go around them, and reach any address: a proxy, which axios takes from the environment unless
 * `proxy: false`; axios's `httpVersion: 2` and `adapter: 'fetch'`; and `http2: true` in got 14.
 */
export function createAgents(options?: GuardOptions | Policy<unknown>): { http: http.Agent; https: https.Agent }

/**
 * The same for undici: `fetch(url, { dispatcher: new Agent({ connect: createConnector() }) })`. Take both `fetch` and
 * `Agent` from undici, as Node's global `fetch` fails with an `Agent` of some other versions.
 *
 * These go around it: a proxy, as in `ProxyAgent` and `EnvHttpProxyAgent`; the global `fetch` of Bun and Deno; and
 * `interceptors.dns()`, which hides the host's name from `allowHosts` and `blockHosts`.
 *
 * undici keeps the pool, so an option for that, such as `maxSockets`, is left out with a warning.
 */
export function createConnector(options?: GuardOptions | Policy<unknown>): Connector
