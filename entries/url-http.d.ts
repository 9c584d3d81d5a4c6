/** The URL Standard's `href` when `isUrlHttp(input)`, else `false`. Replaces the `url-http` package. */
declare function normalizeUrl(input: unknown): string | false

export = normalizeUrl
