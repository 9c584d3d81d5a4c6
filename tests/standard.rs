//! The web-platform-tests' URL data, and the project's own verdict cases.

mod support;

use is_url_http::Buffer;
use is_url_http::policy::DEFAULT;
use is_url_http::url::Base;
use serde_json::Value;
use support::invariants::parse;
use support::parse_json;

/// The cases of a file, without its comments.
fn wpt(name: &str) -> Vec<Value> {
    let cases = parse_json(&support::read_data(&format!("wpt/{name}.json")));
    cases.as_array().unwrap().iter().filter(|case| case.is_object()).cloned().collect()
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn urltestdata() {
    let mut checked = 0;
    for case in wpt("urltestdata") {
        let Ok(base) = case["base"].as_str().map(|base| Base::parse(base.as_bytes())).transpose() else {
            continue;
        };
        let text = case["input"].as_str().unwrap().as_bytes();
        let expected =
            case["href"].as_str().filter(|href| href.starts_with("http:") || href.starts_with("https:"));
        assert_eq!(parse(text, base.as_ref()).as_deref(), expected, "{case}");
        checked += 1;
    }
    assert_eq!(checked, 757);
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn hosts() {
    for (name, count) in [("toascii", 87), ("IdnaTestV2", 2670), ("IdnaTestV2-removed", 20)] {
        // WPT's own runner skips the empty host, which a URL cannot spell.
        let cases: Vec<Value> = wpt(name).into_iter().filter(|case| case["input"] != "").collect();
        assert_eq!(cases.len(), count);
        for case in cases {
            let url = format!("https://{}/x", case["input"].as_str().unwrap());
            let expected = case["output"].as_str().map(|host| format!("https://{host}/x"));
            assert_eq!(parse(url.as_bytes(), None), expected, "{case}");
        }
    }
}

#[test]
fn verdict_cases() {
    for line in include_str!("../__test__/cases/verdicts.jsonl").lines() {
        let case = parse_json(line);
        let mut href = Buffer::new();
        match DEFAULT.judge(case["input"].as_str().unwrap().as_bytes(), |url| url.serialize(&mut href)) {
            Ok(_) => assert_eq!(case["href"], str::from_utf8(&href).unwrap(), "{line}"),
            Err(refusal) => assert_eq!(case["code"], refusal.code(), "{line}"),
        }
    }
}
