import type { CheckResult, Code, PolicyOptions } from '../index'

/**
 * Makes a validator for a form's website field. It needs no WebAssembly, and gives what `checkUrl` gives under
 * `{ defaultScheme: 'https', network: 'public' }`. Throws a `TypeError` for a bad value, or for an option that only
 * `checkUrl` takes.
 *
 * ```ts
 * import { urlField } from 'is-url-http/form'
 *
 * urlField().check('example.com').ok // => true
 * urlField()['~standard'].validate('Example.com') // => { value: 'https://example.com/' }
 * ```
 */
export function urlField(options?: UrlFieldOptions): UrlField

interface UrlFieldOptions {
  /** The schemes to accept. The default is both. */
  schemes?: PolicyOptions['schemes']
  /** The scheme to add when the input has none. The default is `'https'`. */
  defaultScheme?: PolicyOptions['defaultScheme']
  /** The default, `'public'`, refuses private addresses and local names such as `localhost`. */
  network?: PolicyOptions['network']
  /**
   * Accept only these names. `example.com` is that host alone, `*.example.com` is its subdomains, and `.example.com`
   * is both. An empty list refuses every URL.
   */
  allowHosts?: PolicyOptions['allowHosts']
}

interface UrlField {
  /** Gives the `href` of the input, or says why it is refused. */
  readonly check: (input: unknown) => CheckResult
  /** Makes the field a [Standard Schema](https://standardschema.dev), from a string to its `href`. */
  readonly '~standard': {
    readonly version: 1
    readonly vendor: string
    readonly validate: (
      value: unknown
    ) => { value: string; issues?: undefined } | { value?: undefined; issues: [UrlFieldIssue] }
    /** Only for the compiler. */
    readonly types?: { readonly input: string; readonly output: string }
  }
}

interface UrlFieldIssue {
  /** What to show beside the field. It includes the suggestion. */
  message: string
  code: Code
  /** A corrected URL that the field accepts, if there is a single likely correction. */
  suggestion?: string
}
