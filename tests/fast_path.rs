mod support;

use std::cell::RefCell;
use std::collections::BTreeMap;

use is_url_http::Buffer;
use is_url_http::policy::DEFAULT;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use support::invariants::{Reached, fast_path_agrees, href_is_stable};

fn urls() -> impl Strategy<Value = String> {
    let scheme = prop_oneof![
        8 => "https?://",
        1 => "[hH][tT][tT][pP][sS]?://",
        1 => "[ \t\0]?(ht|htt\tp|ftp|httpx|ĨŴŴŰ|http)?:?[/\\\\]{0,3}",
    ];
    let label = prop_oneof![
        8 => "[a-z0-9]{1,9}",
        2 => "[a-zA-Z0-9_-]{0,5}",
        1 => "[a-z]{20,66}",
        1 => "(xn|XN|ab)--(a|zca|bcher-kva)|é|%61|š|\u{8061}",
    ];
    let tld = prop_oneof![
        6 => "com|io|ORG|museum|engineer|technology|travelersinsurance",
        1 => "[a-z0-9_]{0,3}|xn--p1ai|engineers|localhost|com\\.|0x1",
    ];
    let port = prop_oneof![5 => "", 1 => ":(0{0,50})(80|443|[0-9]{0,6})"];
    let tail = prop_oneof![
        4 => "([/?#][a-z0-9=&/]{0,90})?",
        3 => "[/?#\\\\]([a-z]{0,40}(/\\.\\.?|/%2[eE]|[ -~]|[\0\t\n\x7f]|é|😀)){0,3}",
        1 => "[ -~\0\t\u{ad}é😀]{1,2}(example\\.com)?",
    ];
    (scheme, prop::collection::vec(label, 0..4), tld, port, tail).prop_map(
        |(scheme, labels, tld, port, tail)| format!("{scheme}{}.{tld}{port}{tail}", labels.join(".")),
    )
}

#[test]
fn the_fast_path_agrees_with_the_parser_and_is_reached() {
    let cases = if std::env::var("TEST_SIZE").is_ok_and(|size| size == "full") { 100_000 } else { 5000 };
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let counts = RefCell::new(BTreeMap::new());
    let check = |url: String| {
        *counts.borrow_mut().entry(fast_path_agrees(&url)).or_insert(0) += 1;
        href_is_stable(url.as_bytes());
        Ok(())
    };
    TestRunner::new(config).run(&urls(), check).unwrap();
    let counts = counts.into_inner();
    for outcome in [Reached::Refused, Reached::Accepted, Reached::Serialized, Reached::Deferred] {
        assert!(counts[&outcome] > cases / 50, "{counts:?}");
    }
}

#[test]
fn any_ascii_byte_may_follow_a_host_at_any_place_in_the_window() {
    for length in 1..64 {
        for start in
            [format!("http://{}.com", "a".repeat(length)), format!("https://a.io:{}", "0".repeat(length))]
        {
            for next in (0..128).map(char::from) {
                fast_path_agrees(&format!("{start}{next}"));
                fast_path_agrees(&format!("{start}{next}@example.org/"));
            }
        }
    }
}

#[test]
fn a_dot_segment_is_seen_wherever_it_falls() {
    for length in 0..200 {
        for end in ["/..", "/./a", "/%2e", "/../b?c"] {
            let url = format!("https://example.com/{}{end}", "a".repeat(length));
            assert_eq!(fast_path_agrees(&url), Reached::Accepted);
        }
    }
}

#[test]
fn an_ordinary_url_allocates_nothing() {
    let long = format!("https://example.com/?{}", "a=b&".repeat(200));
    for url in [
        "https://example.com",
        "HTTP://Example.COM:8080/a",
        "https://example.com/a/../b c",
        "http://[::1]/",
        "http://10.0.0.1",
        &long,
    ] {
        let counted = allocation_counter::measure(|| {
            assert!(DEFAULT.test(url.as_bytes()));
            assert!(DEFAULT.normalize(url.as_bytes(), &mut Buffer::new()).is_some());
        });
        assert_eq!(counted.count_total, 0, "{url}");
    }
}
