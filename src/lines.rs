//! Verdicts on a buffer of lines, read in place.

use std::str::Utf8Chunk;

use crate::fast::{Href, Source, Window};
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, WIDTH};
use crate::{Buffer, memory};

/// The first `length` bytes of `rest`. A line end, white space or nothing follows them.
struct Line<'a> {
    rest: &'a [u8],
    length: usize,
}

impl Source for Line<'_> {
    /// Takes in what follows the line, since a copy of fixed size is the cheapest.
    #[inline(always)]
    fn window(&self) -> Window {
        Window::of_padded(vector::padded(self.rest), self.length)
    }

    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        memory::ensure_room_to_parse(self.length);
        then(String::from_utf8_lossy(&self.rest[..self.length]).as_bytes())
    }
}

/// The length of the first line, which ends at LF or at `other_end`.
#[inline(always)]
fn line_length(rest: &[u8], other_end: u8) -> usize {
    match vector::mask(&vector::padded(rest), |lanes| lanes.is_any_of(&[b'\n', other_end])) {
        0 if rest.len() <= WIDTH => rest.len(),
        0 => memchr::memchr2(b'\n', other_end, rest).unwrap_or(rest.len()),
        ends => ends.trailing_zeros() as usize,
    }
}

/// `testLines`: writes 1 or 0 for each line, until `verdicts` is full. Bytes that are not UTF-8 read as U+FFFD, as they
/// would in a string.
pub fn test_lines(bytes: &[u8], policy: &Policy, verdicts: &mut [u8]) -> Tally {
    vector::tuned(
        #[inline(always)]
        || {
            let (mut rest, mut lines) = (bytes, 0);
            while !rest.is_empty() && lines < verdicts.len() {
                let end = line_length(rest, b'\n');
                let length = end - usize::from(end < rest.len() && rest[..end].ends_with(b"\r"));
                // The fast path reads too little to see that a line is too long.
                let fits = length <= input::MAX_UNITS || !is_too_long(&rest[..length]);
                verdicts[lines] = u8::from(fits && policy.test(&Line { rest, length }));
                lines += 1;
                rest = rest.get(end + 1..).unwrap_or_default();
            }
            Tally { read: bytes.len() - rest.len(), written: lines, lines, ..Tally::default() }
        },
    )
}

#[cold]
fn is_too_long(line: &[u8]) -> bool {
    let units =
        |chunk: Utf8Chunk| chunk.valid().encode_utf16().count() + usize::from(!chunk.invalid().is_empty());
    line.len() > 3 * input::MAX_UNITS || line.utf8_chunks().map(units).sum::<usize>() > input::MAX_UNITS
}

/// What [`filter_lines`] writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// It only counts.
    Nothing,
    /// The accepted lines.
    Accepted,
    /// The refused lines.
    Refused,
    /// The `href` of each accepted line.
    Hrefs,
}

/// How far a function over lines got.
#[derive(Default)]
pub struct Tally {
    /// Bytes of input dealt with. The caller goes on from there.
    pub read: usize,
    /// Bytes of output.
    pub written: usize,
    /// Lines dealt with, blank ones too.
    pub lines: usize,
    /// Lines that passed.
    pub accepted: usize,
    /// Lines that did not.
    pub refused: usize,
}

/// The command's fast path. Lines end in LF, CRLF or CR, are trimmed, and are skipped if blank. It stops before a line
/// that is not UTF-8, may be too long, or does not fit in `out`.
pub fn filter_lines(bytes: &[u8], policy: &Policy, keep: Keep, out: &mut [u8]) -> Tally {
    let (mut tally, mut href) = (Tally::default(), Buffer::new());
    while let Some(rest @ [_, ..]) = bytes.get(tally.read..) {
        let end = line_length(rest, b'\r');
        let Some(line) = trimmed(rest, end) else { break };
        if line.length > 0 {
            href.clear();
            let verdict = match keep {
                Keep::Hrefs => policy.normalize(&line, &mut href),
                _ => policy.test(&line).then_some(Href::SameAsInput),
            };
            let kept = match (keep, verdict) {
                (Keep::Hrefs, Some(Href::Written)) => Some(&href[..]),
                (Keep::Accepted | Keep::Hrefs, Some(_)) | (Keep::Refused, None) => {
                    Some(&line.rest[..line.length])
                }
                _ => None,
            };
            if let Some(kept) = kept {
                let Some([text @ .., line_end]) = out.get_mut(tally.written..=tally.written + kept.len())
                else {
                    break;
                };
                text.copy_from_slice(kept);
                *line_end = b'\n';
                tally.written += kept.len() + 1;
            }
            tally.accepted += usize::from(verdict.is_some());
            tally.refused += usize::from(verdict.is_none());
        }
        tally.read += (end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))).min(rest.len());
        tally.lines += 1;
    }
    tally
}

/// As JavaScript's `trim` leaves it.
#[inline(always)]
fn trimmed(rest: &[u8], length: usize) -> Option<Line<'_>> {
    let unusual = vector::mask(&vector::padded(rest), |lanes| lanes.within(b'!', b'~').inverted());
    if length < WIDTH && unusual & vector::first(length) == 0 {
        return Some(Line { rest, length });
    }
    let is_space =
        |character: char| character == '\u{feff}' || character.is_whitespace() && character != '\u{85}';
    let text = str::from_utf8(Some(&rest[..length]).filter(|_| length <= input::MAX_UNITS)?).ok()?;
    let from_start = text.trim_start_matches(is_space);
    Some(Line {
        rest: &rest[length - from_start.len()..],
        length: from_start.trim_end_matches(is_space).len(),
    })
}
