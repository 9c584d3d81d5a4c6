//! `cleanUrl` and `urlKey`. Both work on the `href` that the policy gives, and mostly by leaving parts of it out.

mod key;
mod rules;
mod site;
pub mod site_trackers;
pub mod trackers;
mod youtube;

use crate::policy::Policy;
use crate::url::href::HrefParts;
use crate::url::key_path::without_slash_unless_root;
use crate::{Buffer, Reply};
use rules::Rules;
use site::Site;

pub use key::key;
pub use key::key_of_href;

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
pub fn clean_href(policy: &Policy, href: &[u8], out: &mut Buffer) -> Reply {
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

/// Calls `then` with the `href` of the input, or under `unwrap` of its last target. `None` for a refusal.
#[inline(always)]
fn with_href<T>(policy: &Policy, text: &[u8], then: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    let mut written = Buffer::new();
    let accepted = if policy.options().unwrap {
        policy.check_unwrapped(text, &mut written).ok()?
    } else {
        policy.check_bytes(text, &mut written)?
    };
    then(accepted.href.read(text, &written))
}
