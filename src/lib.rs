pub mod engine;
#[cfg(all(feature = "node", not(test)))]
mod node;
#[cfg(feature = "wasm")]
mod wasm;
