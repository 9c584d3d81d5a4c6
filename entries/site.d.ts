import type { Policy, PolicyOptions } from '../index'

/**
 * The registrable domain of the URL's host, private suffixes included. For an address, `localhost` or a bare suffix it
 * is the host itself, and for a URL that is refused, `false`. A number for `options` is ignored, so `urls.map(getSite)`
 * works.
 */
export function getSite(url: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

/** Whether two URLs have the same site, whatever their schemes and ports. False if either is refused. */
export function isSameSite(a: unknown, b: unknown, options?: PolicyOptions | Policy<unknown> | number): boolean
