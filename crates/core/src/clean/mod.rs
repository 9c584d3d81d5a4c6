//! `cleanUrl` and `urlKey`. Both work on the `href` that the policy gives, and mostly by leaving parts of it out.

pub mod exemptions;
mod key;
mod rules;
mod site;
pub mod site_trackers;
pub mod trackers;
mod values;
mod youtube;

use crate::policy::Policy;
use crate::url::href::HrefParts;
use crate::url::key_path::without_slash_unless_root;
use crate::{Buffer, Location};
use rules::Rules;
use site::Site;

pub use key::key_of_href;

impl Policy {
    /// The `href` without its trackers. `out` must be empty. `None` for a refusal.
    ///
    /// ```
    /// # use is_url_http_core::{Buffer, DEFAULT};
    /// let mut out = Buffer::new();
    /// let cleaned = DEFAULT.clean(b"https://example.com/?utm_source=a&id=1", &mut out);
    /// assert_eq!(cleaned.unwrap(), b"https://example.com/?id=1");
    /// ```
    pub fn clean<'a>(&self, text: &'a [u8], out: &'a mut Buffer) -> Option<&'a [u8]> {
        let mut written = Buffer::new();
        let location = locate_href(self, text, &mut written)?;
        let href = location.read(text, &written);
        match (clean_href(self, href, out), location) {
            (Location::Input, Location::Input) => return Some(text),
            (Location::Input, Location::Output) => out.extend_from_slice(href),
            (Location::Output, _) => {}
        }
        Some(out)
    }

    /// One string for the spellings of a page. `out` must be empty. `None` for a refusal.
    ///
    /// ```
    /// # use is_url_http_core::{Buffer, DEFAULT};
    /// let mut out = Buffer::new();
    /// assert_eq!(DEFAULT.key(b"http://www.example.com/a", &mut out).unwrap(), b"https://example.com/a");
    /// ```
    pub fn key<'a>(&self, text: &'a [u8], out: &'a mut Buffer) -> Option<&'a [u8]> {
        let mut written = Buffer::new();
        let href = locate_href(self, text, &mut written)?.read(text, &written);
        key_of_href(self, href, out).ok()?;
        Some(out)
    }
}

/// [`Policy::clean`] for an `href` that has been judged.
pub fn clean_href(policy: &Policy, href: &[u8], out: &mut Buffer) -> Location {
    let options = &policy.options().clean;
    if !options.strip_trailing_slash && memchr::memchr2(b'?', b'#', href).is_none() {
        return Location::Input;
    }
    let link = HrefParts::of(href);
    let site = Site::of(&link);
    if site.is_sealed {
        return Location::Input;
    }
    let strips_slash = options.strip_trailing_slash && !rules::is_signed(link.query, &site);
    let path = if strips_slash { without_slash_unless_root(link.path) } else { link.path };
    out.extend_from_slice(&href[..link.path_start() + path.len()]);
    Rules::apply(options, &link, site, false, out);
    Location::Output
}

/// The `href` of the input, or under `unwrap` of its last target. `None` for a refusal.
fn locate_href(policy: &Policy, text: &[u8], out: &mut Buffer) -> Option<Location> {
    let accepted = if policy.options().unwrap {
        policy.check_unwrapped(text, out).ok()
    } else {
        policy.check_bytes(text, out)
    };
    accepted.map(|url| url.href)
}
