//! The notations that the option `escapes` decodes. Each module reads one escape at a given place, and no more.

mod defanged;
pub(crate) mod html;

use super::decoded::Decoded;
use super::text::Text;
use crate::policy::Notations;
use crate::vector::{self, Lanes, Vector, WIDTH};

/// See [`Notations::unambiguous`]. `escaped.rs` refuses a link whose authority held any but the first.
const UNAMBIGUOUS: [(&str, &str); 4] = [("\\/", "/"), ("&amp;", "&"), ("\\u0026", "&"), ("\\_", "_")];

/// One escape, and what it stands for.
#[derive(Clone, Copy)]
pub(super) struct NotationEscape {
    pub(super) end: usize,
    units: [u16; 4],
    length: usize,
}

impl NotationEscape {
    /// `text` has at most four UTF-16 units.
    fn of(end: usize, text: &str) -> Self {
        let mut units = [0; 4];
        let mut length = 0;
        for (place, unit) in units.iter_mut().zip(text.encode_utf16()) {
            *place = unit;
            length += 1;
        }
        Self { end, units, length }
    }

    fn of_unit(end: usize, unit: u16) -> Self {
        Self { end, units: [unit, 0, 0, 0], length: 1 }
    }

    pub(super) fn decoded(&self) -> Text<'_> {
        Text(&self.units[..self.length])
    }
}

/// Reads the escape that starts at `at`, if one of those notations has one there.
pub(super) fn read(text: Text, at: usize, notations: Notations) -> Option<NotationEscape> {
    let Notations { html, json, markdown, defanged, unambiguous } = notations;
    match text.at(at) {
        _ if unambiguous => {
            let (written, meant) = UNAMBIGUOUS.iter().find(|(written, _)| text.has(at, written))?;
            Some(NotationEscape::of(at + written.len(), meant))
        }
        '&' if html => html::read(text, at, html::Grammar::Attribute),
        '&' if markdown => html::read(text, at, html::Grammar::CommonMark),
        '\\' => {
            if json && let Some(escape) = read_json(text, at) {
                return Some(escape);
            }
            // Markdown escapes any ASCII punctuation, as in `\_`. Defanging escapes only a dot: `example\.com`.
            let next = text.at(at + 1);
            let is_escaped = (markdown && next.is_ascii_punctuation()) || (defanged && next == '.');
            is_escaped.then(|| NotationEscape::of_unit(at + 2, next as u16))
        }
        _ if defanged => defanged::read(text, at),
        _ => None,
    }
}

/// RFC 8259, section 7. The halves of a surrogate pair are read one by one.
fn read_json(text: Text, backslash: usize) -> Option<NotationEscape> {
    let unit = match text.at(backslash + 1) {
        itself @ ('"' | '\\' | '/') => itself as u16,
        'b' => 0x8,
        't' => 0x9,
        'n' => 0xA,
        'f' => 0xC,
        'r' => 0xD,
        'u' => {
            let mut unit = 0;
            for at in backslash + 2..backslash + 6 {
                let digit = text.at(at).to_digit(16)?;
                unit = (unit << 4) | digit;
            }
            return Some(NotationEscape::of_unit(backslash + 6, unit as u16));
        }
        _ => return None,
    };
    Some(NotationEscape::of_unit(backslash + 2, unit))
}

/// Decodes in one pass, so that nothing is decoded twice: `&amp;amp;` gives `&amp;`.
pub(super) fn decode(units: &[u16], notations: Notations) -> Decoded<'_> {
    let text = Text(units);
    Decoded::new(units, |decoded| {
        vector::tuned(
            #[inline(always)]
            || {
                let mut floor = 0;
                // Blocks overlap by a unit, so that the first two units of any escape are together in one block.
                for start in (0..units.len()).step_by(WIDTH - 1) {
                    let mut starts =
                        maybe_starts(&text.block::<Lanes>(start), notations) & vector::first(WIDTH - 1);
                    while starts != 0 {
                        let at = start + starts.trailing_zeros() as usize;
                        starts &= starts - 1;
                        // Skip a start inside the previous escape, such as the second backslash of `\\`.
                        if at < floor {
                            continue;
                        }
                        if let Some(escape) = read(text, at, notations) {
                            decoded.replace(at..escape.end, escape.decoded().0);
                            floor = escape.end;
                        }
                    }
                }
            },
        )
    })
}

/// The mask of the places where [`read`] may find an escape.
#[inline(always)]
fn maybe_starts(block: &[u8; WIDTH], notations: Notations) -> u64 {
    let starts = vector::mask(block, |lanes| lanes.is_any_of(b"&\\"));
    if notations.defanged { starts | defanged::maybe_starts(block) } else { starts }
}
