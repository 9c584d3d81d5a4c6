//! `cleanUrl` and `urlKey`. Both work on the `href` that the policy gives, and mostly by leaving parts of it out.

mod key;
mod pairs;
pub mod table;
mod unwrap;

use crate::Buffer;
use crate::fast::Href;
use crate::policy::{Options, Policy};
use crate::url::href::Parts;
use pairs::{Place, Rules};

pub use key::key;
pub use unwrap::last_target;

/// `cleanUrl`. `out` must be empty, and gets the result unless that is the input itself. `None` for a refusal.
pub fn clean(policy: &Policy, text: &[u8], out: &mut Buffer) -> Option<Href> {
    let options = policy.options();
    with_href(policy, text, |href| {
        if !options.strip_trailing_slash && memchr::memchr2(b'?', b'#', href).is_none() {
            return Some(same_or_copy(text, href, out));
        }
        let link = Parts::of(href);
        let path_start = href.len() - link.path.len() - link.query.len() - link.fragment.len();
        out.extend_from_slice(&href[..path_start]);
        out.extend_from_slice(if options.strip_trailing_slash {
            without_slash_unless_root(link.path)
        } else {
            link.path
        });
        let rules = Rules { options, host: link.host, is_for_key: false };
        push_query(&rules, link.query, out);
        push_fragment(&rules, link.fragment, out);
        Some(if out[..] == *text { Href::SameAsInput } else { Href::Written })
    })
}

/// Lends the `href` of the input, or with `unwrap` that of its last target.
#[inline(always)]
fn with_href<T>(policy: &Policy, text: &[u8], then: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    let target = if policy.options().unwrap { last_target(policy, text).ok()? } else { text.into() };
    policy.with_href(&target, then)
}

fn same_or_copy(input: &[u8], result: &[u8], out: &mut Buffer) -> Href {
    if result == input {
        return Href::SameAsInput;
    }
    out.extend_from_slice(result);
    Href::Written
}

fn push_query(rules: &Rules, query: &[u8], out: &mut Buffer) {
    if let Some(pairs) = query.strip_prefix(b"?") {
        rules.push(b"?", pairs, Place::Query, out);
    }
}

/// Cleans `#a=1&b=2`, and what follows the `?` of `#/page?a=1`. Any other fragment, such as `#a&utm_b=1`, is an anchor.
fn push_fragment(rules: &Rules, fragment: &[u8], out: &mut Buffer) {
    let Options { strip_fragment, .. } = rules.options;
    let Some(content) = fragment.strip_prefix(b"#").filter(|_| !strip_fragment) else { return };
    let (head, query) = content.split_at(memchr::memchr(b'?', content).unwrap_or(content.len()));
    out.push(b'#');
    let start = out.len();
    if pairs::split(head).all(|pair| pair.text.is_empty() || pair.value().is_some()) {
        rules.push(b"", head, Place::Fragment, out);
    } else {
        out.extend_from_slice(head);
    }
    if let Some(pairs) = query.strip_prefix(b"?") {
        rules.push(b"?", pairs, Place::Fragment, out);
    }
    if out.len() == start && !content.is_empty() {
        out.pop();
    }
}

fn without_trailing_slashes(mut path: &[u8]) -> &[u8] {
    while let [rest @ .., b'/'] = path {
        path = rest;
    }
    path
}

fn without_slash_unless_root(path: &[u8]) -> &[u8] {
    &path[..without_trailing_slashes(path).len().max(1)]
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
