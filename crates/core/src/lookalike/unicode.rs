//! Looks characters up in the tables that `build/lookalike_table.rs` derives. They hold only what IDNA allows.

use std::sync::LazyLock;

pub use super::class::Class;

include!(concat!(env!("OUT_DIR"), "/lookalike_table.rs"));

/// Ranges of characters that share a class, each as `first code point << 8 | index in CLASSES`.
static RANGES: LazyLock<Vec<u32>> = LazyLock::new(|| running_totals(RANGE_STEPS));
/// The characters that have a replacement, each as `code point << 14 | end of its replacement in FOLDED`.
static FOLDS: LazyLock<Vec<u32>> = LazyLock::new(|| running_totals(FOLD_STEPS));

/// The tables are stored as the differences between their numbers, which compress better. This restores the numbers.
fn running_totals(steps: &[u32]) -> Vec<u32> {
    let mut total = 0;
    let add = |step: &u32| {
        total += step;
        total
    };
    steps.iter().map(add).collect()
}

/// The class of a character that IDNA allows.
pub fn class_of(character: char) -> Class {
    let range = RANGES[RANGES.partition_point(|&range| range >> 8 <= u32::from(character)) - 1];
    CLASSES[usize::from(range as u8)]
}

/// What a character looks like, followed by its accents: `e` and an acute for `é`. `None` if that is itself.
fn replacement(character: char) -> Option<&'static str> {
    let end_of = |entry: u32| (entry & 0x3FFF) as usize;
    let index = FOLDS.binary_search_by_key(&u32::from(character), |entry| entry >> 14).ok()?;
    // A replacement starts where the one before it ends.
    let start = index.checked_sub(1).map_or(0, |before| end_of(FOLDS[before]));
    Some(&FOLDED[start..end_of(FOLDS[index])])
}

/// The jamo of a Hangul syllable, by section 3.12 of the Unicode Standard. Any other character stays whole.
fn jamo(character: char) -> impl Iterator<Item = char> {
    let parts = match character {
        '가'..='힣' => {
            let index = u32::from(character) - u32::from('가');
            let leading = 0x1100 + index / 588;
            let vowel = 0x1161 + index % 588 / 28;
            let trailing = match index % 28 {
                0 => None,
                offset => Some(0x11A7 + offset),
            };
            [Some(leading), Some(vowel), trailing]
        }
        _ => [Some(character.into()), None, None],
    };
    parts.into_iter().flatten().filter_map(char::from_u32)
}

/// What a label looks like, with each accent apart from its letter. A normaliser would weigh 10 kB more, gzipped.
pub(super) fn folded_with_marks(label: &[char]) -> Vec<char> {
    let mut folded = Vec::new();
    for character in label.iter().flat_map(|&character| jamo(character)) {
        match replacement(character) {
            Some(text) => folded.extend(text.chars()),
            None => folded.push(character),
        }
    }
    folded
}

/// Whether a character of [`folded_with_marks`] is a mark.
pub(super) fn is_mark(character: char) -> bool {
    !character.is_ascii() && class_of(character).is_mark
}

/// Writes what a label looks like: its UTS #39 skeleton, accents and case aside. `éxamp1e` and `example` both give
/// `exarnple`.
pub fn push_folded(label: &[char], out: &mut String) {
    out.extend(folded_with_marks(label).into_iter().filter(|&character| !is_mark(character)));
}

/// [`push_folded`] for one ASCII character in either case: a byte, and a second one or zero.
pub fn folded_ascii(byte: u8) -> [u8; 2] {
    ASCII_FOLDS[usize::from(byte & 0x7F)]
}
