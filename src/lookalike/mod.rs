//! Labels that can pass for others, by [UTS #39](https://www.unicode.org/reports/tr39/).

pub mod class;
pub mod unicode;

use crate::host::labels::MAX_LABEL;
use class::{HAN_WITH_BOPOMOFO, JAPANESE, KOREAN, Scripts};
use unicode::{class_of, folded_with_marks, is_mark, script};

const PUNYCODE_PREFIX: &[u8] = b"xn--";

/// Under these TLDs a name in that script is ordinary, however much it looks like Latin. Montenegro's `me` is left out,
/// as it is sold to the world as an English word.
const COUNTRIES: &[(Scripts, &str)] = &[
    (script::CYRILLIC, "ba bg by kg kz mk mn rs ru su tj ua uz"),
    (script::GREEK, "cy gr"),
    (script::ARMENIAN, "am"),
    (script::GEORGIAN, "ge"),
    (script::HEBREW, "il"),
    (script::ARABIC, "ae af bh dz eg iq ir jo kw lb ly ma mr om pk ps qa sa sd sy tn ye"),
    (script::DEVANAGARI, "in np"),
    (script::BENGALI, "bd in"),
    (
        script::GUJARATI
            | script::GURMUKHI
            | script::KANNADA
            | script::MALAYALAM
            | script::ORIYA
            | script::TELUGU,
        "in",
    ),
    (script::TAMIL, "in lk sg"),
    (script::SINHALA, "lk"),
    (script::THAANA, "mv"),
    (script::TIBETAN, "bt"),
    (script::THAI, "th"),
    (script::LAO, "la"),
    (script::KHMER, "kh"),
    (script::MYANMAR, "mm"),
    (script::ETHIOPIC, "er et"),
    (script::HAN, "cn hk mo sg tw"),
    (JAPANESE, "jp"),
    (KOREAN, "kp kr"),
];

/// A label of a canonical host, as a reader would see it.
pub(crate) enum Label {
    /// It is not punycode.
    Ascii,
    Unicode(Vec<char>),
    /// Punycode that does not decode, or that is too long to be in the DNS. Only `hosts: 'any'` lets it in.
    Broken,
}

impl Label {
    pub(crate) fn of(label: &[u8]) -> Self {
        let Some(encoded) = label.strip_prefix(PUNYCODE_PREFIX) else { return Self::Ascii };
        let decoded = str::from_utf8(encoded)
            .ok()
            .filter(|_| label.len() <= MAX_LABEL)
            .and_then(idna::punycode::decode);
        decoded
            .filter(|characters| !characters.iter().all(char::is_ascii))
            .map_or(Self::Broken, Self::Unicode)
    }
}

/// Whether a canonical name has a punycode label, without which it has no look-alike.
#[inline]
pub(crate) fn has_punycode(name: &[u8]) -> bool {
    name.split(|&byte| byte == b'.').any(|label| label.starts_with(PUNYCODE_PREFIX))
}

/// Each label of a canonical name that is valid under UTS #46, with its characters if it is punycode and no look-alike.
pub(crate) fn readable_labels(name: &[u8]) -> impl Iterator<Item = (&[u8], Option<Vec<char>>)> {
    let tld = name.rsplit(|&byte| byte == b'.').find(|label| !label.is_empty()).unwrap_or_default();
    let local_scripts = scripts_of_tld(tld);
    name.split(|&byte| byte == b'.').map(move |label| match Label::of(label) {
        Label::Unicode(characters) if !is_lookalike(&characters, local_scripts) => (label, Some(characters)),
        _ => (label, None),
    })
}

/// Whether some punycode label of such a name is a look-alike, or broken.
pub(crate) fn has_lookalike(name: &[u8]) -> bool {
    readable_labels(name)
        .any(|(label, characters)| characters.is_none() && label.starts_with(PUNYCODE_PREFIX))
}

fn scripts_of_tld(tld: &[u8]) -> Scripts {
    if let Label::Unicode(characters) = Label::of(tld) {
        return characters
            .iter()
            .fold(Scripts::MAX, |shared, &character| shared & class_of(character).scripts);
    }
    let written_there =
        COUNTRIES.iter().filter(|(_, tlds)| tlds.split(' ').any(|known| known.as_bytes() == tld));
    written_there.fold(0, |all, (scripts, _)| all | scripts)
}

/// `local_scripts` are those of the label's TLD.
fn is_lookalike(label: &[char], local_scripts: Scripts) -> bool {
    let classes = || label.iter().map(|&character| class_of(character));
    let shared =
        |scripts: &mut dyn Iterator<Item = Scripts>| scripts.fold(Scripts::MAX, |shared, own| shared & own);
    let shared_by_all = shared(&mut classes().map(|class| class.scripts));
    let shared_by_others =
        shared(&mut classes().map(|class| class.scripts).filter(|scripts| scripts & script::LATIN == 0));

    // `i❤`, or `ɡarden` with a phonetic letter.
    let has_restricted_character = classes().any(|class| !class.is_allowed);
    // `exаmple` with a Cyrillic `а`. The Highly Restrictive level allows Latin with CJK, as in `jrおでかけ`.
    let mixes_scripts = shared_by_all == 0 && shared_by_others & (JAPANESE | KOREAN | HAN_WITH_BOPOMOFO) == 0;
    // `২2`
    let mut zeros = classes().filter_map(|class| class.zero);
    let mixes_digits = zeros.next().is_some_and(|first| zeros.any(|zero| zero != first));
    // `аррӏе`, all in Cyrillic, under `com` but not under `ru`.
    let passes_for_ascii =
        classes().all(|class| class.looks_ascii && !class.is_latin) && shared_by_all & local_scripts == 0;

    has_restricted_character || mixes_scripts || mixes_digits || passes_for_ascii || repeats_a_mark(label)
}

/// The second accent of `é` and another acute is drawn over the first.
fn repeats_a_mark(label: &[char]) -> bool {
    label.iter().any(|&character| is_mark(character))
        && folded_with_marks(label)
            .split(|&character| !is_mark(character))
            .any(|marks| marks.iter().enumerate().any(|(index, mark)| marks[..index].contains(mark)))
}
