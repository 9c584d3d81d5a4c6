//! Judges common URLs without the parser, in two steps. The second is slower, and handles more kinds of host.
//!
//! 1. `known_name` handles an ASCII name under a known TLD, as in `https://example.com:8080/a`. It reads only the
//!    input's first 64 bytes. `lines/batches.rs` does the same for many lines at once.
//! 2. [`canonical_host`] handles the other hosts that need no repair: addresses, `localhost`, unknown TLDs, long names,
//!    and international names of ordinary letters.
//!
//! Either may answer "undecided", as for credentials, escapes or `0x7f.1`, and the parser then decides.
//! `tests/fast_path.rs` and the `fast_path` fuzz target check that every answer they give is the parser's.
//!
//! The larger functions are not inlined in WebAssembly, where a mask takes much more code and size matters more.

pub mod canonical_host;
mod idn;
mod known_name;
pub(crate) mod name;
mod punycode;
pub(crate) mod tail;
mod window;

pub use known_name::{Places, Start};
pub use window::{SHORT_WIDTH, Source, Window};
