//! Sets of characters that more than one table starts from, or that need no table of their own.

use icu_normalizer::uts46::Uts46MapperBorrowed;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_script::UnicodeScript;

fn in_group(group: GeneralCategoryGroup, character: char) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

/// The version of Unicode that the tables follow.
///
/// The properties of UTS #39 come from `unicode-security` and `unicode-script`, which state their version. All others
/// come from ICU4X, which does not. So this checks that ICU4X knows exactly the same characters, and fails if not.
pub fn unicode_version() -> Result<String, String> {
    let version = unicode_security::UNICODE_VERSION;
    let is_known_to_both = |character: char| {
        let has_script = CodePointMapData::<Script>::new().get(character) != Script::Unknown;
        has_script == (character.script() != unicode_script::Script::Unknown)
    };
    if version != unicode_script::UNICODE_VERSION || !('\0'..=char::MAX).all(is_known_to_both) {
        return Err("ICU4X, unicode-security and unicode-script are not at one version of Unicode".into());
    }
    Ok(format!("{}.{}", version.0, version.1))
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

/// The Rust source that `src/display.rs` includes: each code point at which characters turn from unseen to seen, or
/// back. The first run of characters, from U+0000, is unseen.
pub fn unseen_edges() -> String {
    let is_unseen = |character| {
        in_group(GeneralCategoryGroup::Other.union(GeneralCategoryGroup::Separator), character)
            || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
            // Symbols that are drawn as a blank: an empty braille cell, an object's placeholder and a null notehead.
            || matches!(character, '\u{2800}' | '\u{fffc}' | '\u{1d159}')
            // A padlock in an address would pass for the browser's own.
            || matches!(character, '🔏' | '🔐' | '🔒' | '🔓')
    };
    let mut edges = Vec::new();
    for character in '\0'..=char::MAX {
        let is_in_unseen_run = edges.len() % 2 == 0;
        if is_unseen(character) != is_in_unseen_run {
            edges.push(u32::from(character));
        }
    }
    format!("static UNSEEN_EDGES: &[u32] = &{edges:?};")
}
