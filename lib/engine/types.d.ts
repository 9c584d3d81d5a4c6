import type { Code, Scope } from '../../index'

/** The text itself if it is accepted. */
type Answer = string | undefined

/** The engine's number for a policy. 0 is the default rule. */
export type Handle = number

/** Gives the `WebAssembly.Module`, or `undefined` if none was built. */
export type LoadModule = () => object | undefined

/** The core's names for what crosses the boundary as an index. */
export interface Vocabulary {
  /** The first message is the default rule's. The others are for policies that limit or add the scheme. */
  refusals: [code: Code, ...messages: string[]][]
  scopes: Scope[]
  options: string[]
  functions: string[]
  byteFunctions: string[]
}

/**
 * What JavaScript asks of the Rust core; `src/engine/` is the other side. Every failure throws, so `undefined` is
 * always an answer. The caller must refuse a URL over the length limit itself, since the fast path reads only the start
 * of a string.
 */
export interface Engine {
  name: 'native' | 'wasm'
  /** Numbers that go with a call or its result. They hold until the next call. */
  numbers: Uint32Array
  /** Which instance of the core takes the next call. When this changes, every handle but 0 is void. */
  instance(): number
  /** About how many more bytes the JavaScript heap can take. */
  heapRoom(): number
  /** Whether a value may be a proxy. A browser cannot tell, so there any value may. */
  isProxy(value: unknown): boolean

  // The hot calls.
  isUrlHttp(text: string): Answer
  normalizeUrl(text: string): string | undefined
  test(text: string, policy: Handle): Answer
  normalize(text: string, policy: Handle): string | undefined
  /** Gives the `href`, or for a refusal any `suggestion`, `imitates` or `entry`. The rest is in `numbers`. */
  check(text: string, policy: Handle): string | undefined
  /** Gives a text that holds the site, whose start and end are in `numbers`. The core must have the suffix list. */
  site(text: string, policy: Handle): string | undefined
  /** Searches, and gives the first batch of links: their texts and `href`s joined, and their places in `numbers`. */
  findLinks(text: string, policy: Handle): string
  /** Gives the next batch. */
  takeLinks(): string

  // The general calls, which `lib/engine/requests.js` wraps.
  call(text: string, policy: Handle, functionIndex: number): string | undefined
  /** No other thread may write to `input`, and `output` must not overlap it. */
  callWithBytes(input: Uint8Array, policy: Handle, functionIndex: number, output: Uint8Array): void
}
