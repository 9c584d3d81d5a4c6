//! The rules of ad blockers.

use std::net::Ipv4Addr;

use crate::name_set::Covers;
use crate::policy::entry::{self, Hosts};
use crate::tld;

/// What may stand between the two `#` of a rule that hides or scripts a part of a page.
const COSMETIC_KINDS: [char; 4] = ['@', '?', '$', '%'];
/// The modifiers under which a rule still blocks the host's own pages, whoever links to them.
const WHOLE_HOST_MODIFIERS: [&str; 4] = ["important", "all", "document", "doc"];

/// The hosts that a rule is about: `.example.com` for `||example.com^` or `||example.com^$important`. `None` if it is
/// about anything but a whole host.
pub(super) fn hosts_of(rule: &str) -> Option<Hosts<'_>> {
    let rule = rule.strip_prefix("||")?;
    let (pattern, modifiers) = match rule.split_once('$') {
        Some((pattern, modifiers)) => (pattern, Some(modifiers)),
        None => (rule, None),
    };
    let is_whole = modifiers.is_none_or(|modifiers| {
        modifiers.split(',').all(|modifier| WHOLE_HOST_MODIFIERS.contains(&modifier))
    });
    // Many lists leave the `^` out. But then `||ad` and `||example.com.` are only the starts of names. The second
    // blocks imitations such as `example.com.example.org`, and not the site itself.
    let is_whole_name = pattern.contains('.') && !pattern.ends_with('.');
    let without_caret = pattern.strip_suffix('^').or_else(|| pattern.strip_suffix("^|"));
    let host = without_caret.or(is_whole_name.then_some(pattern))?;
    if !is_whole || host.contains('/') || is_start_of_name(host) {
        return None;
    }
    let hosts = Hosts::parse(host, Covers::BOTH)?;
    // An ad blocker compares text, so `||1.2.3^` is not about 1.2.0.3, and `||0x7f.1^` is not about 127.0.0.1.
    let is_odd_address =
        matches!(hosts, Hosts::Block(_)) && !host.contains(':') && host.parse::<Ipv4Addr>().is_err();
    (!is_odd_address).then_some(hosts)
}

/// Whether a dot at the end of a name means that more labels follow. The pattern `.shop.` matches
/// `www.shop.example.com`, and is not about the TLD `shop`. The last dot of `.example.com.` is only the DNS's root.
pub(super) fn is_start_of_name(pattern: &str) -> bool {
    let Some(name) = pattern.strip_suffix('.') else { return false };
    match name.trim_start_matches('.').rsplit_once('.') {
        Some((_, last_label)) => !entry::parse_name(last_label).is_some_and(|label| tld::contains(&label)),
        None => true,
    }
}

/// Whether `text`, which looks like a comment, is really a cosmetic rule: one that hides or scripts a part of a page.
///
/// `touches_host` says that a host comes right before it, as in `example.org##.banner`. Any `##` is then a rule. With
/// no host, `## Shops` and `########` are comments, so a selector must follow the `##`: `##.banner`, `###id`. A marker
/// such as `#?#` or `#@#` is a rule in either place.
pub(super) fn is_cosmetic(text: &str, touches_host: bool) -> bool {
    let Some(kind) = text.strip_prefix('#') else { return false };
    let Some(selector) = kind.trim_start_matches(COSMETIC_KINDS).strip_prefix('#') else { return false };
    let name = selector.strip_prefix(['#', '*', ':']).unwrap_or(selector);
    let has_kind_marker = !kind.starts_with('#');
    let starts_selector = |first: char| {
        if first.is_ascii() {
            first.is_ascii_alphanumeric() || ".[+^_/".contains(first)
        } else {
            !first.is_whitespace()
        }
    };
    touches_host || has_kind_marker || name.starts_with(starts_selector)
}
