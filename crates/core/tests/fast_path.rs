mod support;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use is_url_http_core::Buffer;
use is_url_http_core::fast::Source;
use is_url_http_core::policy::{DEFAULT, Policy};
use proptest::prelude::*;
use support::invariants::settings;
use support::invariants::{
    Reached, explanations_agree, fast_path_agrees, fast_path_agrees_under, href_is_stable, policy_of,
    second_step_agrees, try_policy_of, without_scheme_agrees,
};
use support::option_samples::{VERDICT_SAMPLES, assert_each_option_is_sampled};
use support::{seeded_runner, sized};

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
    let name = (prop::collection::vec(label, 0..4), tld)
        .prop_map(|(labels, tld)| format!("{}.{tld}", labels.join(".")));
    let host = prop_oneof![8 => name, 8 => other_hosts()];
    (scheme, host, port, tail).prop_map(|(scheme, host, port, tail)| format!("{scheme}{host}{port}{tail}"))
}

fn other_hosts() -> impl Strategy<Value = String> {
    let number =
        prop_oneof![12 => "[1-9]?[0-9]|1[0-9][0-9]|25[0-5]", 1 => "0[0-9]|25[6-9]|[0-9]{0,4}|0x1|1a"];
    let count = prop_oneof![6 => Just(4), 1 => 1..6usize];
    let ipv4 = (prop::collection::vec(number, 5), count).prop_map(|(parts, count)| parts[..count].join("."));
    let label = prop_oneof![
        3 => "[a-zA-Z0-9]{1,6}",
        6 => "[a-z]{0,3}[äöüßéñ]{1,2}[a-z0-9-]{0,3}|[а-я]{1,9}|[一-龥ぁ-ん가-힣]{1,5}",
        2 => "[א-ת]{1,5}|[ب-غ]{1,5}",
        1 => "(xn--|[a1_-])?[a1éÜאب٣。\u{301}\u{200d}\u{ad}ᄀ\u{1161}😀]{1,4}|[一-龥]{15,25}",
    ];
    let international = (prop::collection::vec(label, 1..3), "com|рф|مصر|local")
        .prop_map(|(labels, tld)| format!("{}.{tld}", labels.join(".")))
        .boxed();
    // Encoded without any check, so that much of it is invalid.
    let punycode = (international.clone(), "|||[a-z0-9-]").prop_map(|(name, slip)| {
        let encode = |label: &str| match label.is_ascii() {
            true => label.into(),
            false => format!("xn--{}{slip}", idna::punycode::encode_str(label).unwrap()),
        };
        name.split('.').map(encode).collect::<Vec<_>>().join(".")
    });
    prop_oneof![
        ipv4,
        "\\[([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-f]{1,4}|:[0-9a-f]{0,5}|:1\\.2\\.3\\.4)\\]?\\]",
        "localhost|LocalHost|[a-z0-9_]{1,5}(\\.[a-z0-9]{1,9})?",
        "([a-zA-Z0-9]{25,64}\\.|[a-z_-]{3}\\.){2,6}(com|local|1|xn--p1ai)",
        international,
        punycode,
    ]
}

#[test]
fn the_fast_path_agrees_with_the_parser_and_is_reached() {
    let cases = sized(3000, 100_000);
    let counts = RefCell::new(BTreeMap::new());
    let check = |url: String| {
        *counts.borrow_mut().entry(fast_path_agrees(&url)).or_insert(0) += 1;
        href_is_stable(url.as_bytes());
        Ok(())
    };
    seeded_runner(cases, 1).run(&urls(), check).unwrap();
    let counts = counts.into_inner();
    assert_eq!(counts.len(), Reached::Deferred as usize + 1, "{counts:?}");
    assert!(counts.values().all(|&count| count > cases / 100), "{counts:?}");
}

#[test]
fn each_option_of_the_verdict_has_a_sample() {
    assert_each_option_is_sampled(settings::VERDICT_NAMES, VERDICT_SAMPLES, |policy, url| {
        policy.judge(url.as_bytes(), |_| ())
    });
}

/// The settings and the policy of each sample, and of each pair of samples that can go together.
fn sampled_policies() -> Vec<(String, Policy)> {
    let mut policies = Vec::new();
    for (index, sample) in VERDICT_SAMPLES.iter().enumerate() {
        policies.push((sample.settings(), sample.policy()));
        for other in &VERDICT_SAMPLES[..index] {
            let settings = format!("{} {}", other.settings(), sample.settings());
            // Some options conflict, as `base` and `defaultScheme` do.
            if let Ok(policy) = try_policy_of(&settings) {
                policies.push((settings, policy));
            }
        }
    }
    policies
}

/// Adds the options to the message of a disagreement.
fn assert_agrees_under((settings, policy): &(String, Policy), url: &str) {
    let outcome = catch_unwind(AssertUnwindSafe(|| fast_path_agrees_under(policy, url)));
    assert!(outcome.is_ok(), "That was under the options `{settings}`.");
}

/// The URL in a form for each shortcut: with each kind of host, as a typed name, and as a relative link.
fn forms_of(url: &str) -> Vec<String> {
    let long_name = format!("{}.example.com", "a".repeat(60));
    let hosts = [
        "example.com",
        "example.con",
        "localhost",
        "10.0.0.1",
        "[::1]",
        "bücher.de",
        "xn--bcher-kva.de",
        &long_name,
    ];
    let mut forms: Vec<String> = hosts.iter().map(|host| url.replace("example.com", host)).collect();
    if let Some((_, typed)) = url.split_once("://") {
        forms.push(typed.into());
        forms.extend(typed.find(['/', '?', '#']).map(|tail_start| typed[tail_start..].into()));
    }
    forms
}

#[test]
fn the_fast_path_agrees_with_the_parser_under_each_option_and_each_pair() {
    let policies = sampled_policies();
    for url in VERDICT_SAMPLES.iter().flat_map(|sample| forms_of(sample.input)) {
        for policy in &policies {
            assert_agrees_under(policy, &url);
        }
    }
    let cases = sized(1500, 200_000);
    let check = |(url, index): (String, usize)| {
        assert_agrees_under(&policies[index], &url);
        Ok(())
    };
    seeded_runner(cases, 5).run(&(urls(), 0..policies.len()), check).unwrap();
}

#[test]
fn the_rules_of_typed_text_blocks_and_redirects_agree_with_the_parser_and_are_reached() {
    let wrapper = prop_oneof![
        2 => "",
        1 => "https://(www\\.google|WWW\\.Google|google)\\.com\\.?/url\\?q=",
        1 => "(http://)?l\\.facebook\\.com/l\\.php\\?u=",
    ];
    let host = prop_oneof![
        4 => "(www\\.|a\\.)?(example\\.com|T\\.co)",
        1 => "(www|WWW|a)\\.google",
        2 => "a\\.con|bücher\\.de|example\\.com\\.|10\\.0\\.0\\.1|0x7f\\.1",
    ];
    let tail = "(:8080)?(/{1,2}(abc|%41BC|x|\\.\\.%2F|a{30,70})){0,2}([ \t\x7f\u{a0}\u{3000}]b?)?";
    let texts = (wrapper, "https?://|HTTPS://|", host, tail)
        .prop_map(|(wrapper, scheme, host, tail)| format!("{wrapper}{scheme}{host}{tail}"));
    let cases = sized(600, 30_000);
    // Each with a setting that must change some verdicts on URLs whose own host the fast path takes.
    let policies = [
        ("", "spaces=false"),
        ("", "unwrap=true"),
        ("spaces=true", "defaultScheme=https"),
        ("defaultScheme=http network=public", "unwrap=true"),
        ("", "blockHosts=example.com,=t.co,10.0.0.1:8080"),
        ("unwrap=true hosts=any", "blockHosts=example.com/abc,t.co/x,10.0.0.1/abc"),
    ];
    for (others, setting) in policies {
        let (without, policy) = (policy_of(others), policy_of(&format!("{others} {setting}")));
        let reached = Cell::new(0);
        let check = |text: String| {
            fast_path_agrees_under(&policy, &text);
            let window = text.as_bytes().window();
            let is_fast = window.start().and_then(|start| window.known_name(start)).is_some();
            let is_changed = without.test(text.as_bytes()) && !policy.test(text.as_bytes());
            reached.set(reached.get() + u32::from(is_fast && is_changed));
            Ok(())
        };
        seeded_runner(cases, 7).run(&texts, check).unwrap();
        assert!(reached.get() > cases / 200, "{setting}: {reached:?}");
    }
}

#[test]
fn input_with_no_scheme_agrees_with_the_parser_and_is_reached() {
    let cases = sized(1000, 50_000);
    let texts = prop_oneof![
        urls().prop_map(|url| url.split_once("://").map_or(url.clone(), |(_, rest)| rest.into())),
        "([/\\\\?#:@ \té.%]|\\.\\.|%2[eE]|a|a\\.com|https?:|8){0,8}",
    ];
    // Each with how often its shortcut must answer, in a hundred.
    let policies = [
        ("base=https://example.com/a/b?c#d", 50..100),
        ("base=http://me:p%40@[::1]:8/ credentials=true", 50..100),
        ("base=http://bücher.de/é/ lookalikes=false blockHosts=a.com", 50..100),
        ("base=http://example.local/", 0..1),
        ("base=https://example.com/a/ allowHosts=example.com/a", 0..1),
        ("base=https://example.com/ strict=true", 0..1),
        ("defaultScheme=https", 2..100),
        ("defaultScheme=http ports=80 blockHosts=*.io protectHosts=l.com", 2..100),
        ("defaultScheme=http schemes=https", 0..1),
    ];
    for (options, expected) in policies {
        let (policy, reached) = (policy_of(options), Cell::new(0));
        let check = |text: String| {
            reached.set(reached.get() + u32::from(without_scheme_agrees(&policy, &text)));
            Ok(())
        };
        seeded_runner(cases, 2).run(&texts, check).unwrap();
        assert!(expected.contains(&(100 * reached.get()).div_ceil(cases)), "{options}: {reached:?}");
    }
}

#[test]
fn a_link_from_the_root_is_copied_only_if_the_parser_would_keep_it_and_that_is_reached() {
    let policy = policy_of("base=https://example.com/a/b?c#d");
    let links = "/([a-z]{0,30}[/?#=.%]|[a-z]{1,9}|/\\.\\.?|/%2[eE]|[ -~\0\té]){0,4}";
    let copied = Cell::new(0);
    let check = |link: String| {
        without_scheme_agrees(&policy, &link);
        copied.set(copied.get() + u32::from(link.window().is_verbatim_from_root(link.as_bytes())));
        Ok(())
    };
    seeded_runner(5000, 7).run(&links, check).unwrap();
    assert!((500..4500).contains(&copied.get()), "{copied:?}");
}

#[test]
fn the_quick_repair_of_a_tld_is_the_general_one() {
    let urls = "[hH]ttps?://([aB1_-]{1,30}\\.){1,2}(con|CMO|ogr|ner|comm|[comnC1xrget]{1,5})(:80|:)?([/?#\\\\][a é\t\u{a0}.]{0,3})?";
    let repaired = Cell::new(0);
    let check = |url: String| {
        repaired.set(repaired.get() + u32::from(explanations_agree(&url)));
        Ok(())
    };
    seeded_runner(5000, 3).run(&urls, check).unwrap();
    assert!(repaired.get() > 200, "{repaired:?}");
}

#[test]
fn a_base_that_replaces_another_is_as_if_it_had_been_set_and_that_is_reached() {
    let cases = sized(300, 20_000);
    let links = ["", "a", "../b?c", "/", "?q", "#f", "//a.io", "https:c"];
    for options in ["", "blockHosts=*.io credentials=true", "hosts=any schemes=https", "allowHosts=*.com/a"] {
        let with_old_base = || policy_of(&format!("{options} base=https://me.com/a/b?c"));
        let reached = Cell::new(0);
        let check = |base: String| {
            let mut replaced = with_old_base();
            let outcome = replaced.set_base(&base);
            let mut expected_options = with_old_base().options().clone();
            assert_eq!(outcome, settings::set(&mut expected_options, "base", &base), "{base:?}");
            let expected = Policy::new(expected_options).unwrap();
            for link in links.map(str::as_bytes) {
                let (mut href, mut expected_href) = (Buffer::new(), Buffer::new());
                let verdict = replaced.check(link, &mut href);
                assert_eq!(verdict, expected.check(link, &mut expected_href), "{base:?}");
                assert_eq!(href[..], expected_href[..], "{base:?}");
            }
            let is_reached = with_old_base().replace_accepted_base(base.as_bytes(), &base.window()).is_some();
            reached.set(reached.get() + u32::from(is_reached));
            Ok(())
        };
        seeded_runner(cases, 6).run(&prop_oneof![9 => urls(), 1 => "(https?:)?/?a"], check).unwrap();
        // Under entries with paths, a link does not pass just because its base does.
        assert_eq!(reached.get() > cases / 10, !options.contains("/a"), "{options}: {reached:?}");
    }
}

#[test]
fn a_huge_host_is_refused_early_only_if_it_would_be_refused_in_the_end() {
    let hosts = "(\u{ad}{400,600}|(%C2%AD){200}|０{350}|0{1100}|[中文]{1,400}|é|a|1|。|\\.){1,6}(\\.com)?";
    // A trusted wildcard raises the limit past any of these hosts, and here matches nothing.
    let unlimited = policy_of("trustHosts=*.invalid");
    let (early, accepted) = (Cell::new(0), Cell::new(0));
    let check = |host: String| {
        let url = format!("https://{host}/");
        let [quick, whole] = [&DEFAULT, &unlimited].map(|policy| policy.judge(url.as_bytes(), |_| ()));
        assert_eq!(quick.is_ok(), whole.is_ok(), "{url}");
        early.set(early.get() + u32::from(quick != whole));
        accepted.set(accepted.get() + u32::from(quick.is_ok() && host.len() > 1024));
        Ok(())
    };
    seeded_runner(1500, 4).run(&hosts, check).unwrap();
    assert!(early.get() > 10 && accepted.get() > 10, "{early:?} {accepted:?}");
}

#[test]
fn every_stable_letter_gives_the_host_that_idna_gives() {
    let step = sized(61, 1);
    let mut reached = 0;
    // The first letters are the most varied, so even the quick run has more of them.
    for letter in ('\u{80}'..'\u{3400}').step_by(step.min(7)).chain(('\u{3400}'..='\u{10100}').step_by(step))
    {
        for label in
            [format!("{letter}"), format!("a{letter}"), format!("가{letter}{letter}"), format!("א{letter}")]
        {
            let encoded = idna::punycode::encode_str(&label).unwrap();
            let urls = [format!("http://{label}.com/"), format!("http://xn--{encoded}.com/")];
            reached += urls.iter().filter(|url| second_step_agrees(url) != Reached::Deferred).count();
        }
    }
    assert!(reached > 250_000 / step, "{reached}");
}

#[test]
fn any_ascii_byte_may_follow_a_host_at_any_place_in_the_window() {
    // Mistakes are likeliest at the end of a window, short or whole, so the quick run leaves out only other lengths.
    for length in (1..48).step_by(sized(30, 1)).chain(34..39).chain(48..64) {
        for start in [
            format!("http://{}.com", "a".repeat(length)),
            format!("https://{}:{}", ["a.io", "1.2.3.4", "[::1]", "é.io"][length % 4], "0".repeat(length)),
        ] {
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
        "https://bücher.de/ü",
        "https://xn--bcher-kva.de",
        &long,
    ] {
        let counted = allocation_counter::measure(|| {
            assert!(DEFAULT.test(url.as_bytes()));
            assert!(DEFAULT.normalize(url.as_bytes(), &mut Buffer::new()).is_some());
        });
        assert_eq!(counted.count_total, 0, "{url}");
    }
}
