/** Returns the pattern as a string, with no anchors. On untrusted text, it can be much slower than the `RegExp`. */
declare function urlRegexSafe(options: urlRegexSafe.Options & { returnString: true }): string
/**
 * Returns a new `RegExp` that matches URLs as url-regex-safe 4 does. A match does not reliably tell you the host, so
 * use `findUrls` in new code.
 */
declare function urlRegexSafe(options?: urlRegexSafe.Options & { returnString?: false }): RegExp
declare function urlRegexSafe(options?: urlRegexSafe.Options): RegExp | string

declare namespace urlRegexSafe {
  interface Options {
    /** Match only if the whole string is a URL. */
    exact?: boolean
    /** Require a URL to have `//` or to start with `www.`, but accept any top-level domain. */
    strict?: boolean
    /** Also match a user name and a password. */
    auth?: boolean
    /** Match `localhost`. On by default. */
    localhost?: boolean
    /** Allow `)` in a path. */
    parens?: boolean
    /** Allow `'` in a path. */
    apostrophes?: boolean
    /** Allow a match to end in `.`, `?` or `!`. */
    trailingPeriod?: boolean
    /** Match IPv4 addresses. On by default. */
    ipv4?: boolean
    /** Match IPv6 addresses. On by default. */
    ipv6?: boolean
    /** The top-level domains to match, instead of IANA's list. */
    tlds?: readonly string[]
    /** Return the pattern as a string instead of a `RegExp`. */
    returnString?: boolean
    /** Accepted for compatibility, but has no effect. */
    re2?: boolean
  }
}

export = urlRegexSafe
