//! Verdicts on a buffer of lines, read in place.

use crate::Buffer;
use crate::fast::{Href, Source, Window};
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, WIDTH};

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
        // A copy, since another thread could change a shared buffer after it was found to be UTF-8.
        then(String::from_utf8_lossy(&Buffer::from_slice(&self.rest[..self.length])).as_bytes())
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

/// `testLines`: 1 or 0 for each line. Bytes that are not UTF-8 read as U+FFFD, as they would in a string.
pub fn test_lines(bytes: &[u8], policy: &Policy) -> Vec<u8> {
    vector::tuned(
        #[inline(always)]
        || {
            let mut rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            let mut verdicts = Vec::new();
            while !rest.is_empty() {
                let end = line_length(rest, b'\n');
                let length = end - usize::from(end < rest.len() && rest[..end].ends_with(b"\r"));
                // The fast path reads too little to see that a line is too long.
                let fits = length <= input::MAX_UNITS || !is_too_long(&rest[..length]);
                verdicts.push(u8::from(fits && policy.test(&Line { rest, length })));
                rest = rest.get(end + 1..).unwrap_or_default();
            }
            verdicts
        },
    )
}

#[cold]
fn is_too_long(line: &[u8]) -> bool {
    line.len() > 3 * input::MAX_UNITS || input::is_too_long(String::from_utf8_lossy(line).as_bytes())
}

/// What [`filter_lines`] writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Accepted,
    Refused,
    Hrefs,
}

#[derive(Default)]
pub struct Tally {
    pub bytes: usize,
    pub lines: usize,
    pub accepted: usize,
    pub refused: usize,
}

/// The command's fast path. Lines end in LF, CRLF or CR, are trimmed, and are skipped if blank. It stops before a line
/// that is not UTF-8 or may be too long.
pub fn filter_lines(bytes: &[u8], policy: &Policy, keep: Keep, out: &mut Vec<u8>) -> Tally {
    let (mut tally, mut href) = (Tally::default(), Buffer::new());
    while let Some(rest @ [_, ..]) = bytes.get(tally.bytes..) {
        let end = line_length(rest, b'\r');
        let Some(line) = trimmed(rest, end) else { break };
        tally.bytes += (end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))).min(rest.len());
        tally.lines += 1;
        if line.length == 0 {
            continue;
        }
        href.clear();
        let verdict = match keep {
            Keep::Hrefs => policy.normalize(&line, &mut href),
            _ => policy.test(&line).then_some(Href::SameAsInput),
        };
        tally.accepted += usize::from(verdict.is_some());
        tally.refused += usize::from(verdict.is_none());
        match (keep, verdict) {
            (Keep::Hrefs, Some(Href::Written)) => out.extend_from_slice(&href),
            (Keep::Accepted | Keep::Hrefs, Some(_)) | (Keep::Refused, None) => {
                out.extend_from_slice(&line.rest[..line.length]);
            }
            _ => continue,
        }
        out.push(b'\n');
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
