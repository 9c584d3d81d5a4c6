//! Derives the table of `src/fast/idn.rs`: the letters that UTS #46 leaves as they are, whatever stands beside them.

use std::collections::HashSet;

use icu_normalizer::properties::{CanonicalDecompositionBorrowed, Decomposed};
use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, GeneralCategory, GeneralCategoryGroup};

/// The blocks from Hebrew to Arabic Extended-A. The fast path takes a letter to be right-to-left if it is in this
/// range, and left-to-right if not. A letter for which that would be wrong is left out of the table.
const RIGHT_TO_LEFT: std::ops::Range<u32> = 0x590..0x900;

/// The Rust source of a bit for each code point of the Basic Multilingual Plane. `valid` is all that IDNA allows.
pub fn generate(valid: &[char]) -> String {
    let joins_previous = second_halves();
    let mut bits = [0u64; 0x10000 / 64];
    for &character in valid.iter().filter(|&&character| ('\u{80}'..='\u{ffff}').contains(&character)) {
        let code = u32::from(character);
        let is_letter =
            GeneralCategoryGroup::Letter.contains(CodePointMapData::<GeneralCategory>::new().get(character));
        let has_expected_direction = match CodePointMapData::<BidiClass>::new().get(character) {
            BidiClass::LeftToRight => !RIGHT_TO_LEFT.contains(&code),
            BidiClass::RightToLeft | BidiClass::ArabicLetter => RIGHT_TO_LEFT.contains(&code),
            _ => false,
        };
        if is_letter && has_expected_direction && !joins_previous.contains(&character) {
            bits[code as usize / 64] |= 1 << (code % 64);
        }
    }
    format!(
        "static STABLE_LETTERS: [u64; {}] = {bits:?}; const RIGHT_TO_LEFT: std::ops::Range<u32> = {RIGHT_TO_LEFT:?};",
        bits.len()
    )
}

/// What NFC may compose with the character before it. Among letters, that is Hangul's vowels and final consonants.
fn second_halves() -> HashSet<char> {
    let second_half = |character| match CanonicalDecompositionBorrowed::new().decompose(character) {
        Decomposed::Expansion(_, second) => Some(second),
        _ => None,
    };
    ('\0'..=char::MAX).filter_map(second_half).collect()
}
