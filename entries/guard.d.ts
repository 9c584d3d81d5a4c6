/// <reference types="node" />

import type * as http from 'node:http'
import type * as https from 'node:https'
import type { LookupFunction, Socket } from 'node:net'
import type { Accepted, Code, Policy, PolicyOptions, Refused } from '../index'
import type { FetchOptions } from './fetch'

type Destination = 'host' | 'port' | 'path' | 'socket' | 'proxyEnv'
/** Another package's options without those names. Like ours, each may be `undefined`. */
type OptionsExcept<Options, Names> = { [Name in keyof Options as Exclude<Name, Names>]?: Options[Name] | undefined }

/** The usual options, plus Node's options for agents, sockets and TLS. Here `network` is `'public'` by default. */
export interface GuardOptions extends PolicyOptions, OptionsExcept<https.AgentOptions, Destination | 'lookup'> {
  /** A policy to use instead of the usual options. Unless the policy sets `network`, the guard uses `'public'`. */
  policy?: Policy<unknown> | undefined
  /**
   * A function to use instead of `dns.lookup`. It may take a callback or return a promise. The guard checks every
   * address that it returns. Beside `proxy` this can be `false`, which leaves the lookup and its check to the proxy.
   */
  lookup?: LookupFunction | false | undefined
  /** The milliseconds to wait for a lookup, a connection, a tunnel and a TLS handshake together. 10,000 by default. */
  timeout?: number | undefined
  /**
   * A proxy's URL, `true` to read `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`, or `false` to connect directly. By
   * default the guard reads those variables only if Node itself does. The proxy does not need to be in `trustHosts`.
   */
  proxy?: string | URL | boolean | undefined
  /**
   * Give the proxy the host's name, in place of the address that the guard has checked. An http URL then needs no
   * tunnel. The proxy does its own lookup, so it must refuse private addresses itself.
   */
  proxyResolves?: boolean | undefined
  /** Offer HTTP/2 to the server. `createAgents` does not take it. */
  allowH2?: boolean | undefined
  /** Offer HTTP/2 before HTTP/1.1. `createAgents` does not take it. */
  preferH2?: boolean | undefined
}

/**
 * The error for a request that the guard refuses. Its `message` names no host or address, so you can show it to a
 * stranger.
 */
export interface RefusedError extends Error {
  code: 'ERR_URL_REFUSED'
  reason: Code
  /** The host that the request was for. An IPv6 address is in brackets. It is empty if the URL has no host. */
  hostname: string
  port: number
  /** The refused IP address, if it came from the DNS lookup. */
  address?: string
  /** With `HOST_BLOCKED`, the entry of `blockHosts` that matched, in its standard form. */
  entry?: string
}

/** Finds the guard's own error in a client's error, by following each `cause`. It takes any value. */
export function getRefusal(error: unknown): RefusedError | undefined

export type AcceptedDestination = Accepted & {
  /** All the IP addresses of the host. Each of them passed the checks. */
  addresses: string[]
}

export interface RefusedDestination extends Omit<Refused, 'code'> {
  code: Code | 'HOST_NOT_FOUND'
  /** The refused IP address, if it came from the DNS lookup. Do not show it to a stranger. */
  address?: string
}

export type DestinationResult = AcceptedDestination | RefusedDestination

/**
 * Says whether a guard would accept a URL, without connecting to it. It runs `checkUrl`, looks the name up, and checks
 * each address. Use it to tell a user straight away that the address of their webhook is not acceptable.
 *
 * You must still send the request through a guard, because the name may resolve to another address by then.
 *
 * If the name does not exist, the result has the code `HOST_NOT_FOUND`. If the lookup fails in any other way, or you
 * abort `signal`, the promise rejects.
 */
export function checkDestination(
  url: unknown,
  options?: (FetchOptions & { signal?: AbortSignal | undefined }) | Policy<unknown>
): Promise<DestinationResult>

/** The destination that undici passes to a connector. */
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
 * Returns agents for `node:http`, axios, got and node-fetch that connect only to the public internet and to the hosts
 * in `trustHosts`. They check each new connection, and each request's path, against your options. Give your client both
 * agents, because a redirect can change the scheme.
 *
 * These client settings bypass the agents, so that a request can reach any address:
 *
 * - In axios: `httpVersion: 2` or `adapter: 'fetch'`.
 * - In got 14: `http2: true`.
 */
export function createAgents(options?: GuardOptions | Policy<unknown>): { http: http.Agent; https: https.Agent }

/**
 * Returns a guarded dispatcher for undici's `request` and `WebSocket`. Use it as `request(url, { dispatcher:
 * createDispatcher(Agent) })`. It also takes the options of `Agent`, whose `maxResponseSize` counts compressed bytes.
 * For `fetch`, use `is-url-http/fetch`.
 *
 * It throws on Bun and Deno, whose global `fetch` ignores dispatchers.
 */
export function createDispatcher<Agent extends new (options?: any) => { dispatch: Function }>(
  Agent: Agent,
  options?:
    | (GuardOptions & OptionsExcept<NonNullable<ConstructorParameters<Agent>[0]>, AroundConnector | keyof GuardOptions>)
    | Policy<unknown>
): InstanceType<Agent>

type AroundConnector = 'connect' | 'factory' | 'interceptors' | 'socketPath' | 'tls'

/**
 * Returns a guarded `connect` option, for an undici `Pool` or `Client` that you build yourself. A connector never sees
 * a request's path, so this throws if one of your host entries has a path. undici's `ProxyAgent` and
 * `EnvHttpProxyAgent` do not call it, so use the option `proxy` in their place.
 *
 * undici manages the pool, so Node's pool options, such as `maxSockets`, throw.
 */
export function createConnector(options?: GuardOptions | Policy<unknown>): Connector
