//! Holds the finder's shortcuts to its general rules. `tests/find.rs` and the `find` fuzz target share it.

use std::ops::Range;

use is_url_http_core::Refusal;
use is_url_http_core::find::{Shortcut, find_with_shortcuts};
use is_url_http_core::policy::Policy;

/// A link's place, and its `href` unless that equals its text, or why it is refused.
type Link = (Range<usize>, Result<Option<String>, Refusal>);

/// The links that are found with only those shortcuts that `may_take` allows.
pub fn links_with(units: &[u16], policy: &Policy, may_take: impl FnMut(Shortcut) -> bool) -> Vec<Link> {
    let mut links = Vec::new();
    find_with_shortcuts(units, policy, may_take, &mut |place, verdict| {
        let href = verdict.map(|href| href.map(|href| String::from_utf8_lossy(href).into_owned()));
        links.push((place, href.map_err(|refused| refused.refusal)));
    });
    links
}

/// Each policy finds the same links, with the same verdicts, with and without shortcuts. Gives those that were taken.
pub fn shortcuts_hold(units: &[u16], policies: &[Policy]) -> Vec<Shortcut> {
    let mut taken = Vec::new();
    for policy in policies {
        let by_general_rules = links_with(units, policy, |_| false);
        let with_shortcuts = links_with(units, policy, |shortcut| {
            taken.push(shortcut);
            true
        });
        assert_eq!(
            with_shortcuts,
            by_general_rules,
            "In {:?}, the shortcuts {:?} disagree with the general rules. src/find/shortcuts.rs says where each is.",
            String::from_utf16_lossy(units),
            shortcuts_at_fault(units, policy),
        );
    }
    taken
}

/// Those that change the links when they are the only one that is taken.
fn shortcuts_at_fault(units: &[u16], policy: &Policy) -> Vec<Shortcut> {
    let mut offered = Vec::new();
    let by_general_rules = links_with(units, policy, |shortcut| {
        if !offered.contains(&shortcut) {
            offered.push(shortcut);
        }
        false
    });
    offered.retain(|&suspect| links_with(units, policy, |shortcut| shortcut == suspect) != by_general_rules);
    offered
}
