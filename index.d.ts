/**
 * Returns whether the input is an http(s) URL. It must have no user name or password, and its host must be an IP
 * address, `localhost`, or a well-formed domain under a real top-level domain.
 *
 * ```ts
 * isUrlHttp('https://example.com') // => true
 * isUrlHttp('http://127.0.0.1') // => true
 * isUrlHttp('http://127.0.0.1', { network: 'public' }) // => false
 * ```
 *
 * Bad input never makes it throw. An array is refused, and any other value is converted as `new URL` would convert it.
 */
declare function isUrlHttp(input: unknown, options?: isUrlHttp.PolicyOptions | isUrlHttp.Policy<unknown>): boolean
/** As a callback for `filter` or a form library, it ignores a second argument that has no option's name. */
declare function isUrlHttp(input: unknown): boolean

declare namespace isUrlHttp {
  export { isUrlHttp }

  /**
   * Returns whether `isUrlHttp` would accept some URL with this host. Pass the host alone, with no scheme or port. To
   * refuse `localhost` and private addresses, pass `{ network: 'public' }`.
   */
  export function isPublicHostname(host: unknown, options?: PolicyOptions | Policy<unknown>): boolean
  export function isPublicHostname(host: unknown): boolean

  /**
   * Returns the URL in its standard form, or `false` if `isUrlHttp` would refuse it. This is not the npm package
   * normalize-url: it does not remove `www.` or sort the query.
   *
   * ```ts
   * normalizeUrl('HTTP://WWW.Example.com:80') // => 'http://www.example.com/'
   * ```
   */
  export function normalizeUrl(input: unknown, options?: PolicyOptions | Policy<unknown>): string | false
  export function normalizeUrl(input: unknown): string | false

  // Options may be a `number` so that you can write `urls.map(checkUrl)`. The index that `map` passes is ignored.

  /**
   * Tells you which host a URL leads to, or why it is refused. If you use the same options for many calls, compile them
   * once with `createPolicy`.
   *
   * ```ts
   * const result = checkUrl('https://example.con')
   * result.ok ? result.hostname : result.code // => 'UNKNOWN_TLD'
   * ```
   */
  export function checkUrl(input: unknown, options?: PolicyOptions | Policy<unknown> | number): CheckResult

  /** Compiles options into a policy. With `refused: true`, its `find` also returns the links that are refused. */
  export function createPolicy(options: FindsRefused): Policy<Link | RefusedLink>
  /**
   * Compiles options once into a policy, whose methods all apply those options. Throws a `TypeError` for an unknown
   * option or a bad value.
   *
   * ```ts
   * createPolicy({ network: 'public' }).test('http://127.0.0.1') // => false
   * ```
   */
  export function createPolicy<Found = Link, Flag extends RefusedFlag = false>(
    options?: OptionsWith<Flag> | Policy<Found>
  ): Policy<FoundWith<Flag, Found>>

  /**
   * Says what kind of network an IP address belongs to, such as `'public'` or `'loopback'`. Returns `undefined` if the
   * input is not an IP address. An IPv6 address may have brackets or a zone.
   */
  export function addressScope(address: unknown): Scope | undefined

  /** Finds the http(s) links in a text, including those that the options refuse. */
  export function findUrls(text: unknown, options: FindsRefused): (Link | RefusedLink)[]
  /**
   * Finds the http(s) links in a text, in order. Links that the options refuse are left out. Throws a `TypeError` for
   * a value that is no text, such as a promise.
   *
   * ```ts
   * findUrls('See example.com/a.').map(link => link.href) // => ['https://example.com/a']
   * ```
   */
  export function findUrls<Found = Link, Flag extends RefusedFlag = false>(
    text: unknown,
    options?: OptionsWith<Flag> | Policy<Found> | number
  ): FoundWith<Flag, Found>[]

  /**
   * Checks every line of a UTF-8 buffer. For each line, the result has 1 if `isUrlHttp` would accept it, and 0 if not.
   * Lines end in LF or CRLF, and the last line needs no ending. A byte order mark at the start is skipped.
   */
  export function testLines(bytes: Uint8Array, options?: PolicyOptions | Policy<unknown>): Uint8Array
  export function testLines(bytes: Uint8Array): Uint8Array

  /**
   * Returns the URL in its standard form, without tracking parameters. By default, the other parameters stay exactly as
   * they were. Returns `false` if the URL is refused.
   *
   * ```ts
   * cleanUrl('https://example.com/?id=4&utm_source=mail') // => 'https://example.com/?id=4'
   * ```
   */
  export function cleanUrl(input: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

  /**
   * Returns a key for detecting duplicates, which is the same for the different ways of writing one page's URL. Returns
   * `false` if the URL is refused.
   *
   * ```ts
   * urlKey('http://www.example.com/a/#inbox/1') // => 'https://example.com/a#inbox/1'
   * ```
   *
   * Compare keys, but do not fetch them. After you upgrade this package, pass each stored key to `urlKey` again to
   * update it.
   */
  export function urlKey(input: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

  /**
   * Formats a URL for a person to read, or returns `false` if it is refused. An international host is shown in Unicode,
   * unless it could be mistaken for another name. In HTML, escape the result and give its element `dir="ltr"`.
   * Even then, two right-to-left labels next to each other are drawn from right to left.
   *
   * ```ts
   * displayUrl('https://xn--bcher-kva.de') // => 'https://bücher.de/'
   * ```
   */
  export function displayUrl(input: unknown, options?: PolicyOptions | Policy<unknown> | number): string | false

  /**
   * Reads a published list of hosts: one name on each line, a hosts file, an ad blocker's rules, or a configuration for
   * dnsmasq, Unbound or BIND. The text can be a string or a buffer of UTF-8.
   *
   * ```ts
   * parseHostList('0.0.0.0 example.com', { use: 'block' }).hosts // => ['.example.com']
   * ```
   *
   * `use` says what you will do with the list. `subdomains` makes each plain name cover its subdomains too, and is on
   * by default with `use: 'block'`. A blank text, or one with no usable line, throws `ERR_NOT_A_HOST_LIST`.
   */
  export function parseHostList(
    text: string | Uint8Array | ArrayBuffer,
    options: { use: 'block' | 'allow'; subdomains?: boolean | undefined }
  ): HostList

  export interface HostList {
    /** Entries for `allowHosts` or `blockHosts`, in the order of the list and without repeats. */
    hosts: string[]
    /** The numbers of the lines that could not be turned into an entry, counting from 1. */
    skipped: number[]
  }

  /** Whether the native binary or WebAssembly is running. React Native has neither, so there it is `undefined`. */
  export const engine: 'native' | 'wasm'

  type List<Item> = readonly Item[] | ReadonlySet<Item>

  export interface PolicyOptions {
    /** An http(s) URL against which relative input is resolved, as in a browser. */
    base?: string | URL | undefined
    /**
     * For text that a person typed: the scheme to add when the input has none. The input is also trimmed, and an e-mail
     * address or several words are refused. You cannot combine it with `base`.
     */
    defaultScheme?: 'http' | 'https' | undefined
    /** The schemes to accept. The default is both. */
    schemes?: List<'http' | 'https'> | undefined
    /** `true` accepts a URL that has a user name or a password. */
    credentials?: boolean | undefined
    /**
     * The default, `'well-formed'`, requires an IP address, `localhost`, or a well-formed domain under a real top-level
     * domain. `'any'` accepts every host that the URL Standard can parse, such as `intranet`.
     */
    hosts?: 'well-formed' | 'any' | undefined
    /** More top-level domains to accept, such as `onion`. `network: 'public'` still refuses them. */
    extraTlds?: List<string> | undefined
    /**
     * Whether white space or a control character may stand inside the input. The default is `false` with
     * `defaultScheme`, and otherwise `true`. It has no effect on `findUrls`.
     */
    spaces?: boolean | undefined
    /** `true` refuses input that the parser would have to repair, such as a URL with a space or a backslash. */
    strict?: boolean | undefined
    /** The ports to accept. A URL that states no port counts as 80 for http, and 443 for https. */
    ports?: List<number> | undefined
    /**
     * Accept only the URLs that match one of these entries. An empty list refuses every URL. An entry can be:
     *
     * - `example.com` or `=example.com`, for that host alone.
     * - `*.example.com`, for its subdomains alone.
     * - `.example.com`, for the host and its subdomains.
     * - An IP address or a CIDR block.
     *
     * An entry can also have a scheme, a port or a path, as in `https://example.com:8443/docs`.
     */
    allowHosts?: List<string> | undefined
    /**
     * Refuse the URLs that match one of these entries, even if they also match `allowHosts` or `trustHosts`. Write
     * entries as for `allowHosts`. Here `example.com` covers its subdomains too, a scheme makes no difference, and a
     * path is blocked however it is spelt.
     */
    blockHosts?: List<string> | undefined
    /**
     * Your own private services, such as `http://billing:3000`. A URL that matches one skips the checks of `hosts`,
     * `network` and `allowHosts`. Write entries as for `allowHosts`.
     */
    trustHosts?: List<string> | undefined
    /**
     * `'public'` refuses private addresses such as `127.0.0.1`, and local names such as `localhost`. The default is
     * `'any'`. It does no DNS lookup, so to protect a request, use `is-url-http/fetch` or `is-url-http/guard`.
     */
    network?: 'any' | 'public' | undefined
    /** IP addresses or CIDR blocks to accept in spite of `network: 'public'`. */
    allowAddresses?: List<string> | undefined

    /**
     * Whether look-alike hosts are allowed. The default is `true`, so `false` turns the check on. It then refuses a
     * host that mixes scripts or imitates Latin letters, such as `аррӏе.com` in Cyrillic. Some honest Cyrillic names
     * under `.com` are refused too.
     */
    lookalikes?: boolean | undefined
    /**
     * Refuse hosts that imitate these names. If you list `example.com`, then `examp1e.com` and `login.exámple.com` are
     * refused.
     */
    protectHosts?: List<string> | undefined
    /**
     * `true` refuses a known redirect link, such as Google's, if its target is refused. `cleanUrl` and `urlKey` then
     * work on the target, and do not check the link itself.
     */
    unwrap?: boolean | undefined
    /**
     * For `findUrls`: which links to find when they have no scheme. They get `defaultScheme`. With none,
     * `localhost` and port 80 get http, and the rest https.
     *
     * - `true`, the default, finds likely links such as `example.com/a`.
     * - `false` finds none.
     * - `'www'` finds only those that start with `www.`.
     * - `'all'` also finds unlikely ones, such as `README.md` and `192.0.2.7`.
     */
    schemeless?: boolean | 'www' | 'all' | undefined
    /** For `findUrls`: `true` also returns the refused links, each with a `code` instead of an `href`. */
    refused?: boolean | undefined
    /**
     * For `findUrls`: the text's formats, whose escapes are decoded in each `href`. The default decodes only `\/`,
     * `&amp;`, `\u0026` and `\_`, and `[]` decodes nothing.
     */
    escapes?: List<'html' | 'json' | 'markdown' | 'defanged'> | undefined
    /**
     * For `cleanUrl` and `urlKey`: more parameters to remove. Case is ignored, and a name may end in `*`. The entry
     * `example.com?user_id` applies only on that domain and its subdomains.
     */
    removeParams?: List<string> | undefined
    /** For `cleanUrl` and `urlKey`: parameters that are never removed, written as for `removeParams`. */
    keepParams?: List<string> | undefined
    /** For `cleanUrl` and `urlKey`: keep only these parameters in the query. */
    onlyParams?: List<string> | undefined
    /** For `cleanUrl`: sort the query by name. Parameters of the same name keep their order. */
    sortQuery?: boolean | undefined
    /** For `cleanUrl` and `urlKey`: remove the fragment, as a crawler should. */
    stripFragment?: boolean | undefined
    /** For `cleanUrl`: remove slashes from the end of the path, unless the path is just `/`. */
    stripTrailingSlash?: boolean | undefined
  }

  export interface Link {
    /** Where the link starts in the string that was searched. */
    start: number
    /** The position just after the link's last character. */
    end: number
    /** The link as it was written. */
    text: string
    /** The full URL that the link leads to, in its standard form. */
    href: string
    code?: undefined
    entry?: undefined
  }

  /** A link that the options refuse. You get these only with `refused: true`. */
  export interface RefusedLink {
    start: number
    end: number
    text: string
    href?: undefined
    code: Code
    /** For `HOST_BLOCKED`: the entry of `blockHosts` that matched. */
    entry?: string
  }

  type RefusedFlag = PolicyOptions['refused']
  type OptionsWith<Flag> = PolicyOptions & { refused?: Flag }
  /** The overloads that take this also take `any`, from which `Flag` would not be inferred. */
  type FindsRefused = PolicyOptions & { refused: true }
  /** A link may be refused unless the type of the options shows that `refused` is off. */
  type FoundWith<Flag, Found> = true extends Flag ? Link | RefusedLink : Found

  /** This is `Symbol.dispose` if your project's `lib` setting declares that, and otherwise `never`. */
  type DisposeSymbol = SymbolConstructor extends { dispose: infer Key } ? Extract<Key, symbol> : never

  /**
   * Compiled options. The methods that check input need no `this`, so you can write `urls.filter(policy.test)`. They
   * throw if you give them options: use `with`.
   */
  export interface Policy<Found = Link> extends Readonly<Record<DisposeSymbol, () => void>> {
    /** `isUrlHttp` with this policy's options. */
    readonly test: (input: unknown) => boolean
    /** `checkUrl` with this policy's options. */
    readonly check: (input: unknown) => CheckResult
    /** `normalizeUrl` with this policy's options. */
    readonly normalize: (input: unknown) => string | false
    /** `testLines` with this policy's options. */
    readonly testLines: (bytes: Uint8Array) => Uint8Array
    /** `findUrls` with this policy's options. */
    readonly find: (text: unknown) => Found[]
    /** `cleanUrl` with this policy's options. */
    readonly clean: (input: unknown) => string | false
    /** `urlKey` with this policy's options. */
    readonly key: (input: unknown) => string | false
    /** `displayUrl` with this policy's options. */
    readonly display: (input: unknown) => string | false
    /** Returns a new policy with these options, whose `find` also returns the links that are refused. */
    with(options: FindsRefused): Policy<Link | RefusedLink>
    /**
     * Returns a new policy in which these options replace those of the same name. It is fast even if this policy has
     * huge host lists, because they are shared and not copied. A relative `base` is resolved against this policy's
     * `base`.
     */
    with<Other = Found, Flag extends RefusedFlag = false>(
      options: OptionsWith<Flag> | Policy<Other>
    ): Policy<FoundWith<Flag, Found | Other>>
    /**
     * Frees the policy's memory without waiting for the garbage collector. The policy then throws if you use it, but
     * other policies and guards that were made from it keep working.
     */
    readonly dispose: () => void
  }

  /**
   * The result of `checkUrl`. Test `ok` to find out which kind it is.
   *
   * Without `strictNullChecks`, TypeScript cannot narrow the type when `ok` is false. In that mode, this type lets you
   * read the fields of `Refused` from any result.
   */
  export type CheckResult = (undefined extends string ? Accepted & Partial<Omit<Refused, 'ok'>> : Accepted) | Refused

  export interface Accepted {
    ok: true
    /** The URL in its standard form. Use this from now on, and not the input. */
    href: string
    /** The host, as `new URL` would give it: an international name in punycode, an IPv6 address in brackets. */
    hostname: string
    /** The port that a client would connect to, such as 443 for an https URL that states none. */
    port: number
    kind: 'domain' | 'ipv4' | 'ipv6'
    /** The kind of network, if the host is an IP address. */
    scope?: Scope
  }

  export interface Refused {
    ok: false
    code: Code
    /** One sentence that you can show in a form. It never repeats any of the input. */
    message: string
    /** A corrected URL that passes the same options, if there is a single likely correction. */
    suggestion?: string
    /** With `LOOKALIKE_HOST`, the name in `protectHosts` that the host looks like, in ASCII. */
    imitates?: string
    /** With `HOST_BLOCKED`, the entry of `blockHosts` that matched, in its standard form. */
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

  /** Why a URL is refused. If it has several problems, you get the code that comes first in this list. */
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
    | 'HOST_BLOCKED'
    | 'EMAIL_ADDRESS'
    | 'CREDENTIALS'
    | 'TRAILING_DOT'
    | 'SINGLE_LABEL'
    | 'HOST_TOO_LONG'
    | 'INVALID_LABEL'
    | 'UNKNOWN_TLD'
    | 'INVALID_PUNYCODE'
    | 'WHITE_SPACE'
    | 'NOT_STRICT'
    | 'PORT_NOT_ALLOWED'
    | 'HOST_NOT_ALLOWED'
    | 'NOT_PUBLIC'
    | 'LOOKALIKE_HOST'
}

export = isUrlHttp
