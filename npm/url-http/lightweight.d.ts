/** The `href` if the runtime's `URL` parses the input as http(s), else `false`. */
declare function urlHttp(input: unknown): string | false

export = urlHttp
