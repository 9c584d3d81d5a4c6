import type { Code, Scope } from '../../index'

// The aliases of the Rust signatures. `npm run types` writes generated.d.ts, which imports them.
export type { Code, Scope }
export type Text = string
export type Pieces = string[]
export type Room = Uint8Array
/** The engine's number for a policy. 0 is the default rule. */
export type Handle = number

/** The functions of `src/`. Those of `src/node.rs` are missing in WebAssembly, and the command's in a browser. */
export type TypedCalls = typeof import('./generated')

/** A build of the WebAssembly. `bind` is wasm-bindgen's glue, which makes a new instance on each call. */
export interface Build {
  module: object
  bind(module: object, Encoder: unknown, Decoder: unknown): { typed: any; raw: any }
}

/** Gives `undefined` if no WebAssembly was built. */
export type LoadBuild = () => Build | undefined

/**
 * The calls of `src/hot/`. Every failure throws, so `undefined` is always an answer. The caller must refuse a URL over
 * the length limit itself, since the fast path reads only the start of a string.
 */
export interface HotCalls {
  /** Numbers that go with a result. They hold until the next call. */
  numbers: Uint32Array
  /** This and `test` give the text itself if it is accepted. */
  isUrlHttp(text: string): string | undefined
  normalizeUrl(text: string): string | undefined
  test: UnderPolicy
  normalize: UnderPolicy
  clean: UnderPolicy
  key: UnderPolicy
  display: UnderPolicy
  /** Gives the `href`, or for a refusal any `suggestion`, `imitates` or `entry`. The rest is in `numbers`. */
  check: UnderPolicy
  /** Gives a text that holds the site, whose start and end are in `numbers`. The core must have the suffix list. */
  site: UnderPolicy
  /** Gives the base itself if the policy has taken it. */
  setBase: UnderPolicy
  /** Searches, and gives the first batch of links: their texts and `href`s joined, and their places in `numbers`. */
  findLinks(text: string, policy: Handle): string
  /** Gives the next batch. */
  takeLinks(): string
}

export type UnderPolicy = (text: string, policy: Handle) => string | undefined

export interface Engine extends HotCalls {
  name: 'native' | 'wasm'
  /** For `calls.js` alone. */
  typedCalls(): object
  /** Which instance of the core takes the next call. When this changes, every handle but 0 is void. */
  instance(): number
  /** About how many more bytes the JavaScript heap can take. */
  heapRoom(): number
  /** Whether a value may be a proxy. A browser cannot tell, so there any value may. */
  isProxy(value: unknown): boolean
}
