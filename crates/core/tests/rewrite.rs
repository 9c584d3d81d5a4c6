mod support;

use std::cell::Cell;

use is_url_http_core::clean::exemptions::EXEMPTIONS;
use is_url_http_core::clean::site_trackers::{KEPT, SITE_TRACKERS};
use is_url_http_core::clean::trackers::{SEALED_SITES, SIGNATURES, SITE_SIGNATURES, TRACKERS};
use is_url_http_core::policy::{DEFAULT, Policy};
use is_url_http_core::redirect::redirectors::{REDIRECTORS, Target};
use support::invariants::policy_of;
use support::rewrites::{Rewrite, rewrites_hold, run};
use support::{seeded_runner, sized};

const URLS: &str = concat!(
    "https?://(www\\.){0,2}(example\\.com|x\\.com|bücher\\.de|аррӏе\\.com|sendgb\\.com|onet\\.pl|urldefense\\.com/v3/__http://a\\.io|",
    "google\\.com/(a|%61)mp(/s|/%73|/s;jsessionid=1)?(/a\\.io)?|cdn\\.ampproject\\.org/(c|ii/w8)(/s)?(/a\\.io)?|",
    "href\\.li(/\\?http://a\\.io)?|",
    "youtu\\.be/(a|%61|watch)|m\\.youtube\\.com/watch|google\\.de/(s|%73)earch|",
    "(google\\.com/url(;jsessionid=1)?\\?q=http://){1,7}a\\.io)(:443)?",
    "[/?#]([/?#=;]|&|&|=|&utm_a|&(pp|ved|v|feature)|gclid|sig(=a1)?|&(s|t|_ga)=(2|2\\.|a1)|&mkt_tok|unsubscribe|;jsessionid=|__;!!a\\$|[absx!.%+*']|",
    "%(20|25|27|2a|2B|2e|2f|61|36|C3|BC|E2%80%AE)|ü){0,14}"
);

#[test]
fn cleaning_keys_and_display_hold_on_generated_urls() {
    let changed = Cell::new(0);
    let check = |url: String| {
        changed.set(changed.get() + usize::from(rewrites_hold(&url)));
        Ok(())
    };
    let cases = sized(4000, 100_000);
    seeded_runner(cases, 1).run(&URLS, check).unwrap();
    assert!(changed.get() > cases as usize / 200, "{changed:?}");
}

fn cleaned(url: &str) -> String {
    run(Policy::clean, &DEFAULT, url).unwrap()
}

/// The names that count only if their value fits, with a value that does and one that does not.
const VALUES: &[(&str, &str, &str)] = &[
    ("sign sig signature", "0123456789abcdef0123456789abcdef", "leo"),
    ("__s", "a1b2c3d4e5f6g7h8i9j0", "2"),
    ("si is _t", "1", "a+b"),
    ("t", "kQzw-Xv_pLmNbRty", "42"),
    ("s _r", "20", "2024"),
    ("r", "abcde", "%2Faccount"),
    ("e", "0123456789", "404"),
    ("rank spell timestamp ts", "1", "first"),
    (
        "app client cmp ei feature from media mod pid pp refer referrer sa service src tracking trk",
        "share_1",
        "/cart",
    ),
];

/// A value with which the name counts, and perhaps one with which it does not.
fn values_of(name: &str) -> (&'static str, Option<&'static str>) {
    let row = VALUES.iter().find(|(names, ..)| names.split(' ').any(|own| own == name));
    row.map_or(("a", None), |&(_, fitting, other)| (fitting, Some(other)))
}

#[test]
fn each_ordinary_name_stays_if_its_value_does_not_fit() {
    let on_any_site = TRACKERS.iter().map(|&(_, names)| ("example.com", "/", names));
    let on_one_site = SITE_TRACKERS.iter().map(|row| (row.sites, row.paths[0], row.names));
    for (sites, pattern, names) in on_any_site.chain(on_one_site) {
        for (site, name) in pairs_of(sites, names) {
            let Some(value) = values_of(name).1 else { continue };
            let url = format!("https://m.{site}{}?{name}={value}", page_of(pattern));
            assert_eq!(cleaned(&url), url);
            let is_in_key = run(Policy::key, &DEFAULT, &url).unwrap().ends_with(value);
            assert_eq!(is_in_key, ["__s", "s", "t"].contains(&name), "{url}");
        }
    }
}

#[test]
fn each_tracker_is_removed_in_any_case_and_its_neighbours_stay() {
    for &(owner, names) in TRACKERS {
        for name in names.split(' ').map(|name| name.replace('*', "source")) {
            let (value, _) = values_of(&name);
            let url = format!(
                "https://example.com/?id=1&{name}={value}&x{name}=2&{}={value}&ref=3&source=4",
                name.to_uppercase()
            );
            assert_eq!(
                cleaned(&url),
                format!("https://example.com/?id=1&x{name}=2&ref=3&source=4"),
                "{owner}"
            );
        }
    }
}

/// Each pair of an item from one list and an item from another.
fn pairs_of(first: &'static str, second: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    first.split(' ').flat_map(move |a| second.split(' ').map(move |b| (a, b)))
}

fn pages_of(
    sites: &'static str,
    paths: &'static [&'static str],
) -> impl Iterator<Item = (&'static str, &'static str)> {
    sites.split(' ').flat_map(move |site| paths.iter().map(move |&path| (site, path)))
}

fn or(list: &'static str, other: &'static str) -> &'static str {
    if list.is_empty() { other } else { list }
}

/// A path that a row's pattern matches.
fn page_of(pattern: &str) -> String {
    format!("/{}", pattern.trim_start_matches('/').replace('*', "a"))
}

#[test]
fn each_site_tracker_is_removed_on_its_sites_and_pages_alone() {
    for row in SITE_TRACKERS {
        for (site, name) in pairs_of(row.sites, row.names) {
            for &pattern in row.paths {
                let is_removed = |host: &str, page: &str| {
                    let kept = format!("https://{host}{page}?id=1");
                    let url = format!("{kept}&{}={}", name.to_uppercase(), values_of(name).0);
                    assert!([&kept, &url].contains(&&cleaned(&url)), "{url}");
                    let is_out_of_key = run(Policy::key, &DEFAULT, &url) == run(Policy::key, &DEFAULT, &kept);
                    assert_eq!(
                        cleaned(&url) == kept,
                        is_out_of_key && !is_exempt(site, "/other", name, false),
                        "{url}"
                    );
                    is_out_of_key
                };
                let page = page_of(pattern);
                assert!(is_removed(site, &page) && is_removed(&format!("m.{site}"), &page), "{site} {name}");
                assert!(!is_removed(&format!("not{site}"), &page), "{site} {name}");
                assert!(!is_removed(&format!("{site}.example.com"), &page), "{site} {name}");
                assert_eq!(is_removed(site, "/other"), pattern == "*", "{site} {name}");
            }
        }
    }
}

#[test]
fn each_kept_name_stays_on_every_page_that_a_row_names() {
    let tracked_pages = || SITE_TRACKERS.iter().flat_map(|row| pages_of(row.sites, row.paths));
    for &(sites, names, reason) in KEPT {
        let is_about = |site: &str| sites.is_empty() || sites.split(' ').any(|own| own == site);
        let own_pages = pages_of(or(sites, "example.com"), &["/"]);
        for (site, pattern) in tracked_pages().filter(|(site, _)| is_about(site)).chain(own_pages) {
            let url = format!("https://{site}{}?{}=1", page_of(pattern), names.replace(' ', "=1&"));
            assert_eq!(cleaned(&url), url, "{reason}");
        }
    }
}

#[test]
fn each_site_signature_counts_on_its_sites_alone() {
    let policy = policy_of("stripTrailingSlash=true sortQuery=true");
    for (site, name) in SITE_SIGNATURES.iter().flat_map(|&(sites, name)| pairs_of(sites, name)) {
        let is_whole = |host: &str, name: &str| {
            let url = format!("https://{host}/a/?utm_source=a&{name}=b");
            run(Policy::clean, &policy, &url).unwrap() == url
        };
        assert!(is_whole(&format!("cdn.{site}"), name), "{site}");
        assert!(!is_whole(site, "other") && !is_whole(&format!("{site}.example.com"), name), "{site}");
    }
}

#[test]
fn each_signature_keeps_its_path_and_query_whole() {
    let policy = policy_of("stripTrailingSlash=true sortQuery=true");
    for (owner, names) in SIGNATURES {
        for name in names.split(' ') {
            let signs = |value: &str| {
                let url = format!("https://example.com/a/?utm_source=a&{}={value}", name.to_uppercase());
                run(Policy::clean, &policy, &url).unwrap() == url
            };
            let (fitting, other) = values_of(name);
            assert!(signs(fitting) && !other.is_some_and(signs), "{owner}");
        }
    }
}

#[test]
fn each_sealed_link_stays_whole_under_every_option() {
    let policy = policy_of("stripTrailingSlash=true sortQuery=true stripFragment=true removeParams=b");
    for site in SEALED_SITES.split(' ') {
        let url = format!("https://{site}/v3/__https://example.com/?b=1&a=2&utm_a=3#c");
        assert_eq!(run(Policy::clean, &policy, &url).unwrap(), url);
    }
}

/// Whether any row keeps a tracker on this page. It reads every row, where the product uses an index.
fn is_exempt(host: &str, page: &str, name: &str, is_for_key: bool) -> bool {
    let url = format!("https://{host}{page}?");
    EXEMPTIONS.iter().filter(|row| row.is_for_keys || !is_for_key).any(|row| {
        let covers = |site: &str| site.is_empty() || format!(".{host}").ends_with(&format!(".{site}"));
        let names = |own: &&str| own.strip_suffix('*').map_or(*own == name, |start| name.starts_with(start));
        row.sites.split(' ').any(covers)
            && row.names.iter().any(names)
            && (row.marks.is_empty() || row.marks.iter().any(|mark| url.contains(mark)))
    })
}

#[test]
fn each_exemption_keeps_its_names_on_its_pages_alone() {
    for row in EXEMPTIONS {
        let marks = if row.marks.is_empty() { &["a"] } else { row.marks };
        for (site, mark) in pages_of(or(row.sites, "example.com"), marks) {
            let marked = if mark.ends_with("/?") { "/".into() } else { format!("/{mark}") };
            let tracker_of = |name: &str| if name == "*" { "gclid".into() } else { name.replace('*', "a") };
            for name in row.names.iter().copied().map(tracker_of) {
                let keeps = |rewrite: Rewrite, host: &str, page: &str| {
                    let url = format!("https://{host}{}?{name}={}", page.to_uppercase(), values_of(&name).0);
                    run(rewrite, &DEFAULT, &url).unwrap().contains(&format!("{name}="))
                };
                assert!(keeps(Policy::clean, site, &marked), "{site} {name}");
                for (host, page) in [(site, &*marked), (&format!("m.{site}"), &marked), (site, "/other")] {
                    let kept = [Policy::clean, Policy::key].map(|rewrite| keeps(rewrite, host, page));
                    let exempt = [false, true].map(|is_for_key| is_exempt(host, page, &name, is_for_key));
                    assert_eq!(kept, exempt, "{host}{page} {name}");
                }
                // A site's own tracker is none elsewhere, so it stays there too.
                let elsewhere = format!("{site}.example.org");
                assert_eq!(
                    keeps(Policy::clean, &elsewhere, &marked),
                    row.sites.is_empty() || keeps(Policy::clean, "example.org", "/"),
                    "{site} {name}"
                );
            }
        }
    }
}

#[test]
fn each_redirector_is_unwrapped_on_its_sites_and_paths_alone() {
    let policy = policy_of("unwrap=true");
    for row in REDIRECTORS {
        let endings = match row.target {
            Target::Parameter(names) => {
                names.iter().map(|name| format!("?{name}=https%3A%2F%2Fexample.org%2Fa")).collect()
            }
            Target::Query => vec!["?https://example.org/a".to_string()],
            Target::AmpViewer | Target::AmpCache => vec!["s/example.org/a".to_string()],
            Target::ProofpointV2 => vec!["?u=https-3A__example.org_a".to_string()],
            Target::ProofpointV3 => vec!["https://example.org/a__;!!a!b$".to_string()],
        };
        for (site, path) in pages_of(row.sites, row.paths) {
            for ending in &endings {
                let unwraps = |host: &str, path: &str| {
                    run(Policy::clean, &policy, &format!("https://{host}{path}{ending}")).unwrap()
                        == "https://example.org/a"
                };
                let own_path = path.replace('*', if ending.starts_with('?') { "a" } else { "" });
                assert!(
                    unwraps(site, &own_path) && unwraps(&format!("eur01.{site}"), &own_path),
                    "{}: {site}",
                    row.owner
                );
                assert!(!unwraps(&format!("{site}.example.com"), &own_path), "{}: {site}", row.owner);
                assert_eq!(unwraps(site, "/other"), path == "/*", "{}: {site}", row.owner);
            }
        }
    }
}
