//! Where a letter is out of place. The facts are those of Chromium's IDN spoof checker. What holds of a letter in any
//! place is in `build/lookalike_letters.rs`.

use super::class::{JAPANESE, KOREAN, Scripts};
use super::unicode::script;
use Place::{AfterOneOf, AmidOnly, BesideOther, BetweenOthers, Last, NotAfter};

/// Scripts, and the country TLDs under which a name in that script is ordinary, however much it looks like Latin.
///
/// A script is also ordinary under a TLD that is itself written in it, as Cyrillic is under `рф`. That needs no row.
/// The scripts of India have no row, so they are ordinary only under such TLDs.
pub(super) const COUNTRIES: &[(Scripts, &str)] = &[
    (script::CYRILLIC, "bg by kz ru su ua uz"),
    (script::GREEK, "gr"),
    (script::ARMENIAN, "am"),
    (script::GEORGIAN, "ge"),
    (script::HEBREW, "il"),
    (script::ARABIC, "ae af bh dz eg iq ir jo kw lb ly ma mr om pk ps qa sa sd sy tn ye"),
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

/// Letters, and the only TLDs under which they are allowed. Elsewhere `þ`, `ð` and `ə` pass for `p`, `o` and `a`.
pub(super) const LOCAL_LETTERS: &[(&str, &str)] = &[("þð", "is fo"), ("ə", "az")];

/// Russian and Ukrainian words that look all Latin, yet are common names under any TLD.
pub(super) const COMMON_WORDS: &[&str] = &[
    "астро",
    "как",
    "коса",
    "курс",
    "парк",
    "покраска",
    "пхукет",
    "сахарок",
    "секс",
    "такий",
    "театр",
    "укроп",
];

/// Characters that look like ASCII digits. A label of only these and digits passes for a number, as `2з4` does.
pub(super) const PASS_FOR_DIGITS: &str = "θзҙӡճշउ२ও২৪ਤੜ੨੩੪੫૨૩૭୨୫౨౩೩೭ဒვკპ丩";

const KANA: Scripts = script::HIRAGANA | script::KATAKANA;
const KANA_OR_HAN: Scripts = KANA | script::HAN;

/// Letters, and the place in which they mislead.
pub(super) const OUT_OF_PLACE: &[(&str, Place)] = &[
    // Slashes: `example.comノlogin`.
    ("ノンソゾ丶乀乁丿", BetweenOthers(KANA_OR_HAN)),
    ("ヽヾ", NotAfter(script::KATAKANA)),
    // A hyphen: `myーbank`.
    ("ー", NotAfter(KANA)),
    // A dot: `example・com`.
    ("・", BesideOther(KANA_OR_HAN)),
    ("・", Last),
    // Strokes that pass for `-`, `l`, `t` and others: `my一bank`.
    ("一丁七丅丨丶乛亅二亠冖十宀巛工讠〇", BesideOther(KANA_OR_HAN)),
    // Hiragana and katakana that are drawn alike.
    ("へべぺ", AmidOnly(script::KATAKANA)),
    ("ヘベペ", AmidOnly(script::HIRAGANA)),
    // A dot above is lost in the letter: `mai̇l`.
    ("\u{307}", AfterOneOf("ijl")),
];

/// A place in a label. A digit or a hyphen is of no script here.
pub(super) enum Place {
    /// It has a neighbour on each side, and neither is of these scripts.
    BetweenOthers(Scripts),
    /// It has a neighbour that is not of these scripts.
    BesideOther(Scripts),
    /// It is first, or follows what is not of these scripts.
    NotAfter(Scripts),
    /// It follows one of these letters.
    AfterOneOf(&'static str),
    /// The rest of the label is of this script.
    AmidOnly(Scripts),
    /// It ends the label.
    Last,
}
