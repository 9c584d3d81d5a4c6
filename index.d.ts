/**
 * Whether the input is an http(s) URL without credentials whose host is an IP address, `localhost`, or a well-formed
 * domain under an IANA TLD. Never throws because of its input: other values are converted to strings as `new URL`
 * would.
 *
 * It judges form and accepts loopback and private addresses. It takes no options: use `createPolicy(options).test`.
 */
declare function isUrlHttp(input: unknown): boolean

declare namespace isUrlHttp {
  export { isUrlHttp }

  /**
   * Whether a host, with no scheme or port, would pass `isUrlHttp`. It judges form only, and accepts loopback:
   * `localhost`, `127.0.0.1` and `10.0.0.1` pass. To refuse those, use a policy with `network: 'public'`.
   */
  export function isPublicHostname(host: unknown): boolean

  /** The URL Standard's `href` when `isUrlHttp(input)`, else `false`. */
  export function normalizeUrl(input: unknown): string | false

  /**
   * Says why the input is refused, or which host it leads to. Compile options that hold a list once, with
   * `createPolicy`.
   */
  export function checkUrl(input: unknown, options?: PolicyOptions | Policy<unknown> | number): CheckResult

  /** Compiles options once. Throws a `TypeError` for a bad or unknown one. */
  export function createPolicy(options: FindsRefused): Policy<Link | RefusedLink>
  export function createPolicy<Found = Link>(options?: PolicyOptions | Policy<Found>): Policy<Found>

  /** Where an IP address leads, in any spelling, with or without brackets or a zone. `undefined` for anything else. */
  export function addressScope(address: unknown): Scope | undefined

  /** The http(s) links in text, in order. Each `href` passes `checkUrl` under the options. */
  export function findUrls(text: unknown, options: FindsRefused): (Link | RefusedLink)[]
  export function findUrls<Found = Link>(text: unknown, options?: PolicyOptions | Policy<Found> | number): Found[]

  /**
   * 1 or 0 for each line of UTF-8, as `isUrlHttp` would answer. Lines end in LF or CRLF, the last end is optional, and
   * a leading BOM is skipped.
   */
  export function testLines(bytes: Uint8Array): Uint8Array

  /** The `href` without tracking parameters, or `false` if it is refused. By default all else stays byte for byte. */
  export function cleanUrl(input: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

  /**
   * One string for the spellings of a page, or `false` if it is refused. It is for comparing, not fetching. Pass a key
   * that an earlier release made through this again to bring it up to date.
   */
  export function urlKey(input: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

  /**
   * The URL in readable form, or `false` if it is refused. A look-alike label stays punycode. Show it in
   * `<bdi dir="ltr">`.
   */
  export function displayUrl(input: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

  /**
   * Reads a list of hosts as people publish it: one entry a line, a hosts file, `||example.com^` rules, or a
   * configuration for dnsmasq, Unbound or RPZ. Say what it is for with `use`. With `subdomains`, which is the default
   * under `use: 'block'`, `example.com` becomes `.example.com`. Bytes are read as UTF-8.
   */
  export function parseHostList(
    text: unknown,
    options?: { use?: 'block' | 'allow'; subdomains?: boolean } | number
  ): HostList

  export interface HostList {
    /** For `allowHosts` or `blockHosts`: canonical, in order, and without repeats. */
    hosts: string[]
    /** The numbers of the lines that held something else, from 1. */
    skipped: number[]
  }

  /** Which build of the Rust core is running. On React Native none is, and this is `undefined`. */
  export const engine: 'native' | 'wasm'

  type List<Item> = readonly Item[] | ReadonlySet<Item>

  export interface PolicyOptions {
    /** Resolve relative input against this http(s) URL, as a browser does. */
    base?: string | URL
    /** For typed input: trim invisible characters, and supply this scheme where there is none. Not with `base`. */
    defaultScheme?: 'http' | 'https'
    /** Both by default. */
    schemes?: List<'http' | 'https'>
    /** Allow a user name and password. */
    credentials?: boolean
    /**
     * `'public'`, the default, judges only a host's form, and accepts loopback and private addresses: see `network` for
     * those. `'any'` passes every host that the URL Standard parses.
     */
    hosts?: 'public' | 'any'
    /** More top-level domains, such as `onion`. `network: 'public'` still refuses them. */
    extraTlds?: List<string>
    /** Refuse input that the parser had to repair. */
    strict?: boolean
    /** The effective ports allowed. */
    ports?: List<number>
    /**
     * Entries of the form `[scheme://]host[:port][/path]`. The host is `example.com`, `*.example.com` (its subdomains
     * only), `.example.com` (both), an address or a CIDR block. An empty list allows nothing.
     */
    allowHosts?: List<string>
    /** As `allowHosts`, but with no path. It wins over that and `trustHosts`. */
    blockHosts?: List<string>
    /**
     * Private services that may be reached beside the public internet, such as `http://billing:3000`. Entries as for
     * `allowHosts`.
     */
    trustHosts?: List<string>
    /**
     * `'public'` refuses addresses and names that are not on the public internet. It looks nothing up: see
     * `is-url-http/guard`.
     */
    network?: 'any' | 'public'
    /** Addresses or CIDR blocks exempt from `network: 'public'`. */
    allowAddresses?: List<string>

    /** `false` refuses a host with a label that mixes scripts or passes for ASCII, such as a Cyrillic `аррӏе`. */
    lookalikes?: boolean
    /** Names that must not be imitated: with `example.com`, `examp1e.com` and `login.exámple.com` are refused. */
    protectHosts?: List<string>
    /**
     * For finding: which links without a scheme to take. `true`, the default, takes likely ones such as
     * `example.com/a`; `'www'` only those that start with `www.`; `'all'` also `README.md` and `192.0.2.7`. They get
     * `defaultScheme` or else https.
     */
    schemeless?: boolean | 'www' | 'all'
    /** For finding: also give the links that are refused, with `code` in place of `href`. */
    refused?: boolean
    /**
     * For finding: the notations to decode first. `start`, `end` and `text` are still those of the text as it was
     * given.
     */
    escapes?: List<'html' | 'json' | 'markdown' | 'defanged'>
    /** For cleaning: more parameters to remove, by name in any case. A name may end in `*`. */
    removeParams?: List<string>
    /** For cleaning: parameters never to remove. */
    keepParams?: List<string>
    /** For cleaning: remove every other parameter of the query. */
    onlyParams?: List<string>
    /** For cleaning: sort the query by name, keeping the order of equal names. */
    sortQuery?: boolean
    /** For cleaning. */
    stripFragment?: boolean
    /** For cleaning. The root keeps its slash. */
    stripTrailingSlash?: boolean
    /** For cleaning: replace a known redirect link with its target, up to five deep. Only the last target is judged. */
    unwrap?: boolean
  }

  export interface FindOptions extends PolicyOptions {}

  export interface Link {
    /** `text` is `slice(start, end)` of the string that was searched. */
    start: number
    end: number
    text: string
    href: string
    code?: undefined
  }

  /** Found only with `refused: true`. */
  export interface RefusedLink {
    start: number
    end: number
    text: string
    href?: undefined
    code: Code
  }

  type FindsRefused = PolicyOptions & { refused: true }

  /** `Symbol.dispose`, if the project's `lib` declares it. */
  type DisposeSymbol = SymbolConstructor extends { dispose: infer Key } ? Extract<Key, symbol> : never

  /** Compiled options. The functions work detached, and ignore extra arguments. */
  export interface Policy<Found = Link> extends Readonly<Record<DisposeSymbol, () => void>> {
    readonly test: (input: unknown) => boolean
    readonly check: (input: unknown) => CheckResult
    readonly normalize: (input: unknown) => string | false
    readonly testLines: (bytes: Uint8Array) => Uint8Array
    readonly find: (text: unknown) => Found[]
    readonly clean: (input: unknown) => string | false
    readonly key: (input: unknown) => string | false
    readonly display: (input: unknown) => string | false
    /**
     * A new policy in which these options replace this one's. It shares the lists that it keeps. A relative `base` is
     * resolved against this one's.
     */
    with(options: FindsRefused): Policy<Link | RefusedLink>
    with<Other = Found>(options: PolicyOptions | Policy<Other>): Policy<Found | Other>
    /**
     * Frees the policy now, not when it is collected. Using it then throws, but those derived from it go on working.
     */
    readonly dispose: () => void
  }

  /**
   * Without `strictNullChecks`, where `undefined` is a `string`, a false `ok` does not narrow. So there a refusal's
   * fields can be read from either result.
   */
  export type CheckResult = (undefined extends string ? Accepted & Partial<Omit<Refused, 'ok'>> : Accepted) | Refused

  export interface Accepted {
    ok: true
    href: string
    /** Canonical, as `URL` gives it: punycode, and IPv6 in brackets. */
    hostname: string
    /** The effective port, so 443 for plain https. */
    port: number
    kind: 'domain' | 'ipv4' | 'ipv6'
    /** Set for addresses. */
    scope?: Scope
  }

  export interface Refused {
    ok: false
    code: Code
    /** One sentence fit for a form. It repeats nothing from the input. */
    message: string
    /** An `href` that passes the same options, if there is one likely repair. */
    suggestion?: string
    /** With `LOOKALIKE_HOST`, the name in `protectHosts` that the host looks like, in ASCII. */
    imitates?: string
    /** With `HOST_BLOCKED`, the entry of `blockHosts` that matched, in canonical form: `'.example.com'`. */
    entry?: string
  }

  export type Scope =
    | 'public'
    | 'loopback'
    | 'private'
    | 'shared'
    | 'link-local'
    | 'multicast'
    | 'documentation'
    | 'unspecified'
    | 'reserved'

  /** Where several apply, the first is given. */
  export type Code =
    | 'EMPTY'
    | 'TOO_LONG'
    | 'MISSING_SCHEME'
    | 'UNSUPPORTED_SCHEME'
    | 'MISSING_HOST'
    | 'INVALID_HOST'
    | 'INVALID_IPV4'
    | 'INVALID_IPV6'
    | 'INVALID_PORT'
    | 'CREDENTIALS'
    | 'TRAILING_DOT'
    | 'SINGLE_LABEL'
    | 'HOST_TOO_LONG'
    | 'INVALID_LABEL'
    | 'UNKNOWN_TLD'
    | 'INVALID_PUNYCODE'
    | 'NOT_STRICT'
    | 'PORT_NOT_ALLOWED'
    | 'HOST_BLOCKED'
    | 'HOST_NOT_ALLOWED'
    | 'NOT_PUBLIC'
    | 'LOOKALIKE_HOST'
}

export = isUrlHttp
