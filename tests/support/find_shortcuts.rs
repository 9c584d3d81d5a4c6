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
                links.push((place, verdict.map(|href| href.map(<[u8]>::to_vec))));
            });
            links
        };
        let with_shortcuts = links(&mut |shortcut| {
            taken.push(shortcut);
            true
        });
        assert_eq!(with_shortcuts, links(&mut |_| false), "{:?}", String::from_utf16_lossy(units));
    }
    taken
}
