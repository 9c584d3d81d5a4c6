//! Whether one label is a look-alike.

use super::Label;
use super::class::{HAN_WITH_BOPOMOFO, JAPANESE, KOREAN, Scripts};
use super::table::{COMMON_WORDS, COUNTRIES, LOCAL_LETTERS, OUT_OF_PLACE, PASS_FOR_DIGITS, Place};
use super::unicode::{Class, class_of, folded_with_marks, is_mark, script};
use crate::memory;

/// Whether a decoded label could be mistaken for another. `tld` is the TLD of the label's host, in ASCII.
pub(super) fn is_lookalike(label: &[char], tld: &[u8]) -> bool {
    let classes: Vec<Class> =
        memory::collect(label.len(), label.iter().map(|&character| class_of(character)));
    let scripts = || classes.iter().map(|class| class.scripts);
    let shared_by_all = shared(scripts());
    let is_mixed = shared_by_all == 0;

    // A character that UTS #39 or browsers do not allow: `i❤`, or `ɡarden` with a phonetic letter.
    let has_restricted_character = classes.iter().any(|class| !class.is_allowed);

    // Letters of several scripts: `exаmple` with a Cyrillic `а`. The one mix that is allowed is ASCII letters with
    // Chinese, Japanese or Korean, as in `jrおでかけ`.
    let is_cjk_apart_from_latin = || {
        let shared_by_others = shared(scripts().filter(|scripts| scripts & script::LATIN == 0));
        shared_by_others & (JAPANESE | KOREAN | HAN_WITH_BOPOMOFO) != 0
    };
    let has_non_ascii_latin =
        || label.iter().zip(&classes).any(|(character, class)| class.is_latin && !character.is_ascii());
    let mixes_scripts = is_mixed && (!is_cjk_apart_from_latin() || has_non_ascii_latin());

    // Digits of several number systems: `২2` has a Bengali two and an ASCII one.
    let mut zeros = classes.iter().filter_map(|class| class.zero);
    let mixes_digits = zeros.next().is_some_and(|first| zeros.any(|zero| zero != first));

    // A label in another script that looks all ASCII, such as `аррӏе` in Cyrillic. It is a look-alike under `com`, but
    // not under `ru`, where Cyrillic is expected.
    let passes_for_ascii = classes.iter().all(|class| class.looks_ascii && !class.is_latin)
        && shared_by_all & scripts_of_tld(tld) == 0
        && !COMMON_WORDS.iter().any(|word| word.chars().eq(label.iter().copied()));

    // Letters that look like digits: `2з4`.
    let passes_for_number =
        label.iter().all(|&character| character.is_ascii_digit() || PASS_FOR_DIGITS.contains(character));

    let misplaces_a_letter = || {
        let may_mislead = is_mixed || label.iter().any(|&character| misleads_in_one_script(character));
        may_mislead && has_letter_out_of_place(label)
    };
    let misuses_a_mark = || {
        let has_mark = classes.iter().any(|class| class.is_mark);
        has_mark && (has_stray_mark(label) || repeats_a_mark(label))
    };

    has_restricted_character
        || mixes_scripts
        || mixes_digits
        || passes_for_ascii
        || passes_for_number
        || has_letter_of_other_tld(label, tld)
        || misplaces_a_letter()
        || misuses_a_mark()
}

/// The scripts that are in every one of these sets.
fn shared(scripts: impl Iterator<Item = Scripts>) -> Scripts {
    scripts.fold(Scripts::MAX, |shared, own| shared & own)
}

fn is_listed(tld: &[u8], tlds: &str) -> bool {
    tlds.as_bytes().split(|&byte| byte == b' ').any(|known| known == tld)
}

/// The scripts that are expected under a TLD: its own if it is punycode, and otherwise those of its country.
fn scripts_of_tld(tld: &[u8]) -> Scripts {
    if let Label::Unicode(characters) = Label::of(tld) {
        return shared(characters.iter().map(|&character| class_of(character).scripts));
    }
    COUNTRIES.iter().filter(|(_, tlds)| is_listed(tld, tlds)).fold(0, |all, (scripts, _)| all | scripts)
}

/// Whether the label has a letter that is allowed only under some other TLD, as `þ` is under `is` and `fo`.
fn has_letter_of_other_tld(label: &[char], tld: &[u8]) -> bool {
    // A middle dot passes for a dot, but Catalan writes `l·l`.
    let is_catalan = |at: usize| tld == b"cat" && at > 0 && label[at - 1..].starts_with(&['l', '·', 'l']);
    let is_foreign = |character| {
        LOCAL_LETTERS.iter().any(|(letters, tlds)| letters.contains(character) && !is_listed(tld, tlds))
    };
    label.iter().enumerate().any(|(at, &character)| match character {
        '·' => !is_catalan(at),
        _ => !character.is_ascii() && label.len() > 1 && is_foreign(character),
    })
}

/// Whether this letter of [`OUT_OF_PLACE`] can mislead even in a label of a single script. The other letters mislead
/// only among mixed scripts: `一` passes for a hyphen in `my一bank`, but not in `一番`.
fn misleads_in_one_script(character: char) -> bool {
    matches!(character, 'へ'..='ぺ' | 'ヘ'..='ペ' | '・'..='ヾ' | '\u{307}')
}

/// Whether a character belongs to one of these scripts. A digit or a hyphen does not count. Those are in every script,
/// so they are told apart by being in Latin too.
fn is_of(character: char, scripts: Scripts) -> bool {
    let own = class_of(character).scripts;
    own & scripts != 0 && own & script::LATIN == 0
}

fn has_letter_out_of_place(label: &[char]) -> bool {
    label.iter().enumerate().filter(|(_, character)| !character.is_ascii()).any(|(at, &character)| {
        let before = at.checked_sub(1).map(|before| label[before]);
        let after = label.get(at + 1).copied();
        let is_other =
            |neighbour: Option<char>, scripts| neighbour.is_some_and(|neighbour| !is_of(neighbour, scripts));
        let mut rows = OUT_OF_PLACE.iter().filter(|(letters, _)| letters.contains(character));
        rows.any(|(letters, place)| match *place {
            Place::BetweenOthers(scripts) => is_other(before, scripts) && is_other(after, scripts),
            Place::BesideOther(scripts) => is_other(before, scripts) || is_other(after, scripts),
            Place::NotAfter(scripts) => before.is_none() || is_other(before, scripts),
            Place::AfterOneOf(bases) => before.is_some_and(|before| bases.contains(before)),
            Place::AmidOnly(scripts) => {
                let mut rest = label.iter().filter(|&&other| !letters.contains(other)).peekable();
                rest.peek().is_some() && rest.all(|&other| is_of(other, scripts))
            }
            Place::Last => after.is_none(),
        })
    })
}

/// Whether a combining mark follows a character that it does not belong on.
///
/// An accent belongs only on a Latin, Greek or Cyrillic letter, and not on the dotless `ı`, where it passes for the dot
/// of `i`. A kana voicing mark (U+3099 or U+309A) is always stray: normalisation would have merged it into a kana that
/// can take it.
fn has_stray_mark(label: &[char]) -> bool {
    let takes_accents = |base| {
        base != 'ı'
            && (class_of(base).is_latin || is_mark(base) || is_of(base, script::GREEK | script::CYRILLIC))
    };
    label.windows(2).any(|pair| match pair[1] {
        '\u{300}'..='\u{339}' => !takes_accents(pair[0]),
        mark => matches!(mark, '\u{3099}' | '\u{309a}'),
    })
}

/// Whether a letter has the same mark twice. `é` with a second acute accent looks like plain `é`, since one accent is
/// drawn over the other.
fn repeats_a_mark(label: &[char]) -> bool {
    folded_with_marks(label)
        .split(|&character| !is_mark(character))
        .any(|marks| marks.iter().enumerate().any(|(index, mark)| marks[..index].contains(mark)))
}
