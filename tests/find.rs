mod support;

use is_url_http::find::unicode::{class_of, closer_of};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::{invariants, read_data};

/// The two fields of each line of a Unicode data file.
fn fields(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = file.lines().filter_map(|line| line.split('#').next()?.split_once(';'));
    lines.map(|(first, second)| (first.trim(), second.trim()))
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
    for (point, term) in (0..).zip(expected) {
        assert_eq!(format!("{:?}", class_of(point).term), term, "U+{point:04X}");
    }
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn pairs_equal_link_bracket() {
    let file = read_data("unicode/LinkBracket.txt");
    let mut expected: Vec<_> = fields(&file).map(|(close, open)| (point(open), point(close))).collect();
    expected.sort_unstable();
    let pairs = (0..=u16::MAX).filter_map(|open| Some((open.into(), closer_of(open)?.into())));
    assert_eq!(pairs.collect::<Vec<(u32, u32)>>(), expected);
}

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn links_hold_wherever_they_fall_in_a_block(
        text in "(https?://|a\\.com|1\\.2\\.3\\.4|\\[::1\\]|:80|www\\.|\x1b\\[1m|\x1b]8;;|&gt;|\\\\n|\\[3]|[ -/:-@_`a中。（😀！—|\x07\n]){0,24}",
        padding in 0..130usize,
    ) {
        let units = |text: &str| text.encode_utf16().collect::<Vec<_>>();
        let links = invariants::links_hold(&units(&text));
        prop_assert_eq!(invariants::links_hold(&units(&format!("{}{text}", " ".repeat(padding)))), links);
    }
}
