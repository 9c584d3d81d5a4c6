//! The URL Standard's [parser](https://url.spec.whatwg.org/#concept-basic-url-parser), for http(s) alone.
//!
//! Nothing after the authority can fail, so that part is read only when the URL is serialised.

pub mod authority;
mod base;
pub(crate) mod escapes;
pub mod href;
pub mod input;
pub(crate) mod key_path;
pub(crate) mod pairs;
pub mod scheme;
pub(crate) mod tail;
pub(crate) mod validation;

use std::ops::Range;

pub use authority::Authority;
pub use base::Base;
pub use scheme::Scheme;

use crate::byte_set::ByteSet;
use crate::host::{Host, HostLimit};
use crate::{Buffer, Refusal, push_decimal};

/// In an http(s) URL a backslash is a slash.
pub const SLASHES: ByteSet = ByteSet::of(b"/\\");

/// A parsed URL, which borrows from its input and its base.
#[derive(Debug)]
pub struct Url<'a> {
    /// Its own scheme, or the base's.
    pub scheme: Scheme,
    /// As written, and empty if there is none.
    pub username: &'a [u8],
    /// As written, and empty if there is none.
    pub password: &'a [u8],
    /// In canonical form.
    pub host: Host<'a>,
    /// The port as given, or else the scheme's default.
    pub port: u16,
    /// Path, query and fragment, as written.
    pub tail: &'a [u8],
    /// The base that `tail` is resolved against. `None` if the input had a host of its own.
    pub base: Option<&'a Base>,
}

impl<'a> Url<'a> {
    /// Parses UTF-8 that has been through [`input::clean`].
    pub fn parse(input: &'a [u8], base: Option<&'a Base>) -> Result<Self, Refusal> {
        let (scheme, rest) = scheme::resolve(input, base.map(|base| base.scheme))?;
        Self::parse_after_scheme(scheme, rest, base, HostLimit::Widest)
    }

    /// [`Url::parse`], for a caller that has chosen the scheme. `rest` is what follows the scheme's colon, or the
    /// whole input if it had no scheme.
    pub(crate) fn parse_after_scheme(
        scheme: Scheme,
        rest: &'a [u8],
        base: Option<&'a Base>,
        limit: HostLimit,
    ) -> Result<Self, Refusal> {
        if let Some(base) = base
            && base.scheme == scheme
            && !starts_authority(rest)
        {
            return Ok(base.join(rest));
        }
        let authority = Authority::split(SLASHES.split_after_run(rest).1);
        if authority.host.is_empty() {
            return Err(Refusal::MissingHost);
        }
        let host = Host::parse_within(authority.host, limit)?;
        let port = authority::parse_port(authority.port, scheme).ok_or(Refusal::InvalidPort)?;
        let authority::Credentials { username, password } = authority::Credentials::of(authority.userinfo);
        Ok(Self { scheme, username, password, host, port, tail: authority.tail, base: None })
    }

    /// Whether it has a user name or a password. `https://:@example.com` has neither.
    pub fn has_credentials(&self) -> bool {
        !self.username.is_empty() || !self.password.is_empty()
    }

    /// <https://url.spec.whatwg.org/#concept-url-serializer>. Appends the `href`, which is ASCII, and returns the
    /// host's range in `out`.
    pub fn serialize(&self, out: &mut Buffer) -> Range<usize> {
        out.extend_from_slice(self.scheme.prefix());
        if self.has_credentials() {
            push_encoded(self.username, authority::KEPT_IN_USERINFO, out);
            if !self.password.is_empty() {
                out.push(b':');
                push_encoded(self.password, authority::KEPT_IN_USERINFO, out);
            }
            out.push(b'@');
        }
        let host = push_host_and_port(self.scheme, &self.host, self.port, out);
        tail::serialize(self.tail, self.base, out);
        host
    }
}

/// Whether relative input has a host of its own. That takes two slashes, as in `//example.com` or `/\example.com`.
pub(crate) fn starts_authority(text: &[u8]) -> bool {
    text.first_chunk::<2>().is_some_and(|start| SLASHES.contains_all(start))
}

/// Leaves out the scheme's default port. Returns the host's range in `out`.
pub(crate) fn push_host_and_port(scheme: Scheme, host: &Host, port: u16, out: &mut Buffer) -> Range<usize> {
    let host_start = out.len();
    host.serialize(out);
    let host = host_start..out.len();
    if port != scheme.default_port() {
        out.push(b':');
        push_decimal(port, out);
    }
    host
}

/// Appends `text`, and percent-encodes each byte that is not in `kept`.
fn push_encoded(text: &[u8], kept: &ByteSet, out: &mut Buffer) {
    let mut rest = text;
    while let [first, others @ ..] = rest {
        if kept.contains(*first) {
            let (run, after) = kept.split_after_run(rest);
            out.extend_from_slice(run);
            rest = after;
        } else {
            out.extend_from_slice(percent_encoding::percent_encode_byte(*first).as_bytes());
            rest = others;
        }
    }
}
