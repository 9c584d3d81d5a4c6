#![no_main]

#[allow(dead_code, reason = "each target uses a part")]
#[path = "../../tests/support/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| {
    invariants::fast_path_agrees(text);
    invariants::fast_path_agrees(&format!("http://{text}"));
});
