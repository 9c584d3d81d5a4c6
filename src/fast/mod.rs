//! Judges common URLs without the parser, in steps that each cost more and take in more.
//!
//! 1. [`plain`] takes `https://example.com:8080/a`, an ASCII name under a known TLD, from the input's first 64 bytes.
//!    `plain_lines` does the same for many lines at once.
//! 2. [`simple`] takes the other hosts that need no repair: addresses, `localhost`, unknown TLDs, long names, and
//!    international names of ordinary letters.
//!
//! Either may answer "undecided", as for credentials, escapes or `0x7f.1`, and the parser then decides.
//! `tests/fast_path.rs` and the `fast_path` fuzz target check that every answer they give is the parser's.
//!
//! The larger functions are not inlined in WebAssembly, where a mask takes much more code and size matters more.

mod idn;
mod name;
mod plain;
pub mod plain_lines;
mod punycode;
pub mod simple;
pub(crate) mod tail;
mod window;

pub use plain::{Plain, Start};
pub use window::{Source, Window};

/// Where an accepted URL's `href` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Href {
    /// The input is already its own `href`, so nothing was written.
    SameAsInput,
    /// It was appended to the output buffer.
    Written,
}
