//! Holds the derived look-alike tables to worked examples, and to properties that owe nothing to how they are built.

#[path = "../build/lookalike_letters.rs"]
mod letters;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use idna::uts46::{AsciiDenyList, Hyphens, Uts46};
use is_url_http_core::lookalike::unicode::{class_of, folded_ascii, push_folded};
use letters::{FOLDS, NOT_ALLOWED, PASS_FOR_LATIN};
use unicode_script::{Script, UnicodeScript};
use unicode_security::mixed_script::AugmentedScriptSet;
use unicode_security::{GeneralSecurityProfile, skeleton};

/// Listed once, as that is slow.
static ALLOWED: LazyLock<Vec<char>> = LazyLock::new(allowed_by_idna);

/// Asks the `idna` crate, not the list that the build script makes. A mark may not start a label, a right-to-left digit
/// needs a letter, and a joiner needs a virama, so each character is tried after several others.
fn allowed_by_idna() -> Vec<char> {
    let is_kept = |label: String| {
        let (mapped, verdict) =
            Uts46::new().to_unicode(label.as_bytes(), AsciiDenyList::STD3, Hyphens::Allow);
        verdict.is_ok() && mapped == label
    };
    let is_allowed =
        |character| ["", "中", "א", "क्"].iter().any(|before| is_kept(format!("{before}{character}")));
    let is_assigned =
        |character| !matches!(category(character), GeneralCategory::Unassigned | GeneralCategory::PrivateUse);
    ('0'..=char::MAX).filter(|&character| is_assigned(character) && is_allowed(character)).collect()
}

fn category(character: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(character)
}

fn folded(text: &str) -> String {
    let mut out = String::new();
    push_folded(&text.chars().collect::<Vec<_>>(), &mut out);
    out
}

#[test]
fn imitations_fold_as_their_models_do() {
    for (imitation, model) in [
        ("éxamp1e", "example"),
        ("аррӏе", "apple"),
        ("g00gle", "google"),
        ("rnicrosoft", "microsoft"),
        ("ɡarden", "garden"),
        ("e\u{301}", "e"),
        ("paypai", "paypal"),
        ("мета", "meta"),
        ("τeκ", "tek"),
    ] {
        assert_eq!(folded(imitation), folded(model), "{imitation}");
    }
    assert_eq!(folded("example"), "exarnple");
    assert_eq!(folded("한"), folded("\u{1112}\u{1161}\u{11ab}"));
    for (first, second) in [("中", "文"), ("한", "할"), ("ж", "x")] {
        assert_ne!(folded(first), folded(second));
    }
}

#[test]
fn ascii_letters_fold_apart_but_for_i_and_l() {
    assert_eq!(('a'..='z').map(|letter| folded(&letter.to_string())).collect::<HashSet<_>>().len(), 25);
}

#[test]
fn the_table_for_ascii_folds_as_the_general_one_does() {
    for byte in b'!'..=b'~' {
        let general = folded(&char::from(byte.to_ascii_lowercase()).to_string());
        let from_table: Vec<u8> = folded_ascii(byte).into_iter().filter(|&part| part != 0).collect();
        // No host has a `%`, whose skeleton is longer.
        assert!(from_table == general.as_bytes() || byte == b'%', "{byte}");
    }
}

#[test]
fn each_added_fold_reaches_its_model() {
    let letters =
        FOLDS.iter().flat_map(|(model, letters)| letters.chars().map(move |letter| (letter, model)));
    let missed = letters.filter(|(letter, model)| folded(&letter.to_string()) != folded(model));
    assert_eq!(missed.collect::<Vec<_>>(), []);
}

#[test]
fn characters_with_one_skeleton_fold_alike_and_marks_fold_to_nothing() {
    let (mut first_with, mut compared) = (HashMap::new(), 0);
    for &character in ALLOWED.iter() {
        let text = character.to_string();
        if category(character) == GeneralCategory::NonspacingMark {
            assert_eq!(folded(&text), "", "{character:?}");
            continue;
        }
        // UTS #39 takes `ғ` for an `r` with a stroke, like `ɍ`. Its row of `FOLDS` makes it an `f`.
        if character == 'ғ' {
            continue;
        }
        let first = *first_with.entry(skeleton(&text).collect::<String>()).or_insert(character);
        assert_eq!(folded(&text), folded(&first.to_string()), "{character:?} and {first:?}");
        compared += usize::from(first != character);
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn each_class_agrees_with_unicode_security_on_all_that_idna_allows() {
    assert!(ALLOWED.len() > 140_000);
    // One character for each set of scripts, to compare every other with.
    let mut samples: Vec<(AugmentedScriptSet, char)> = Vec::new();
    for &character in ALLOWED.iter() {
        let class = class_of(character);
        let is_left_out = NOT_ALLOWED.iter().flat_map(|row| row.1).any(|range| range.contains(&character));
        assert_eq!(class.is_allowed, character.identifier_allowed() && !is_left_out, "{character:?}");
        assert_eq!(class.is_mark, category(character) == GeneralCategory::NonspacingMark, "{character:?}");
        if !class.is_allowed {
            continue;
        }
        assert_eq!(class.is_latin, character.script() == Script::Latin, "{character:?}");
        assert_eq!(
            class.looks_ascii,
            skeleton(&character.to_string()).all(|part| part.is_ascii())
                || PASS_FOR_LATIN.iter().any(|row| row.1.contains(character)),
            "{character:?}"
        );
        assert_eq!(
            class.zero.is_some(),
            category(character) == GeneralCategory::DecimalNumber,
            "{character:?}"
        );
        let scripts = AugmentedScriptSet::for_char(character);
        match samples.iter().find(|(known, _)| *known == scripts) {
            Some(&(_, sample)) => assert_eq!(class.scripts, class_of(sample).scripts, "{character:?}"),
            None => samples.push((scripts, character)),
        }
    }
    for (&(mut shared, first), &(other, second)) in
        samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b)))
    {
        shared.intersect_with(other);
        // The crate also counts scripts of which no letter is allowed, such as one that two accents are both used with.
        let has_letters = |script: Script| samples.iter().any(|&(_, sample)| sample.script() == script);
        let expected = shared.is_all()
            || shared.jpan
            || shared.kore
            || shared.hanb
            || shared.base.iter().any(has_letters);
        assert_eq!(class_of(first).scripts & class_of(second).scripts != 0, expected, "{first:?} {second:?}");
    }
}
