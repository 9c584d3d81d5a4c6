import type { Code, Scope } from '../index'

/** The text itself if it is accepted. */
type Answer = string | undefined

/** A policy that the engine holds until it is released. */
export type Handle = number

/**
 * Six numbers: 0 or else 1 + an index into `refusals`; the start and end of the host in the `href`; the port; the kind
 * of host (domain, IPv4, IPv6); and for an address an index into `scopes`.
 */
export type Details = Uint32Array

export interface Vocabulary {
  refusals: [code: Code, message: string][]
  scopes: Scope[]
}

/**
 * What the JavaScript asks of the Rust core. Callers pass only URLs within the length limit: the fast path reads just
 * the start of a string, and cannot tell how long it is.
 */
export interface Engine {
  name: 'native' | 'wasm'
  isUrlHttp(text: string): Answer
  isPublicHostname(text: string): Answer
  normalizeUrl(text: string): string | undefined
  addressScope(text: string): Scope | null | undefined
  /** A `Vocabulary`, as JSON. */
  vocabulary(): string

  createPolicy(): Handle
  /** Gives the index of the first bad value, or -1. */
  configure(policy: Handle, option: string, values: string[]): number
  releasePolicy(policy: Handle): void
  test(text: string, policy: Handle): Answer
  normalize(text: string, policy: Handle): string | undefined
  /** Fills `details`, and gives the `href`, or for a refusal any suggestion. */
  check(text: string, policy: Handle, details: Details): string | undefined

  testLines(bytes: Uint8Array, policy: Handle): ArrayBuffer | undefined
  /**
   * Gives the lines to keep (0 none, 1 accepted, 2 refused, 3 `href`s), a byte to a character. Fills `tally` with the
   * bytes and the lines that it dealt with, and how many it accepted and refused.
   */
  filterLines(bytes: Uint8Array, policy: Handle, keep: number, tally: Uint32Array): string | undefined

  /** Counts the links, and keeps them to be taken. `schemeless` is 0 or 1. */
  findLinks(text: string, policy: Handle, schemeless: number): number | undefined
  /**
   * Takes a batch of links. Fills `table` with how many, and then for each its start, its end, and the length of its
   * `href`, which is 0 if that is the link's text. Gives those `href`s, joined.
   */
  takeLinks(table: Uint32Array): string
}
