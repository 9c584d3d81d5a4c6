/**
 * Whether the input is an http(s) URL without credentials whose host is an IP address, `localhost`, or a well-formed
 * domain under an IANA TLD. Never throws: other values are converted to strings as `new URL` would.
 */
declare function isUrlHttp(input: unknown): boolean

declare namespace isUrlHttp {
  export { isUrlHttp }

  /**
   * Whether a host, with no scheme or port, would pass `isUrlHttp`. It judges form only: `localhost` and `10.0.0.1`
   * pass.
   */
  export function isPublicHostname(host: unknown): boolean

  /** The URL Standard's `href` when `isUrlHttp(input)`, else `false`. */
  export function normalizeUrl(input: unknown): string | false

  /** Which build of the Rust core is running. */
  export const engine: 'native' | 'wasm'
}

export = isUrlHttp
