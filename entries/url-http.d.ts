/** Replaces the package url-http. Returns the URL in its standard form, or `false` if `isUrlHttp` would refuse it. */
declare function normalizeUrl(input: unknown): string | false

export = normalizeUrl
