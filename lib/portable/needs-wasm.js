'use strict'

/**
 * Makes a stand-in for a function that needs the Rust core. Importing the stand-in is harmless, and calling it throws.
 * @type {(name: string) => () => never}
 */
exports.needsWasm = name => () => {
  throw new Error(
    `is-url-http needs WebAssembly for ${name}. React Native has none, nor has a build without the Rust target ` +
      'wasm32-unknown-unknown. isUrlHttp and isPublicHostname work without it.'
  )
}
