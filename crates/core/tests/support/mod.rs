#![allow(dead_code, reason = "each test file uses a part")]

pub mod invariants;
pub mod option_samples;
pub mod rewrites;
mod seeded;

use std::path::Path;
use std::{env, fs};

#[allow(unused_imports, reason = "each test file uses a part")]
pub use seeded::seeded_runner;

/// Picks a count or a size. `npm test` takes the first, and `npm run test:full` the second.
pub fn sized<T>(quick: T, full: T) -> T {
    if env::var("TEST_SIZE").is_ok_and(|size| size == "full") { full } else { quick }
}

/// A file of public test data. Tests that call this are ignored unless `URL_TEST_DATA` is set.
pub fn read_data(name: &str) -> String {
    let folder = env::var_os("URL_TEST_DATA").expect("URL_TEST_DATA is set");
    // A relative path was typed in the repository's folder.
    let path = Path::new("../..").join(folder).join(name);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A lone surrogate becomes U+FFFD, as it does on the way from JavaScript.
pub fn parse_json(mut json: &str) -> serde_json::Value {
    let mut well_formed = String::new();
    while let Some(backslash) = json.find('\\') {
        well_formed += &json[..backslash];
        json = &json[backslash..];
        let mut units = Vec::new();
        while let Some(escape) = json.strip_prefix("\\u") {
            units.push(u16::from_str_radix(&escape[..4], 16).unwrap());
            json = &escape[4..];
        }
        if units.is_empty() {
            well_formed += &json[..2];
            json = &json[2..];
        }
        well_formed
            .extend(String::from_utf16_lossy(&units).encode_utf16().map(|unit| format!("\\u{unit:04x}")));
    }
    serde_json::from_str(&(well_formed + json)).unwrap()
}
