//! The core of the `is-url-http` npm package. Its modules are public for the tests and fuzz targets alone.
//! `docs/architecture.md` is the map.

pub mod address;
mod byte_set;
pub mod clean;
pub mod display;
pub mod engine;
pub mod fast;
pub mod find;
pub mod host;
pub mod lines;
pub mod lookalike;
pub mod memory;
#[cfg(all(feature = "node", not(test)))]
mod node;
pub mod policy;
mod redact;
mod refusal;
pub mod rows;
pub mod tld;
pub mod url;
pub mod vector;
#[cfg(feature = "wasm")]
mod wasm;

pub use refusal::Refusal;

/// Output, which stays on the stack for an ordinary URL.
pub type Buffer = smallvec::SmallVec<[u8; 1024]>;

fn push_decimal(number: u16, out: &mut Buffer) {
    let digits = [10_000, 1000, 100, 10, 1].map(|unit| b'0' + (number / unit % 10) as u8);
    let leading_zeros = [10_000, 1000, 100, 10].iter().filter(|&&unit| number < unit).count();
    out.extend_from_slice(&digits[leading_zeros..]);
}
