import type * as http from 'node:http'
import type * as https from 'node:https'
import type { LookupFunction, Socket } from 'node:net'
import type { Accepted, Code, Policy, PolicyOptions, Refused } from '../index'
import type { FetchOptions } from './fetch'

type Destination = 'host' | 'port' | 'path' | 'socket' | 'proxyEnv'

/** The policy's options, with `network` defaulting to `'public'`, and Node's for agents, sockets and TLS. */
export interface GuardOptions extends PolicyOptions, Omit<https.AgentOptions, Destination | 'lookup'> {
  /** In place of the policy's options. If it does not state `network`, the guard still applies `'public'`. */
  policy?: Policy<unknown>
  /**
   * Resolves names in place of `dns.lookup`. It may call back or give a promise. Every address that it gives is
   * checked.
   */
  lookup?: LookupFunction
  /** For undici: offer HTTP/2. */
  allowH2?: boolean
  /** For undici: offer it first. */
  preferH2?: boolean
}

/** The options of the guards that can send their requests through a proxy. */
export interface ProxyGuardOptions extends Omit<GuardOptions, 'lookup'> {
  /** A proxy's URL, or `true` to read `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. It needs no place in `trustHosts`. */
  proxy?: string | URL | boolean | undefined
  /**
   * Resolves names in place of `dns.lookup`. Beside `proxy` it may be `false`: names are then left to the proxy, and
   * their addresses are not checked.
   */
  lookup?: LookupFunction | false
}

/** How a request fails when the guard refuses it. `fetch` and axios give it as the `cause` of their own error. */
export interface RefusedError extends Error {
  code: 'ERR_URL_REFUSED'
  reason: Code
  /** As the client gave it, with IPv6 in brackets. The message holds none of these, so a stranger may see it. */
  hostname: string
  port: number
  /** Set where an address that the lookup gave was refused. */
  address?: string
  /** With `HOST_BLOCKED`, the entry of `blockHosts` that matched, in canonical form. */
  entry?: string
}

export type AcceptedDestination = Accepted & {
  /** Every address of the host. All of them passed. */
  addresses: string[]
}

export interface RefusedDestination extends Omit<Refused, 'code'> {
  code: Code | 'HOST_NOT_FOUND'
  /** Set where an address that the lookup gave was refused. Show a stranger only the `message`. */
  address?: string
}

export type DestinationResult = AcceptedDestination | RefusedDestination

/**
 * Gives a guard's verdict on a URL without connecting: `checkUrl`, then a lookup, then a check of each address. Use it
 * to tell a user at once that a webhook's address is bad. The answer can change by the time of the request, so send
 * that through a guard too.
 *
 * A name that does not exist gives `HOST_NOT_FOUND`. Any other failure of the lookup rejects, and so does `signal`.
 */
export function checkDestination(
  url: unknown,
  options?: (FetchOptions & { signal?: AbortSignal }) | Policy<unknown>
): Promise<DestinationResult>

/** What undici asks a connector for. */
export interface ConnectTarget {
  protocol: string
  hostname: string
  port: string | number
  servername?: string | null
  localAddress?: string | null
  socketPath?: string | null
  allowH2?: boolean
}

export type Connector = (
  target: ConnectTarget,
  callback: (...result: [error: Error, socket: null] | [error: null, socket: Socket]) => void
) => Socket

/**
 * Agents for `node:http`, axios, got and node-fetch that apply a policy to each new connection, and to each request's
 * path. Use both.
 *
 * These client switches go around them, and reach any address: axios's `httpVersion: 2` and `adapter: 'fetch'`, its own
 * use of a proxy whose URL is https, and `http2: true` in got 14.
 *
 * The option `proxy` needs Node 22.21, 24.5 or later.
 */
export function createAgents(options?: ProxyGuardOptions | Policy<unknown>): { http: http.Agent; https: https.Agent }

/**
 * The same for undici's `request` and `WebSocket`: `request(url, { dispatcher: createDispatcher(Agent) })`. It takes
 * the `Agent`'s own options too, and `EnvHttpProxyAgent` in place of `Agent`. For `fetch`, use `is-url-http/fetch`.
 *
 * These go around it: the global `fetch` of Bun and Deno; and `interceptors.dns()`, which hides the host's name from
 * the policy's lists.
 */
export function createDispatcher<Agent extends new (options?: any) => { dispatch: Function }>(
  Agent: Agent,
  options?:
    | (GuardOptions & Omit<NonNullable<ConstructorParameters<Agent>[0]>, AroundConnector | keyof GuardOptions>)
    | Policy<unknown>
): InstanceType<Agent>

type AroundConnector = 'connect' | 'factory' | 'interceptors' | 'socketPath' | 'tls'

/**
 * Only the `connect` option, for a `Pool` or a `Client` of your own. It sees no path, so it throws on a policy whose
 * entries have one. A proxy, as in `ProxyAgent` and `EnvHttpProxyAgent`, goes around it.
 *
 * undici keeps the pool, so an option for that, such as `maxSockets`, is left out with a warning.
 */
export function createConnector(options?: GuardOptions | Policy<unknown>): Connector
