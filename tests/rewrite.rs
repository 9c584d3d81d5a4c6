mod support;

use std::cell::Cell;

use is_url_http::clean::table::{REDIRECTORS, SITE_TRACKERS, TRACKERS};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use support::rewrites::rewrites_hold;

const URLS: &str = concat!(
    "https?://(www\\.){0,2}(example\\.com|x\\.com|bücher\\.de|аррӏе\\.com|google\\.com/url\\?q=http://a\\.io)(:443)?",
    "[/?#]([/?#=]|&|&|=|&utm_a|gclid|sig|[absx!.%]|%(25|2e|2f|61|36|C3|BC|E2%80%AE)|ü){0,14}"
);

#[test]
fn cleaning_keys_and_display_hold_on_generated_urls() {
    let config =
        Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let changed = Cell::new(0);
    let check = |url: String| {
        changed.set(changed.get() + usize::from(rewrites_hold(&url)));
        Ok(())
    };
    TestRunner::new(config).run(&URLS, check).unwrap();
    assert!(changed.get() > 50, "{changed:?}");
}

#[test]
fn the_table_names_each_owner_and_is_in_lower_case() {
    let everywhere = TRACKERS.iter().map(|&(owner, names)| (owner, names.to_vec()));
    let on_sites = SITE_TRACKERS.iter().map(|row| (row.owner, [row.sites, row.names].concat()));
    let redirectors = REDIRECTORS.iter().map(|row| (row.owner, [row.hosts, row.names].concat()));
    for (owner, names) in everywhere.chain(on_sites).chain(redirectors) {
        assert!(!owner.is_empty() && !names.is_empty());
        assert!(
            names.iter().all(|name| *name == name.to_lowercase() && !["ref", "source", "id"].contains(name)),
            "{owner}"
        );
    }
}
