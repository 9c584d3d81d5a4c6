//! Is this an http(s) URL, and which host would a browser reach?
//!
//! ```
//! use is_url_http_core::{Buffer, DEFAULT, Refusal};
//!
//! assert!(DEFAULT.test("https://example.com"));
//!
//! let input = "HTTP://Bücher.de:80/a/../b";
//! let mut output = Buffer::new();
//! let url = DEFAULT.check(input, &mut output)?;
//! let href = url.href.read(input.as_bytes(), &output);
//! assert_eq!(href, b"http://xn--bcher-kva.de/b");
//! assert_eq!(&href[url.host], b"xn--bcher-kva.de");
//!
//! let refusal = DEFAULT.check("https://example.com.", &mut Buffer::new()).unwrap_err();
//! assert_eq!(refusal.to_string(), "The host name must not end with a dot.");
//! # Ok::<(), Refusal>(())
//! ```
//!
//! Everything is a method of [`Policy`]: [`DEFAULT`], or one that [`Policy::new`] makes from [`Options`]. A method
//! writes into the caller's [`Buffer`], so an ordinary URL takes no allocation.

mod buffer;
mod endings;
mod location;
mod matching;
mod name_set;
mod refusal;
mod row_index;
#[cfg(test)]
#[path = "../tests/support/seeded.rs"]
mod seeded;

pub use buffer::Buffer;
pub use find::{Link, LinkBuffer, Refused};
pub use location::Location;
pub use policy::{Accepted, DEFAULT, OptionError, Options, Policy, lists};
pub use policy::{ListUse, Notations, Schemeless};
pub use refusal::Refusal;
pub use url::Scheme;

// The parts behind that door are open to the other crates of this workspace, and to the tests and fuzz targets.
#[doc(hidden)]
pub mod address;
#[doc(hidden)]
pub mod byte_set;
#[doc(hidden)]
pub mod clean;
#[doc(hidden)]
pub mod display;
#[doc(hidden)]
pub mod fast;
#[doc(hidden)]
pub mod find;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod lines;
#[doc(hidden)]
pub mod lookalike;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod policy;
#[doc(hidden)]
pub mod redirect;
#[doc(hidden)]
pub mod site;
#[doc(hidden)]
pub mod tld;
#[doc(hidden)]
pub mod url;
#[doc(hidden)]
pub mod vector;

use std::borrow::Cow;

/// The version of Unicode that the tables have.
pub const UNICODE_VERSION: &str = env!("UNICODE_VERSION");

/// `a%2Fb` becomes `a/b`.
fn percent_decoded(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'%', text).is_some() {
        memory::collect(text.len(), percent_encoding::percent_decode(text)).into()
    } else {
        text.into()
    }
}

fn push_decimal(number: u16, out: &mut Buffer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
