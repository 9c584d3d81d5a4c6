//! `urlKey`: one string for the spellings of a page.
//!
//! Users store keys, and bring old ones up to date by calling `urlKey` on them. For that to work, a key must be a URL,
//! and calling `urlKey` on a key must give the same key. A stored key cannot get back what it has lost, so a release
//! that leaves less of a URL out needs an upgrade step in `CHANGELOG.md`.

use super::rules::Rules;
use super::site::Site;
use super::youtube;
use crate::byte_set::ByteSet;
use crate::host::labels::without_www;
use crate::policy::Policy;
use crate::url::escapes::{UNRESERVED, push_respelled};
use crate::url::href::HrefParts;
use crate::url::key_path::push_path;
use crate::url::{Scheme, input};
use crate::{Buffer, Refusal};

/// In a query, the parser itself escapes `'`.
const UNRESERVED_IN_QUERY: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~!()*");

/// [`Policy::key`] for an `href` that has been judged. A key over the length limit is refused, as `urlKey` could not
/// read it.
pub fn key_of_href(policy: &Policy, href: &[u8], out: &mut Buffer) -> Result<(), Refusal> {
    let options = &policy.options().clean;
    let mut video_query = Buffer::new();
    let mut link = HrefParts::of(href);
    link.host = without_www(link.host);
    if link.port == b":443" {
        link.port = b"";
    }
    youtube::move_to_main_site(&mut link, options, &mut video_query);
    out.extend_from_slice(Scheme::Https.prefix());
    if !link.credentials.is_empty() {
        push_respelled(link.credentials, &UNRESERVED, out);
    }
    out.extend_from_slice(link.host);
    if !link.port.is_empty() {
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
        Rules::apply(options, &link, Site::of(&link), true, out);
    }
    if out.len() <= input::MAX_UNITS { Ok(()) } else { Err(Refusal::TooLong) }
}
