//! Sets of characters that more than one table starts from, or that need no table of their own.

use icu_normalizer::uts46::Uts46MapperBorrowed;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

fn in_group(group: GeneralCategoryGroup, character: char) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

/// Every character that UTS #46 lets into a label as it is.
pub fn valid_in_idna() -> Vec<char> {
    let is_unused = |character| {
        in_group(GeneralCategoryGroup::Unassigned.union(GeneralCategoryGroup::PrivateUse), character)
    };
    let is_kept =
        |character| Uts46MapperBorrowed::new().normalize_validate([character].into_iter()).eq([character]);
    ('!'..=char::MAX)
        .filter(|&character| !is_unused(character) && character != '\u{fffd}' && is_kept(character))
        .collect()
}

/// The Rust source that `src/display.rs` includes: each code point at which characters turn from unseen to seen, or back.
pub fn unseen_edges() -> String {
    let is_unseen = |character| {
        in_group(GeneralCategoryGroup::Other.union(GeneralCategoryGroup::Separator), character)
            || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
            // Symbols that are drawn as a blank: an empty braille cell, an object's placeholder and a null notehead.
            || matches!(character, '\u{2800}' | '\u{fffc}' | '\u{1d159}')
    };
    let mut edges = Vec::new();
    for character in '\0'..=char::MAX {
        if is_unseen(character) != (edges.len() % 2 == 0) {
            edges.push(u32::from(character));
        }
    }
    format!("static UNSEEN_EDGES: &[u32] = &{edges:?};")
}
