//! `urlKey`: one string for the spellings of a page.
//!
//! Users store keys, and bring old ones up to date by passing them through again. So a key must be a URL, must be its own
//! key, and may in later releases lose more of a URL but never less.

use super::rules::Rules;
use super::site::Site;
use super::{matches_name, with_href, without_slash_unless_root};
use crate::byte_set::ByteSet;
use crate::policy::Policy;
use crate::url::href::{HrefParts, escaped_byte};
use crate::url::{Scheme, input};
use crate::{Buffer, Refusal, Reply};

/// What means the same whether it is escaped or not: all that `encodeURIComponent` leaves alone.
const UNRESERVED: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~!'()*");
/// In a query, the parser itself escapes `'`.
const UNRESERVED_IN_QUERY: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~!()*");

/// `out` must be empty, and gets the key. `None` for a refusal.
pub fn key(policy: &Policy, text: &[u8], out: &mut Buffer) -> Option<Reply> {
    with_href(policy, text, |href| key_of_href(policy, href, out).ok().map(|()| Reply::Written))
}

/// [`key`] for an `href` that has been judged. A key must pass again, so one over the length limit is refused.
#[inline]
pub(crate) fn key_of_href(policy: &Policy, href: &[u8], out: &mut Buffer) -> Result<(), Refusal> {
    let mut link = HrefParts::of(href);
    out.extend_from_slice(Scheme::Https.prefix());
    if !link.credentials.is_empty() {
        push_respelled(link.credentials, &UNRESERVED, out);
    }
    out.extend_from_slice(without_www(link.host));
    if link.port != b":443" {
        out.extend_from_slice(link.port);
    }
    push_path(link.path, out);
    if !link.query.is_empty() || !link.fragment.is_empty() {
        let mut respelled = Buffer::new();
        if memchr::memchr(b'%', href).is_some() {
            push_respelled(link.query, &UNRESERVED_IN_QUERY, &mut respelled);
            let query_length = respelled.len();
            push_respelled(link.fragment, &UNRESERVED, &mut respelled);
            (link.query, link.fragment) = respelled.split_at(query_length);
        }
        Rules::apply(&policy.options().clean, &link, Site::of(link.host), true, out);
    }
    if out.len() <= input::MAX_UNITS { Ok(()) } else { Err(Refusal::TooLong) }
}

/// `www.www.example.com` becomes `example.com`, but `www.com` stays, as two labels must remain.
fn without_www(mut host: &[u8]) -> &[u8] {
    let has_two_labels =
        |name: &[u8]| name.split(|&byte| byte == b'.').take(2).filter(|label| !label.is_empty()).count() == 2;
    while let Some(rest) = host.strip_prefix(b"www.").filter(|rest| has_two_labels(rest)) {
        host = rest;
    }
    host
}

/// `/%61;jsessionid=0A1B/` becomes `/a`.
pub(super) fn push_path(path: &[u8], out: &mut Buffer) {
    let start = out.len();
    if path.len() == 1 || memchr::memchr2(b'%', b';', path).is_none() {
        return out.extend_from_slice(without_slash_unless_root(path));
    }
    let mut respelled = Buffer::new();
    push_respelled(path, &UNRESERVED, &mut respelled);
    for segment in respelled.split(|&byte| byte == b'/').skip(1) {
        out.push(b'/');
        let segment_start = out.len();
        for (index, part) in segment.split(|&byte| byte == b';').enumerate() {
            if index == 0 || !matches_name(part, "jsessionid=*") {
                out.extend_from_slice(&b";"[..index.min(1)]);
                out.extend_from_slice(part);
            }
        }
        // `/a/..;jsessionid=1` must not become `/a/..`, which is another path.
        if matches!(&out[segment_start..], b"." | b"..") {
            out.truncate(segment_start);
            out.extend_from_slice(segment);
        }
    }
    out.truncate(start + without_slash_unless_root(&out[start..]).len());
}

/// `%61%7e%2f` becomes `a~%2F`.
fn push_respelled(mut text: &[u8], unreserved: &ByteSet, out: &mut Buffer) {
    while let Some(percent) = memchr::memchr(b'%', text) {
        out.extend_from_slice(&text[..percent]);
        text = &text[percent..];
        let Some(byte) = escaped_byte(text) else {
            out.push(b'%');
            text = &text[1..];
            continue;
        };
        // After a stray `%`, decoding `%%361` would make the new escape `%61`, and the key would not be its own key.
        let follows_stray_percent = match out[..] {
            [.., b'%'] => true,
            [.., b'%', digit] => digit.is_ascii_hexdigit(),
            _ => false,
        };
        if unreserved.contains(byte) && !(follows_stray_percent && byte.is_ascii_hexdigit()) {
            out.push(byte);
        } else {
            out.extend_from_slice(&[b'%', text[1].to_ascii_uppercase(), text[2].to_ascii_uppercase()]);
        }
        text = &text[3..];
    }
    out.extend_from_slice(text);
}
