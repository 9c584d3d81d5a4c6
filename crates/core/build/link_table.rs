//! Derives the finder's character classes from Unicode properties.

use icu_properties::props::{
    Alphabetic, BidiMirroringGlyph, BidiPairedBracketType, DefaultIgnorableCodePoint, Deprecated,
    EmojiComponent, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, LineBreak, Script,
    TerminalPunctuation, Uppercase, WhiteSpace,
};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::class::{Class, InLabel, Term};

/// Scripts whose words may touch a link with no space between: `访问example.com`, `example.com에서`.
const UNSPACED_SCRIPTS: [Script; 10] = [
    Script::Bopomofo,
    Script::Han,
    Script::Hangul,
    Script::Hiragana,
    Script::Katakana,
    Script::Khmer,
    Script::Lao,
    Script::Myanmar,
    Script::Thai,
    Script::Tibetan,
];

/// The Rust source that `src/find/unicode.rs` includes.
pub(super) fn generate() -> String {
    let all: Vec<Class> = (0..=0x10_FFFF).map(classify).collect();
    let class = |point: u32| all[point as usize];
    let spell = |point| {
        let Class { term, in_label } = class(point);
        format!("Class {{ term: Term::{term:?}, in_label: InLabel::{in_label:?} }}")
    };
    let ascii: Vec<String> = (0..0x80).map(spell).collect();
    let starts: Vec<u32> =
        (0..=0x10_FFFF).filter(|&point| point == 0 || class(point) != class(point - 1)).collect();
    let classes: Vec<String> = starts.iter().copied().map(spell).collect();
    let brackets: Vec<(u32, u32)> = (0..=0xFFFF)
        .filter(|&point| class(point).term == Term::Open)
        .filter_map(|open| Some((open, mirroring(open).mirroring_glyph?.into())))
        .collect();
    // Where a run of emoji starts or ends.
    let emoji_edges: Vec<u32> =
        (1..=0x10_FFFF).filter(|&point| is_emoji(point) != is_emoji(point - 1)).collect();
    let is_capital = |unit: u16| CodePointSetData::new::<Uppercase>().contains32(unit.into());
    let capital_edges: Vec<u16> =
        (1..=u16::MAX).filter(|&unit| is_capital(unit) != is_capital(unit - 1)).collect();
    format!(
        "static ASCII: [Class; 128] = [{}];
        static RANGE_STARTS: &[u32] = &{starts:?};
        static RANGE_CLASSES: &[Class] = &[{}];
        static EMOJI_EDGES: &[u32] = &{emoji_edges:?};
        static CAPITAL_EDGES: &[u16] = &{capital_edges:?};
        static BRACKETS: &[(u16, u16)] = &{brackets:?};",
        ascii.join(","),
        classes.join(",")
    )
}

fn classify(point: u32) -> Class {
    let term = term(point);
    let character = char::from_u32(point).filter(|_| term == Term::Include);
    Class { term, in_label: character.map_or(InLabel::Never, in_label) }
}

/// Derives UTS #58's `Link_Term`. `tests/find.rs` compares the result with Unicode's data file.
fn term(point: u32) -> Term {
    let is_other =
        GeneralCategoryGroup::Other.contains(category(point)) && category(point) != GeneralCategory::Format;
    if is_other
        || CodePointSetData::new::<WhiteSpace>().contains32(point)
        || CodePointSetData::new::<Deprecated>().contains32(point)
    {
        return Term::Hard;
    }
    if CodePointSetData::new::<TerminalPunctuation>().contains32(point)
        || CodePointMapData::<LineBreak>::new().get32(point) == LineBreak::Quotation
    {
        return Term::Soft;
    }
    match (char::from_u32(point), mirroring(point).paired_bracket_type) {
        (Some('<'), _) | (_, BidiPairedBracketType::Open) => Term::Open,
        (Some('>'), _) | (_, BidiPairedBracketType::Close) => Term::Close,
        _ => Term::Include,
    }
}

fn in_label(character: char) -> InLabel {
    let is_in = |group: GeneralCategoryGroup| group.contains(category(character.into()));
    let is_letter_or_digit = is_in(GeneralCategoryGroup::DecimalNumber)
        || CodePointSetData::new::<Alphabetic>().contains(character);
    match character {
        // The middle dot, geresh, gershayim and tsheg are punctuation, but occur inside words: `col·legi`.
        '-' | '_' | '·' | '\u{5f3}' | '\u{5f4}' | '\u{f0b}' => InLabel::Joiner,
        // Japanese signs whose Unicode script is Common, such as the long vowel mark of `サーバー`.
        '〆' | '・' | 'ー' | 'ｰ' | '\u{ff9e}' | '\u{ff9f}' => InLabel::Unspaced,
        _ if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character) => InLabel::Joiner,
        _ if is_in(GeneralCategoryGroup::Mark) => InLabel::Mark,
        _ if !is_letter_or_digit => InLabel::Never,
        _ if UNSPACED_SCRIPTS.contains(&CodePointMapData::<Script>::new().get(character)) => {
            InLabel::Unspaced
        }
        _ => InLabel::Spaced,
    }
}

/// Pictographs, and the skin tones, flag letters and tags that combine with them. `©`, `®` and `™` are text, as in
/// `/wiki/Example™`.
fn is_emoji(point: u32) -> bool {
    let is_sign = matches!(char::from_u32(point), Some('©' | '®' | '™'));
    let is_pictograph = CodePointSetData::new::<ExtendedPictographic>().contains32(point) && !is_sign;
    let is_component = point > 0xFFFF && CodePointSetData::new::<EmojiComponent>().contains32(point);
    is_pictograph || is_component
}

fn category(point: u32) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get32(point)
}

fn mirroring(point: u32) -> BidiMirroringGlyph {
    CodePointMapData::<BidiMirroringGlyph>::new().get32(point)
}
