//! Packs HTML's named character references into one text, sorted by name: `AElig!Æ AMP!& … Abreve;Ă `.
//!
//! Each entry ends in a space. A `!` in place of the `;` marks one of the old names that also count without one.

use std::collections::BTreeMap;

/// The Rust source that `src/find/notations/html.rs` includes.
pub(super) fn generate() -> String {
    let mut entries = BTreeMap::new();
    for entity in &entities::ENTITIES {
        let (mark, _) =
            entries.entry(entity.entity.trim_matches(['&', ';'])).or_insert((';', entity.characters));
        if !entity.entity.ends_with(';') {
            *mark = '!';
        }
    }
    let text: String = entries.iter().map(|(name, (mark, value))| format!("{name}{mark}{value} ")).collect();
    format!("static ENTITIES: &str = {text:?};")
}
