//! `cleanUrl` and `urlKey`. Both work on the `href` that the policy gives, and mostly by leaving parts of it out.

mod key;
mod pairs;
mod proofpoint;
pub mod redirectors;
mod row_index;
mod rules;
mod site;
pub mod site_trackers;
pub mod trackers;
mod unwrap;
mod youtube;

use std::borrow::Cow;

use crate::policy::Policy;
use crate::url::href::HrefParts;
use crate::{Buffer, Reply};
use rules::Rules;
use site::Site;
use unwrap::{InDoubt, last_target};

pub use key::key;
pub(crate) use key::key_of_href;

/// `cleanUrl`. `out` must be empty, and gets the result unless that is the input itself. `None` for a refusal.
pub fn clean(policy: &Policy, text: &[u8], out: &mut Buffer) -> Option<Reply> {
    with_href(policy, text, |href| {
        let cleaned = clean_href(policy, href, out);
        if cleaned.read(href, out) == text {
            return Some(Reply::SameAsInput);
        }
        if cleaned == Reply::SameAsInput {
            out.extend_from_slice(href);
        }
        Some(Reply::Written)
    })
}

/// [`clean`] for an `href` that has been judged.
#[inline]
pub(crate) fn clean_href(policy: &Policy, href: &[u8], out: &mut Buffer) -> Reply {
    let options = &policy.options().clean;
    if !options.strip_trailing_slash && memchr::memchr2(b'?', b'#', href).is_none() {
        return Reply::SameAsInput;
    }
    let link = HrefParts::of(href);
    let site = Site::of(&link);
    if site.is_sealed {
        return Reply::SameAsInput;
    }
    out.extend_from_slice(&href[..link.path_start()]);
    let strips_slash = options.strip_trailing_slash && !rules::is_signed(link.query, &site);
    out.extend_from_slice(if strips_slash { without_slash_unless_root(link.path) } else { link.path });
    Rules::apply(options, &link, site, false, out);
    Reply::Written
}

/// The text that cleaning judges: the input, or with `unwrap` its last target.
#[inline(always)]
pub(crate) fn text_to_judge<'a>(policy: &Policy, text: &'a [u8]) -> Result<Cow<'a, [u8]>, InDoubt> {
    if policy.options().clean.unwrap { last_target(policy, text) } else { Ok(text.into()) }
}

/// Calls `then` with the `href` of [`text_to_judge`]. `None` if that text is refused.
#[inline(always)]
fn with_href<T>(policy: &Policy, text: &[u8], then: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    policy.with_href(&text_to_judge(policy, text).ok()?, then)
}

fn without_slash_unless_root(mut path: &[u8]) -> &[u8] {
    while let [rest @ .., b'/'] = path
        && !rest.is_empty()
    {
        path = rest;
    }
    path
}

/// Whether [`matches_name`] holds for any item of a list.
#[inline]
fn matches_any(name: &[u8], list: &[&str]) -> bool {
    list.iter().any(|known| matches_name(name, known))
}

/// Whether a name or a path matches `known`, ignoring case. If `known` ends in `*`, it is a prefix: `utm_*` matches
/// `UTM_source`.
#[inline]
fn matches_name(name: &[u8], known: &str) -> bool {
    match known.as_bytes() {
        [prefix @ .., b'*'] => {
            name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        }
        whole => name.eq_ignore_ascii_case(whole),
    }
}

/// Each offset at which `part` occurs in `text`. `memmem` would add 3 kB to the gzipped WebAssembly.
fn places_of<'a>(part: &'a [u8], text: &'a [u8]) -> impl DoubleEndedIterator<Item = usize> + 'a {
    memchr::memchr_iter(part[0], text).filter(move |&at| text[at..].starts_with(part))
}
