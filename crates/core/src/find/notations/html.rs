//! Character references: `&amp;`, `&#46;`, `&#x2E;`.

use std::cmp::Ordering;

use super::NotationEscape;
use crate::find::text::{Text, is_alphanumeric};

include!(concat!(env!("OUT_DIR"), "/entity_table.rs"));

/// The characters of Windows-1252 from 0x80 to 0x9F. HTML reads references to those numbers as these, so `&#128;` is
/// `€`. The rest of Windows-1252 is the same as Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// The length of the longest name of a reference, `CounterClockwiseContourIntegral`.
pub(in crate::find) const LONGEST_NAME: usize = 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::find) enum Grammar {
    /// As in an attribute's value. The `;` may be missing, but `?a=1&copy=2` has no reference.
    Attribute,
    /// The `;` is needed, and a number has at most seven digits.
    CommonMark,
}

pub(in crate::find) fn read(text: Text, ampersand: usize, grammar: Grammar) -> Option<NotationEscape> {
    if text.at(ampersand + 1) == '#' {
        read_number(text, ampersand + 2, grammar)
    } else {
        read_name(text, ampersand + 1, grammar)
    }
}

fn read_number(text: Text, from: usize, grammar: Grammar) -> Option<NotationEscape> {
    let (radix, start, most_digits) = if text.has(from, "x") { (16, from + 1, 6) } else { (10, from, 7) };
    let end = text.run_end(start, |digit| digit.is_digit(radix));
    let has_semicolon = text.at(end) == ';';
    if end == start {
        return None;
    }
    if grammar == Grammar::CommonMark && (!has_semicolon || end - start > most_digits) {
        return None;
    }
    let digits = (start..end).filter_map(|at| text.at(at).to_digit(radix));
    let number = digits.fold(0u32, |number, digit| number.saturating_mul(radix).saturating_add(digit));
    let character = match number {
        0 => None,
        0x80..0xA0 if grammar == Grammar::Attribute => WINDOWS_1252.chars().nth(number as usize - 0x80),
        _ => char::from_u32(number),
    };
    let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
    let escape_end = if has_semicolon { end + 1 } else { end };
    Some(NotationEscape::of(escape_end, character.encode_utf8(&mut [0; 4])))
}

fn read_name(text: Text, start: usize, grammar: Grammar) -> Option<NotationEscape> {
    let mut name = [0; LONGEST_NAME];
    let length = (0..=LONGEST_NAME).find(|&length| !is_alphanumeric(text.at(start + length)))?;
    let end = start + length;
    let name = &mut name[..length];
    let has_semicolon = text.at(end) == ';';
    if !has_semicolon && (grammar == Grammar::CommonMark || text.at(end) == '=') {
        return None;
    }
    for (byte, &unit) in name.iter_mut().zip(&text.0[start..end]) {
        *byte = unit as u8;
    }
    let (needs_semicolon, value) = look_up(name)?;
    if needs_semicolon && !has_semicolon {
        return None;
    }
    let escape_end = if has_semicolon { end + 1 } else { end };
    Some(NotationEscape::of(escape_end, value))
}

/// Gives whether a name needs its `;`, and the text that it stands for.
///
/// The table is one sorted string, `AElig!Æ AMP!& … Abreve;Ă `, which `build/entity_table.rs` writes. This is a binary
/// search over its bytes, so it needs no index: each step backs up from the middle to the start of an entry.
fn look_up(name: &[u8]) -> Option<(bool, &'static str)> {
    let mut rest = ENTITIES.as_bytes();
    while !rest.is_empty() {
        let start =
            rest[..rest.len() / 2].iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1);
        let end = start + rest[start..].iter().position(|&byte| byte == b' ')?;
        let entry = &rest[start..end];
        let (known, value) = entry.split_at(entry.iter().position(|byte| !byte.is_ascii_alphanumeric())?);
        rest = match name.cmp(known) {
            Ordering::Less => &rest[..start],
            Ordering::Greater => &rest[end + 1..],
            Ordering::Equal => return Some((value[0] == b';', str::from_utf8(&value[1..]).ok()?)),
        };
    }
    None
}
