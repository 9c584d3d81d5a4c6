/** Returns whether the runtime's own `URL` parses the input as http or https. Nothing else is checked. */
declare function isUrlHttp(input: unknown): boolean

export = isUrlHttp
