//! Holds the derived look-alike tables to the crates that they come from.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;
use idna::uts46::{AsciiDenyList, Hyphens, Uts46};
use is_url_http::lookalike::unicode::{class_of, push_folded};
use unicode_script::{Script, UnicodeScript};
use unicode_security::mixed_script::AugmentedScriptSet;
use unicode_security::{GeneralSecurityProfile, skeleton};

/// The crate is on Unicode 18, which adds this mark.
const NEW_MARK: char = '\u{5c9}';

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

fn folded(text: impl Iterator<Item = char>) -> String {
    let mut out = String::new();
    push_folded(&text.collect::<Vec<_>>(), &mut out);
    out
}

/// What the crate's skeleton comes to once accents and case are gone.
fn expected_fold(character: char) -> String {
    let mut text = character.to_string();
    for _ in 0..5 {
        let letters = skeleton(&text)
            .filter(|&part| category(part) != GeneralCategory::NonspacingMark && part != NEW_MARK);
        text = letters.flat_map(char::to_lowercase).collect();
    }
    text
}

#[test]
fn the_tables_agree_with_unicode_security_on_all_that_idna_allows() {
    let allowed = allowed_by_idna();
    assert!(allowed.len() > 140_000);
    // One character for each set of scripts, to compare every other with.
    let mut samples: Vec<(AugmentedScriptSet, char)> = Vec::new();
    for &character in &allowed {
        let class = class_of(character);
        assert_eq!(class.is_allowed, character.identifier_allowed(), "{character:?}");
        assert_eq!(class.is_mark, category(character) == GeneralCategory::NonspacingMark, "{character:?}");
        let expected = if class.is_mark { String::new() } else { expected_fold(character) };
        assert_eq!(folded([character].into_iter()), expected, "{character:?}");
        if !class.is_allowed {
            continue;
        }
        assert_eq!(class.is_latin, character.script() == Script::Latin, "{character:?}");
        assert_eq!(
            class.looks_ascii,
            skeleton(&character.to_string()).all(|part| part.is_ascii()),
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
