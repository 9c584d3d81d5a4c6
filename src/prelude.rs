//! What a file of typed functions needs, under either binding.

use is_url_http_core::memory;
pub use napi_derive::napi;
#[cfg(feature = "wasm")]
pub use {
    crate::wasm::{Pieces, Room, Text, fill, join},
    serde::{Deserialize, Serialize},
    wasm_bindgen::prelude::wasm_bindgen,
};

#[cfg(not(feature = "wasm"))]
pub use crate::node::{Pieces, Room, Text, fill, join};
pub use crate::policies::Handle;

/// A refusal's code, such as `NOT_PUBLIC`.
pub type Code = String;

/// Copies UTF-8 of any length into a result.
pub fn to_string(utf8: &[u8]) -> String {
    into_string(memory::copy(utf8))
}

pub fn into_string(utf8: Vec<u8>) -> String {
    ensure_room_for_string(&utf8);
    String::from_utf8(utf8).expect("the core writes UTF-8")
}

/// V8 aborts the process if it has no room for a new string, so this unwinds first.
pub fn ensure_room_for_string(utf8: &[u8]) {
    /// A process that has no room for less than this is about to fail anyway.
    const WORTH_ASKING: usize = 256 * 1024;
    // Asking would grow WebAssembly's memory, which never shrinks.
    if utf8.len() > WORTH_ASKING && !cfg!(feature = "wasm") {
        memory::ensure_room(size_of::<u16>() * utf8.len() + memory::COLLECTOR_BYTES);
    }
}
