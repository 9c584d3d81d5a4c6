#![no_main]

#[allow(dead_code, reason = "each target uses a part")]
#[path = "../../crates/core/tests/support/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| invariants::href_is_stable(bytes));
