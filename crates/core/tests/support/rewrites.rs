//! What must hold of `cleanUrl`, `urlKey` and `displayUrl` for every input. A property test and a fuzz target share it.

use std::sync::LazyLock;

use is_url_http_core::{Buffer, Policy};

use super::invariants::{parse, policy_of};

/// None limits schemes, ports or hosts by a list, which a key could then fail.
static POLICIES: LazyLock<[Policy; 4]> = LazyLock::new(|| {
    [
        "",
        "hosts=any credentials=true sortQuery=true stripTrailingSlash=true \
         removeParams=a,x*,example.com?b,youtube.com?v keepParams=utm_id,www.example.com?gclid",
        "unwrap=true lookalikes=false onlyParams=q,u*,b stripFragment=true",
        "unwrap=true base=https://example.com/a/b?c",
    ]
    .map(policy_of)
});

pub type Rewrite = for<'a> fn(&Policy, &'a [u8], &'a mut Buffer) -> Option<&'a [u8]>;

/// What a function gives, or `None` for a refusal.
pub fn run(rewrite: Rewrite, policy: &Policy, text: &str) -> Option<String> {
    Some(String::from_utf8(rewrite(policy, text.as_bytes(), &mut Buffer::new())?.to_vec()).unwrap())
}

fn normalize<'a>(policy: &Policy, text: &'a [u8], out: &'a mut Buffer) -> Option<&'a [u8]> {
    Some(policy.normalize(text, out)?.read(text, out))
}

/// Gives whether cleaning by the default rule took something out.
pub fn rewrites_hold(text: &str) -> bool {
    for policy in POLICIES.iter() {
        let cleaned = run(Policy::clean, policy, text);
        assert_eq!(run(Policy::display, policy, text).is_some(), policy.test(text.as_bytes()), "{text:?}");
        assert!(policy.options().unwrap || cleaned.is_some() == policy.test(text.as_bytes()), "{text:?}");
        if let Some(cleaned) = cleaned {
            cleaning_holds(policy, &cleaned, &run(Policy::key, policy, text).unwrap());
        }
        if let Some(shown) = run(Policy::display, policy, text) {
            let href = run(normalize, policy, text).unwrap();
            assert!(parse(shown.as_bytes(), None).unwrap().eq_ignore_ascii_case(&href), "{text:?}");
            let is_direction_mark = |c| {
                matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
                    || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            };
            assert!(
                !shown.contains(|c: char| c.is_control() || c.is_whitespace() || is_direction_mark(c)),
                "{text:?}"
            );
        }
    }
    let Some((href, cleaned)) =
        run(normalize, &POLICIES[0], text).zip(run(Policy::clean, &POLICIES[0], text))
    else {
        return false;
    };
    let page = |url: &str| url.split(['?', '#']).next().map(String::from);
    assert_eq!(page(&href), page(&cleaned));
    // Each piece that is left was there, in the same order.
    let mut pieces = href.split(['?', '&', '#']);
    assert!(
        cleaned.split(['?', '&', '#']).all(|kept| kept.is_empty() || pieces.any(|piece| piece == kept)),
        "{text:?}"
    );
    href != cleaned
}

fn cleaning_holds(policy: &Policy, cleaned: &str, its_key: &str) {
    assert_eq!(run(normalize, policy, cleaned).as_deref(), Some(cleaned));
    assert_eq!(parse(its_key.as_bytes(), None).as_deref(), Some(its_key));
    assert_eq!(run(Policy::clean, policy, cleaned).as_deref(), Some(cleaned));
    assert_eq!(run(Policy::key, policy, its_key).as_deref(), Some(its_key), "{cleaned:?}");
}
