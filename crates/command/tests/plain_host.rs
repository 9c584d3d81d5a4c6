#[path = "../src/plain_host.rs"]
mod plain_host;

use is_url_http_core::lines::InputLine;
use plain_host::{has_plain_host, parses_to_plain_host, starts_with_ascii_name};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

#[test]
fn the_fast_path_agrees_with_the_general_rule() {
    let urls = r"(https?://|https?://|HTTP://|http:/)(a|0x|a{48,58})[a1.-]{0,4}[a/?#@:%\\\x01é]{0,4}";
    let mut runner = TestRunner::deterministic();
    let mut reached = 0;
    for _ in 0..20_000 {
        let (url, after, has_base) =
            (urls, r"([\n ][a/]{0,70})?", any::<bool>()).new_tree(&mut runner).unwrap().current();
        let rest = format!("{url}{after}");
        let line = InputLine { rest: rest.as_bytes(), length: url.len() };
        assert_eq!(
            has_plain_host(line, has_base),
            parses_to_plain_host(url.as_bytes(), has_base),
            "{rest:?}"
        );
        reached += usize::from(starts_with_ascii_name(line));
    }
    assert!(reached > 1000, "{reached}");
}
