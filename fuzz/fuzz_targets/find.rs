#![no_main]

#[path = "../../crates/core/tests/support/find_shortcuts.rs"]
mod find_shortcuts;
#[allow(dead_code, reason = "each target uses a part")]
#[path = "../../crates/core/tests/support/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each run of bytes that is no UTF-8 stands for a lone surrogate.
    let chunks = bytes.utf8_chunks().flat_map(|chunk| {
        let surrogate = chunk.invalid().first().map(|&byte| 0xD800 | u16::from(byte & 0x7F) << 4);
        chunk.valid().encode_utf16().chain(surrogate)
    });
    let units: Vec<u16> = chunks.collect();
    invariants::links_hold(&units);
    invariants::decoded_links_hold(&units);
    invariants::all_finds_the_default_links(&units);
    find_shortcuts::shortcuts_hold(&units, &*invariants::POLICIES);
});
