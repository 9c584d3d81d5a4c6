import type { Policy, PolicyOptions } from '../index'

/**
 * Returns the URL's site: the part of its host that someone can register, such as `example.co.uk` or `me.github.io`. If
 * the host is an IP address, `localhost` or a public suffix, you get the whole host. If the URL is refused, you get
 * `false`.
 *
 * You can pass it straight to `map`: `urls.map(getSite)`.
 */
export function getSite(url: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

/**
 * Returns whether two URLs have the same site, whatever their schemes and ports. Returns `false` if either URL is
 * refused.
 */
export function isSameSite(a: unknown, b: unknown, options?: PolicyOptions | Policy<unknown> | number): boolean
