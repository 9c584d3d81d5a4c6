//! Holds the finder's shortcuts to its general rules. `tests/find.rs` and the `find` fuzz target share it.

use is_url_http::find::{Shortcut, find_with_shortcuts};
use is_url_http::policy::Policy;

/// Each policy finds the same links, with the same verdicts, with and without shortcuts. Gives those that were taken.
pub fn shortcuts_hold(units: &[u16], policies: &[Policy]) -> Vec<Shortcut> {
    let mut taken = Vec::new();
    for policy in policies {
        let links = |may_take: &mut dyn FnMut(Shortcut) -> bool| {
            let mut links = Vec::new();
            find_with_shortcuts(units, policy, may_take, &mut |place, verdict| {
                let href = verdict.map(|href| href.map(|href| String::from_utf8_lossy(href).into_owned()));
                links.push((place, href));
            });
            links
        };
        let by_general_rules = links(&mut |_| false);
        let with_shortcuts = links(&mut |shortcut| {
            taken.push(shortcut);
            true
        });
        let is_at_fault =
            |suspect: &&Shortcut| links(&mut |shortcut| shortcut == **suspect) != by_general_rules;
        assert_eq!(
            with_shortcuts,
            by_general_rules,
            "In {:?}, the shortcut {:?} disagrees with the general rules. See src/find/shortcuts.rs.",
            String::from_utf16_lossy(units),
            taken.iter().find(is_at_fault),
        );
    }
    taken
}
