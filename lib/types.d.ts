/** The text itself if it is accepted. */
type Answer = string | undefined

/**
 * What the JavaScript asks of the Rust core. Callers pass only strings within the length limit: the fast path
 * reads just the start of a string, and cannot tell how long it is.
 */
export interface Engine {
  name: 'native' | 'wasm'
  isUrlHttp(text: string): Answer
  isPublicHostname(text: string): Answer
  normalize(text: string): string | undefined
}
