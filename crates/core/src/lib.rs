//! The core of the `is-url-http` npm package. Its modules are public for the tests and fuzz targets alone.
//! `docs/architecture.md` is the map.

pub mod address;
mod buffer;
pub mod byte_set;
pub mod clean;
pub mod display;
mod endings;
pub mod fast;
pub mod find;
pub mod host;
pub mod lines;
pub mod lookalike;
mod matching;
pub mod memory;
mod name_set;
pub mod policy;
pub mod redirect;
mod refusal;
mod reply;
mod row_index;
#[cfg(test)]
#[path = "../tests/support/seeded.rs"]
mod seeded;
pub mod site;
pub mod tld;
pub mod url;
pub mod vector;

use std::borrow::Cow;

pub use buffer::Buffer;
pub use refusal::Refusal;
pub use reply::Reply;

/// The version of Unicode that the tables have.
pub const UNICODE_VERSION: &str = env!("UNICODE_VERSION");

/// `a%2Fb` becomes `a/b`.
fn percent_decoded(text: &[u8]) -> Cow<'_, [u8]> {
    if text.contains(&b'%') {
        memory::collect(text.len(), percent_encoding::percent_decode(text)).into()
    } else {
        text.into()
    }
}

fn push_decimal(number: u16, out: &mut Buffer) {
    let digits = [10_000, 1000, 100, 10, 1].map(|unit| b'0' + (number / unit % 10) as u8);
    let leading_zeros = [10_000, 1000, 100, 10].iter().filter(|&&unit| number < unit).count();
    out.extend_from_slice(&digits[leading_zeros..]);
}
