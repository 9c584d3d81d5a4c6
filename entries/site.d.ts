/**
 * The registrable domain of the URL's host, private suffixes included. For an address, `localhost` or a bare suffix it
 * is the host itself, and for a URL that `isUrlHttp` refuses, `false`.
 */
export function getSite(url: unknown): string | false

/** Whether two URLs have the same site, whatever their schemes and ports. False if either is refused. */
export function isSameSite(a: unknown, b: unknown): boolean
