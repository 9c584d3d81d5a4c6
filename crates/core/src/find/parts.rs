//! Sets apart the lines that have a terminal sequence or an escape, so that the rest of a text need not be copied. That
//! changes no result, as only a format's rules look past a line feed.

use std::ops::Range;

use super::text::Text;
use super::{notations, sequences};
use crate::policy::Notations;
use crate::row_index;
use crate::vector::{self, Vector, WIDTH, Work};

/// With these bits set, ESC, CSI and OSC are all 0x9F.
const INTRODUCER_BITS: u8 = 0x86;

/// After an escape, at least this many units are decoded with it, so that a text that is full of them has few parts.
const MIN_DECODED: usize = 256;

/// Gives some plain lines, and then the lines to decode that follow them. Either may be empty.
pub(super) fn parts(
    units: &[u16],
    notations: Notations,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let text = Text(units);
    let is_line_start = move |at: &usize| text.before(*at) == '\n';
    let mut rest = 0..units.len();
    std::iter::from_fn(move || {
        let Range { start, end } = Some(rest.clone()).filter(|rest| !rest.is_empty())?;
        // The rules of a format apply to every line.
        let to_decode = if !matches!(notations, Notations::NONE | Notations::DEFAULT) {
            start..end
        } else if let Some(escape) = first_escape(text, start, notations) {
            let line_start = (start..=escape).rfind(is_line_start).unwrap_or(start);
            line_start..(escape + MIN_DECODED..end).find(is_line_start).unwrap_or(end)
        } else {
            end..end
        };
        rest.start = to_decode.end;
        Some((start..to_decode.start, to_decode))
    })
}

/// Where the first terminal sequence starts, at `from` or later. An escape counts too, if `notations` has it and it
/// starts with `&` or a backslash.
pub(super) fn first_escape(text: Text, from: usize, notations: Notations) -> Option<usize> {
    // Padding a short text to a block costs more than this look at it, which the compiler vectorises.
    let may_start = |unit: u16| {
        ((unit | INTRODUCER_BITS as u16) == 0x9F) | (unit == b'&' as u16) | (unit == b'\\' as u16)
    };
    let rest = &text.0[from..];
    if rest.len() < WIDTH && !rest.iter().fold(false, |any, &unit| any | may_start(unit)) {
        return None;
    }
    vector::on_widest(Scan { text, from, notations })
}

struct Scan<'a> {
    text: Text<'a>,
    from: usize,
    notations: Notations,
}

impl Work for Scan<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<usize> {
        let Self { text, from, notations } = self;
        let (whole_blocks, _) = text.0[from..].as_chunks();
        for (index, units) in whole_blocks.iter().enumerate() {
            let marks = maybe_starts::<V>(&V::narrow(units));
            if marks != 0
                && let Some(at) = first_marked(text, from + index * WIDTH, marks, notations)
            {
                return Some(at);
            }
        }
        // Reading some units twice is quicker than padding the rest to a block.
        let last = text.0.len().saturating_sub(WIDTH).max(from);
        first_marked(text, last, maybe_starts::<V>(&text.block::<V>(last)), notations)
    }
}

#[inline(always)]
fn maybe_starts<V: Vector>(block: &[u8; WIDTH]) -> u64 {
    V::mask(
        block,
        #[inline(always)]
        // The lanes are inverted because `equals` takes only ASCII.
        |lanes| lanes.or(V::splat(INTRODUCER_BITS)).inverted().equals(!0x9F).or(lanes.is_any_of(b"&\\")),
    )
}

/// The first of a block's marks at which an escape really starts.
#[cold]
fn first_marked(text: Text, start: usize, marks: u64, notations: Notations) -> Option<usize> {
    row_index::each(marks)
        .map(|offset| start + offset)
        .find(|&at| sequences::is_introducer(text.at(at)) || notations::read(text, at, notations).is_some())
}
