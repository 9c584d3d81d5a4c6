#[path = "support/find_shortcuts.rs"]
mod find_shortcuts;
mod support;

use std::cell::RefCell;

use find_shortcuts::{links_with, shortcuts_hold};
use icu_properties::props::{Deprecated, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use is_url_http_core::find::unicode::{class_of, closer_of};
use is_url_http_core::find::{Shortcut, find};
use is_url_http_core::policy::Policy;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::option_samples::{FIND_SAMPLES, Sample, VERDICT_SAMPLES, assert_each_option_is_sampled};
use support::{invariants, parse_json, read_data, seeded_runner, sized};

/// The two fields of each line of a Unicode data file.
fn fields(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = file.lines().filter_map(|line| line.split('#').next()?.split_once(';'));
    lines.map(|(first, second)| (first.trim(), second.trim()))
}

fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

fn point(hex: &str) -> u32 {
    u32::from_str_radix(hex, 16).unwrap()
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn classes_equal_link_term() {
    let file = read_data("unicode/LinkTerm.txt");
    let mut expected = vec!["Hard"; 0x11_0000];
    for (range, term) in fields(&file) {
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        expected[point(first) as usize..=point(last) as usize].fill(term);
    }
    // The file lists no unassigned code point, and ours may be of a newer Unicode.
    let is_listed = |point: u32| expected[point as usize] != "Hard";
    let may_be_new = |point| {
        !is_listed(point)
            && CodePointMapData::<GeneralCategory>::new().get32(point) != GeneralCategory::Unassigned
    };
    let differing: Vec<u32> = (0..)
        .zip(&expected)
        .filter(|&(point, term)| format!("{:?}", class_of(point).term) != *term)
        .map(|row| row.0)
        .collect();
    let hard_for_good = GeneralCategoryGroup::Separator
        .union(GeneralCategoryGroup::Control)
        .union(GeneralCategoryGroup::PrivateUse)
        .union(GeneralCategoryGroup::Surrogate);
    for point in differing {
        let category = CodePointMapData::<GeneralCategory>::new().get32(point);
        assert!(
            may_be_new(point)
                && !hard_for_good.contains(category)
                && !CodePointSetData::new::<Deprecated>().contains32(point),
            "U+{point:04X}"
        );
    }
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn pairs_equal_link_bracket() {
    let file = read_data("unicode/LinkBracket.txt");
    let mut expected: Vec<_> = fields(&file).map(|(close, open)| (point(open), point(close))).collect();
    expected.sort_unstable();
    let pairs = (0..=u16::MAX).filter_map(|open| Some((open.into(), closer_of(open)?.into())));
    // Ours may be of a newer Unicode, with brackets that the files do not list at all.
    let terms = read_data("unicode/LinkTerm.txt");
    let is_listed = |open: u32| {
        fields(&terms)
            .map(|(range, _)| range.split_once("..").unwrap_or((range, range)))
            .any(|(first, last)| (point(first)..=point(last)).contains(&open))
    };
    assert_eq!(pairs.filter(|&(open, _)| is_listed(open)).collect::<Vec<(u32, u32)>>(), expected);
}

fn policies() -> [Policy; 6] {
    [
        "",
        "schemeless=all refused=true blockHosts=a.com",
        "schemeless=false refused=true hosts=any credentials=true",
        "schemeless=www strict=true",
        "refused=true blockHosts=a.com,a.md,b1.log",
        "extraTlds=local,a-b,b1,intranet-of-ours",
    ]
    .map(invariants::policy_of)
}

/// Checks texts that match `pattern`, of which at least one in ten must take `shortcut`.
fn assert_reached_and_held(shortcut: Shortcut, pattern: &str) {
    let cases = sized(4000, 100_000);
    let (policies, reached) = (policies(), RefCell::new(0));
    let texts = proptest::string::string_regex(pattern).unwrap();
    let check = |text: String| {
        *reached.borrow_mut() += u32::from(shortcuts_hold(&utf16(&text), &policies).contains(&shortcut));
        Ok(())
    };
    seeded_runner(cases, 1).run(&texts, check).unwrap();
    let reached = reached.take();
    assert!(reached > cases / 10, "only {reached} texts took it");
}

#[test]
fn ascii_names_are_those_of_the_general_rules() {
    let label =
        "(a|b1|a-b|a_b|1|25|www|com|COM|md|log|Local|software|technology|Intranet-of-ours|xn--p1ai|a{7,31})";
    let dot = r"(\.|\.|\.|\.|\.|\.\.|-\.|\.-|%41\.|。|é\.|中\.)";
    let name = format!("{label}({dot}{label}){{1,4}}");
    let texts = format!("({name}[-._%]?([ -~]|[ (/\n]|:80|[é中耀])){{1,3}}");
    assert_reached_and_held(Shortcut::RuledOutDot, &texts);
    assert_reached_and_held(Shortcut::AsciiName, &texts);
}

#[test]
fn a_leap_passes_no_colon_that_hides_a_link() {
    let word =
        r#"(12:30|a:|blob:|mailto:|ftp:/|:/|https://a\.com/|http://a|a{55,70}|[ \n"(,?é\u{a0}]|\x1b\[m)"#;
    assert_reached_and_held(Shortcut::Leap, &format!("{word}{{1,10}}"));
}

#[test]
fn verbatim_links_are_those_of_the_general_rules() {
    let before = r#"([ -~]|[ ("'`_<~\[]|]\(|="|&lt;|git\+|" |“)?"#;
    let scheme = "(http|https|http|https|http|https|Http|httpS)";
    let verbatim_host = r"(a\.com|a-b\.org|1a\.org|b\.a\.io)";
    let odd_host =
        r"(A\.org|a\.orG|0x7f\.0xf|1|a|[-./@]a\.com|a\.com[-.:]|a{25,30}\.com|a_b\.com|a\.technology|a\.log)";
    let host = format!("{scheme}://({verbatim_host}|{verbatim_host}|{odd_host})");
    let tail = r"/([a-z]|[#$%&+\-./:=?@_~]|a{50,125}|/\.\./|/%2e|&gt;|https://|:~:|[ -~]){0,4}";
    let after = r#"([ -~]|[ \n)\]>"'`]|[é。耀]|@a\.org|\.a\.org)"#;
    assert_reached_and_held(
        Shortcut::VerbatimLink,
        &format!("({before}{host}({tail})?{after}{{0,2}} ?){{1,3}}"),
    );
}

#[test]
fn inert_runs_hold_no_end_by_the_general_rules() {
    let before = r#"([ ("'`_*<\[|]|]\(|="|“|（|\x1b\[1m)?"#;
    let start = r"(https://A\.org|a\.com|www\.a\.org:8|http://a_b)[/?#]";
    let tail = r#"([a-zA-Z0-9]{1,3}|[-%./=]|[-%./=]|a{55,70}|:~:|%2[0-9A-F]|[()\[\]<>"'?#&_*]|[ -~]|[é。（）—\u{200b}]){0,8}"#;
    let after = r#"([ -~]|[ \n)]|[ \n)]|”)"#;
    assert_reached_and_held(Shortcut::InertRun, &format!("({before}{start}{tail}{after}{{0,2}}){{1,2}}"));
}

#[test]
fn each_option_of_the_finder_has_a_sample() {
    assert_each_option_is_sampled(support::invariants::settings::FIND_NAMES, FIND_SAMPLES, |policy, text| {
        links_with(&utf16(text), policy, |_| false)
    });
}

/// A new rule comes with a case, so this is where a shortcut that hides the rule is caught.
#[test]
fn shortcuts_hold_for_each_case_and_sample_under_each_option() {
    let samples = || FIND_SAMPLES.iter().chain(VERDICT_SAMPLES);
    let mut policies: Vec<Policy> = samples().map(Sample::policy).collect();
    policies.push(invariants::policy_of(""));
    for sample in samples() {
        shortcuts_hold(&utf16(sample.input), &policies);
    }
    let case_files = [
        include_str!("../../../__test__/cases/chat.jsonl"),
        include_str!("../../../__test__/cases/escapes.jsonl"),
        include_str!("../../../__test__/cases/finding.jsonl"),
        include_str!("../../../__test__/cases/links.jsonl"),
        include_str!("../../../__test__/cases/prose.jsonl"),
    ];
    for case in case_files.iter().flat_map(|file| file.lines()).map(parse_json) {
        // A case for the command has files in place of a text.
        if case["args"].is_null() {
            shortcuts_hold(&utf16(case["text"].as_str().unwrap()), &policies);
        }
    }
}

#[test]
fn verbatim_links_end_and_have_dot_segments_anywhere_in_a_block() {
    let policies = policies();
    for length in 0..260 {
        let link = format!("https://a.org/{}", "a".repeat(length));
        let taken = shortcuts_hold(&utf16(&format!("{link}/../b {link}/%2e {link}")), &policies[2..3]);
        let verbatim_links = taken.iter().filter(|&&shortcut| shortcut == Shortcut::VerbatimLink).count();
        assert_eq!(verbatim_links, usize::from(link.len() - "https://".len() < 256));
    }
}

#[test]
fn the_filter_lets_every_tld_through() {
    let policies = policies();
    for tld in is_url_http_core::tld::all() {
        let text = utf16(&format!("a.{tld}/ A.{}/", tld.to_uppercase()));
        let mut count = 0;
        find(&text, &policies[0], |_, _| count += 1);
        assert_eq!(count, 2, "{tld}");
    }
}

#[test]
fn shortcuts_hold_for_every_pair_of_ascii_characters() {
    let policies = policies();
    let characters = || (0..0x80).map(char::from);
    for (a, b) in characters().flat_map(|a| characters().map(move |b| (a, b))) {
        let text = format!(
            "a.b{a}{b}.com \na.{a}{b}com \n.{a}{b}.2.3.4/ \n{a}http://a.com/a{b} \n(http://a.com/{a}{b}) \n{a}http://a.com{b}@b.org"
        );
        shortcuts_hold(&utf16(&text), &policies[..1]);
    }
}

#[test]
fn links_hold_among_escapes() {
    let pieces = r#"(https?://|hxxp:|a\.com|a\.md|b|&amp;|&#46;|&#x6d|&quot;|&#10;|&uuml;|&fjlig;|\\u002e|\\u0026|<link>|</link>|`|\\[/_n".)\\]|\[\.\]| ?\(dot\) ?|\[://\]|="|\]\(|\x1b\[m|[ /?"():=|\n]){0,16}"#;
    let decoded = RefCell::new(0);
    let check = |text: String| {
        *decoded.borrow_mut() += invariants::decoded_links_hold(&utf16(&text));
        invariants::links_hold(&utf16(&text));
        invariants::all_finds_the_default_links(&utf16(&text));
        Ok(())
    };
    let cases = sized(2000, 20_000);
    seeded_runner(cases, 1).run(&pieces, check).unwrap();
    assert!(decoded.take() > cases as usize / 25);
}

#[test]
fn links_hold_among_citations_arrows_and_placeholders() {
    let pieces = r#"(https?://|https://a\.com/|a\.com|\.|\[1]|\[a:1]|\^]|]\(|->|=>|<b>|</b>|<wbr>|<loc>|</loc>|<!\[CDATA\[|]]>|-->|\{a}|\$a|%\(a\)s|:#a|href="|에서|[ /?&=#\[\]<{}*"→│-]){0,14}"#;
    let policies = policies();
    let found = RefCell::new(0);
    let check = |text: String| {
        let units = utf16(&text);
        *found.borrow_mut() += invariants::links_hold(&units).len();
        invariants::decoded_links_hold(&units);
        invariants::all_finds_the_default_links(&units);
        shortcuts_hold(&units, &policies);
        Ok(())
    };
    let cases = sized(2000, 50_000);
    seeded_runner(cases, 1).run(&pieces, check).unwrap();
    assert!(found.take() > cases as usize / 2);
}

proptest! {
    #![proptest_config(Config { cases: sized(1500, 20_000), rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn links_hold_wherever_they_fall_in_a_block(
        text in "(https?://|a\\.com|1\\.2\\.3\\.4|\\[::1\\]|:80|www\\.|\x1b\\[1m|\x1b]8;;|&gt;|\\\\n|\\[3]|[ -/:-@_`a中。（😀！—|\x07\n]){0,24}",
        // Triggers are marked in blocks of 64 units, and in stretches of 4,096.
        padding in prop_oneof![9 => 0..130usize, 1 => 4030..4100usize],
    ) {
        let links = invariants::links_hold(&utf16(&text));
        prop_assert_eq!(invariants::links_hold(&utf16(&format!("{}{text}", " ".repeat(padding)))), links);
    }
}
