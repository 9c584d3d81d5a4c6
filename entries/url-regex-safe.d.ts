/** The source of the expression, with no anchors. */
declare function urlRegexSafe(options: urlRegexSafe.Options & { returnString: true }): string
/** A new expression that matches what url-regex-safe 4 does. New code should use `findUrls`, which knows the host. */
declare function urlRegexSafe(options?: urlRegexSafe.Options & { returnString?: false }): RegExp
declare function urlRegexSafe(options?: urlRegexSafe.Options): RegExp | string

declare namespace urlRegexSafe {
  interface Options {
    /** Match only a whole string. */
    exact?: boolean
    /** Require `//` or `www.`, and take any TLD. */
    strict?: boolean
    /** Match credentials. */
    auth?: boolean
    /** On by default. */
    localhost?: boolean
    /** Let a path hold `)`. */
    parens?: boolean
    /** Let a path hold `'`. */
    apostrophes?: boolean
    /** Let a match end in `.`, `?` or `!`. */
    trailingPeriod?: boolean
    /** On by default. */
    ipv4?: boolean
    /** On by default. */
    ipv6?: boolean
    /** In place of IANA's list. */
    tlds?: readonly string[]
    returnString?: boolean
    /** Ignored. */
    re2?: boolean
  }
}

export = urlRegexSafe
