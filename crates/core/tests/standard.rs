//! The web-platform-tests' URL data, and the project's own verdict cases.

mod support;

use is_url_http_core::Buffer;
use is_url_http_core::policy::{DEFAULT, Options, Policy};
use is_url_http_core::url::Base;
use serde_json::Value;
use support::invariants::{parse, without_scheme_agrees};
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
    assert!(checked > 700, "{checked}");
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn hosts() {
    for (name, count) in [("toascii", 80), ("IdnaTestV2", 2500), ("IdnaTestV2-removed", 15)] {
        // WPT's own runner skips the empty host, which a URL cannot spell.
        let cases: Vec<Value> = wpt(name).into_iter().filter(|case| case["input"] != "").collect();
        assert!(cases.len() >= count, "{name}");
        let mut assigned_since = 0;
        for case in cases {
            let url = format!("https://{}/x", case["input"].as_str().unwrap());
            let expected = case["output"].as_str().map(|host| format!("https://{host}/x"));
            let actual = parse(url.as_bytes(), None);
            // Data of an older Unicode refuses, as step V7, a code point that has been assigned since.
            // `__test__/policy.test.js` holds those rows to whatwg-url.
            if actual != expected
                && expected.is_none()
                && case["comment"].as_str().is_some_and(|steps| steps.contains("V7"))
            {
                assigned_since += 1;
                continue;
            }
            assert_eq!(actual, expected, "{case}");
        }
        assert!(assigned_since < 10, "{name}");
    }
}

#[test]
#[cfg_attr(not(url_test_data), ignore = "needs URL_TEST_DATA")]
fn relative_cases_pass_through_the_shortcut() {
    let mut reached = 0;
    for case in wpt("urltestdata") {
        let mut options = Options { any_host: true, credentials: true, ..Options::DEFAULT };
        if case["base"]
            .as_str()
            .is_none_or(|base| support::invariants::settings::set(&mut options, "base", base).is_err())
        {
            continue;
        }
        let (policy, text) = (Policy::new(options).unwrap(), case["input"].as_str().unwrap());
        if without_scheme_agrees(&policy, text) {
            let mut href = Buffer::new();
            policy.normalize(text.as_bytes(), &mut href);
            assert_eq!(case["href"], str::from_utf8(&href).unwrap(), "{case}");
            reached += 1;
        }
    }
    assert!(reached > 40, "{reached}");
}

#[test]
fn verdict_cases() {
    for line in include_str!("../../../__test__/cases/verdicts.jsonl").lines() {
        let case = parse_json(line);
        let mut href = Buffer::new();
        match DEFAULT.judge(case["input"].as_str().unwrap().as_bytes(), |url| url.serialize(&mut href)) {
            Ok(_) => assert_eq!(case["href"], str::from_utf8(&href).unwrap(), "{line}"),
            Err(refusal) => assert_eq!(case["code"], refusal.code(), "{line}"),
        }
    }
}
