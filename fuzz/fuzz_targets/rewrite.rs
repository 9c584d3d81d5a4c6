#![no_main]

#[allow(dead_code, reason = "each target uses a part")]
#[path = "../../crates/core/tests/support/invariants.rs"]
mod invariants;
#[path = "../../crates/core/tests/support/rewrites.rs"]
mod rewrites;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few random inputs have a host, so each also stands as a tail, a label and a redirect's target.
    for url in [
        text.into(),
        format!("https://example.com/{text}"),
        format!("https://{text}.com/"),
        format!("https://www.google.com/url?q=https://{text}"),
        format!("https://www.google.com/url{text}"),
        format!("https://urldefense.com/v3/__https://example.com{text}"),
    ] {
        rewrites::rewrites_hold(&url);
    }
});
