//! Derives the tables of `src/lookalike/` from UTS #39, for only the code points that IDNA lets into a host.

use std::collections::HashMap;
use std::fmt::Write;

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_normalizer::uts46::Uts46MapperBorrowed;
use icu_properties::props::{GeneralCategory, Uppercase};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_script::{Script, UnicodeScript};
use unicode_security::mixed_script::AugmentedScriptSet;
use unicode_security::{GeneralSecurityProfile, skeleton};

use crate::lookalike_class::{Class, HAN_WITH_BOPOMOFO, JAPANESE, KOREAN, Scripts};
use crate::lookalike_letters::{FOLDS, NOT_ALLOWED, PASS_FOR_LATIN};

/// The Rust source that `src/lookalike/unicode.rs` includes. `valid` is every character that IDNA allows, in order.
pub fn generate(valid: &[char]) -> String {
    let mut scripts: Vec<Script> = Vec::new();
    for script in valid.iter().filter(|character| character.identifier_allowed()).map(UnicodeScript::script) {
        if !scripts.contains(&script) && !matches!(script, Script::Common | Script::Inherited) {
            scripts.push(script);
        }
    }
    let mut source =
        String::from("#[allow(dead_code, reason = \"only some scripts are named\")] pub(super) mod script {");
    for (index, script) in scripts.iter().enumerate() {
        write!(source, "pub const {}: u64 = {};", script.full_name().to_uppercase(), bit(index)).unwrap();
    }
    source + "}" + &class_ranges(valid, &scripts) + &folds(valid)
}

/// The differences between rising numbers, which gzip to less than half as much.
fn steps(numbers: &[u32]) -> Vec<u32> {
    [0].iter().chain(numbers).zip(numbers).map(|(before, number)| number - before).collect()
}

fn bit(script_index: usize) -> Scripts {
    (HAN_WITH_BOPOMOFO << 1) << script_index
}

/// The table of classes, and the ranges of characters that share one. Each range is stored as
/// `first code point << 8 | index of its class`. A character that IDNA forbids is never looked up, so it is left in
/// whichever range comes before it.
fn class_ranges(valid: &[char], scripts: &[Script]) -> String {
    let mut classes = vec![Class::default()];
    let mut ranges = vec![0u32];
    for &character in valid {
        let class = classify(character, scripts);
        let index = match classes.iter().position(|known| *known == class) {
            Some(index) => index,
            None => {
                classes.push(class);
                classes.len() - 1
            }
        };
        let index = u8::try_from(index).expect("the classes fit in a byte");
        if ranges.last().is_some_and(|&range| range as u8 != index) {
            ranges.push(u32::from(character) << 8 | u32::from(index));
        }
    }
    format!("static CLASSES: &[Class] = &{classes:?}; static RANGE_STEPS: &[u32] = &{:?};", steps(&ranges))
}

fn classify(character: char, scripts: &[Script]) -> Class {
    let is_mark = is_mark(character);
    let is_left_out =
        NOT_ALLOWED.iter().flat_map(|(_reason, ranges)| *ranges).any(|range| range.contains(&character));
    if is_left_out || !character.identifier_allowed() {
        return Class { is_mark, ..Class::default() };
    }
    let set = AugmentedScriptSet::for_char(character);
    let own =
        scripts.iter().enumerate().map(|(index, &script)| (set.base.contains_script(script), bit(index)));
    let mixed = [(set.jpan, JAPANESE), (set.kore, KOREAN), (set.hanb, HAN_WITH_BOPOMOFO)];
    // Walking back from a digit ends at its system's zero, because each system's digits are in order and no two allowed
    // systems are next to each other.
    let digits =
        ('\0'..=character).rev().take_while(|&digit| category(digit) == GeneralCategory::DecimalNumber);
    Class {
        is_allowed: true,
        is_mark,
        is_latin: character.script() == Script::Latin,
        looks_ascii: skeleton(&character.to_string()).all(|prototype| prototype.is_ascii())
            || PASS_FOR_LATIN.iter().any(|(_script, letters)| letters.contains(character)),
        zero: digits.last(),
        scripts: own.chain(mixed).filter(|&(has, _)| has).map(|(_, bit)| bit).sum(),
    }
}

/// The tables of what each character looks like. A character's replacement is its fold, followed by its accents. All
/// replacements are joined in one text, and each entry is `code point << 14 | end of its replacement in that text`.
fn folds(valid: &[char]) -> String {
    let added = added_folds();
    let fold = |text: &str| -> String {
        let replace = |part| added.get(&part).cloned().unwrap_or_else(|| part.to_string());
        let row = FOLDS.iter().find(|(_, letters)| letters.contains(text));
        bare_skeleton(row.map_or(text, |(model, _)| model)).chars().map(replace).collect()
    };
    let ascii: Vec<_> = ('\0'..='\x7f')
        .map(|character| match *fold(&character.to_ascii_lowercase().to_string()).as_bytes() {
            [first, second] => [first, second],
            [only] => [only, 0],
            _ => [character as u8, 0],
        })
        .collect();
    let mut entries = Vec::new();
    let mut text = String::new();
    for &character in valid {
        // Hangul syllables are taken apart by arithmetic before they are looked up.
        if is_mark(character) || ('가'..='힣').contains(&character) {
            continue;
        }
        let written = character.to_string();
        let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(&written);
        let replacement = fold(&written) + &decomposed.replace(|part| !is_mark(part), "");
        if replacement != written {
            text += &replacement;
            assert!(text.len() < 1 << 14 && u32::from(character) < 1 << 18);
            entries.push(u32::from(character) << 14 | text.len() as u32);
        }
    }
    format!(
        "static FOLD_STEPS: &[u32] = &{:?}; static FOLDED: &str = {text:?}; \
         static ASCII_FOLDS: [[u8; 2]; 128] = {ascii:?};",
        steps(&entries)
    )
}

/// [`FOLDS`] by skeleton, so that a row for the Cyrillic `т` holds for the Greek `τ` too.
fn added_folds() -> HashMap<char, String> {
    let mut added = HashMap::new();
    for (model, letters) in FOLDS {
        for letter in letters.chars() {
            if let [prototype] = bare_skeleton(&letter.to_string()).chars().collect::<Vec<_>>()[..]
                && prototype.is_ascii() == letter.is_ascii()
            {
                added.entry(prototype).or_insert_with(|| bare_skeleton(model));
            }
        }
    }
    added
}

/// The UTS #39 skeleton of a text, in lower case and without accents. It is taken several times, because one round can
/// give a capital, whose lower case must be looked up in turn: `0` gives `O`, and then `o`.
fn bare_skeleton(text: &str) -> String {
    let once = |text: &str| skeleton(text).filter(|&part| !is_mark(part)).flat_map(lowered).collect();
    let mut folded: String = once(text);
    for _ in 0..3 {
        folded = once(&folded);
    }
    folded
}

fn lowered(character: char) -> Vec<char> {
    if !CodePointSetData::new::<Uppercase>().contains(character) {
        return vec![character];
    }
    Uts46MapperBorrowed::new().map_normalize([character].into_iter()).collect()
}

fn is_mark(character: char) -> bool {
    category(character) == GeneralCategory::NonspacingMark
}

fn category(character: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(character)
}
