//! `urlKey`: one string for the spellings of a page.
//!
//! Users store keys, and bring old ones up to date by passing them through again. So a key must be a URL, must be its own
//! key, and may in later releases lose more of a URL but never less.

use super::pairs::Rules;
use super::{push_fragment, push_query, with_href, without_slash_unless_root, without_www};
use crate::Buffer;
use crate::byte_set::ByteSet;
use crate::fast::Href;
use crate::policy::Policy;
use crate::url::href::{Parts, escaped_byte};
use crate::url::{Scheme, input};

/// What means the same whether it is escaped or not: RFC 3986's unreserved characters.
const UNRESERVED: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~");

/// `out` must be empty, and gets the key. `None` for a refusal.
pub fn key(policy: &Policy, text: &[u8], out: &mut Buffer) -> Option<Href> {
    with_href(policy, text, |href| {
        let mut respelled = Buffer::new();
        let link = Parts::of(if href.contains(&b'%') { respell_escapes(href, &mut respelled) } else { href });
        let port = if link.port == b":443" { &[] } else { link.port };
        for part in [
            Scheme::Https.prefix(),
            link.credentials,
            without_www(link.host),
            port,
            without_slash_unless_root(link.path),
        ] {
            out.extend_from_slice(part);
        }
        let rules = Rules { options: policy.options(), host: link.host, is_for_key: true };
        push_query(&rules, link.query, out);
        let fragment_start = out.len();
        push_fragment(&rules, link.fragment, out);
        // `#/inbox` and `#!inbox` name a page of an app, and any other fragment a place in the page.
        if !matches!(out[fragment_start..], [b'#', b'/' | b'!', ..]) {
            out.truncate(fragment_start);
        }
        (out.len() <= input::MAX_UNITS).then_some(Href::Written)
    })
}

/// `%61%7e%2f` becomes `a~%2F`.
fn respell_escapes<'a>(mut href: &[u8], out: &'a mut Buffer) -> &'a [u8] {
    while let Some(percent) = memchr::memchr(b'%', href) {
        out.extend_from_slice(&href[..percent]);
        href = &href[percent..];
        let Some(byte) = escaped_byte(href) else {
            out.push(b'%');
            href = &href[1..];
            continue;
        };
        // After a stray `%`, decoding `%%361` would make the new escape `%61`, and the key would not be its own key.
        let follows_stray_percent = match out[..] {
            [.., b'%'] => true,
            [.., b'%', digit] => digit.is_ascii_hexdigit(),
            _ => false,
        };
        if UNRESERVED.contains(byte) && !(follows_stray_percent && byte.is_ascii_hexdigit()) {
            out.push(byte);
        } else {
            out.extend(href[..3].iter().map(u8::to_ascii_uppercase));
        }
        href = &href[3..];
    }
    out.extend_from_slice(href);
    out
}
