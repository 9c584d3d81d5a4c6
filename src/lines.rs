//! Verdicts on a buffer of lines, read in place.

use std::str::Utf8Chunk;

use crate::fast::{Href, Source, Window};
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, WIDTH};
use crate::{Buffer, clean, display, memory};

/// The first `length` bytes of `rest`. A line end, white space or nothing follows them.
pub(crate) struct Line<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Line<'a> {
    pub(crate) fn text(&self) -> &'a [u8] {
        &self.rest[..self.length]
    }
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
    /// Each accepted line, cleaned.
    Cleaned,
    /// The key of each accepted line.
    Keys,
    /// The display form of each accepted line.
    Displayed,
}

impl Keep {
    /// `None` for a refusal. If this [rewrites](Self::rewrites), says where the text to print is.
    #[inline(always)]
    pub(crate) fn judge(self, line: &Line, policy: &Policy, rewritten: &mut Buffer) -> Option<Href> {
        rewritten.clear();
        match self {
            Self::Hrefs => policy.normalize(line, rewritten),
            Self::Cleaned => clean::clean(policy, line.text(), rewritten),
            Self::Keys => clean::key(policy, line.text(), rewritten),
            Self::Displayed => display::display(policy, line.text(), rewritten),
            Self::Nothing | Self::Accepted | Self::Refused => policy.test(line).then_some(Href::SameAsInput),
        }
    }

    #[inline(always)]
    pub(crate) fn prints(self, is_accepted: bool) -> bool {
        self != Self::Nothing && is_accepted != (self == Self::Refused)
    }

    pub(crate) fn rewrites(self) -> bool {
        !matches!(self, Self::Nothing | Self::Accepted | Self::Refused)
    }
}

/// The caller's buffer, filled from its start.
pub(crate) struct Output<'a> {
    bytes: &'a mut [u8],
    written: usize,
}

impl<'a> Output<'a> {
    pub(crate) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, written: 0 }
    }

    /// Writes all of the parts, or none of them and answers false.
    #[inline(always)]
    pub(crate) fn push<const COUNT: usize>(&mut self, parts: [&[u8]; COUNT]) -> bool {
        let fits = parts.iter().map(|part| part.len()).sum::<usize>() <= self.bytes.len() - self.written;
        if fits {
            for part in parts {
                self.bytes[self.written..][..part.len()].copy_from_slice(part);
                self.written += part.len();
            }
        }
        fits
    }

    pub(crate) fn written(&self) -> usize {
        self.written
    }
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

impl Tally {
    #[inline(always)]
    pub(crate) fn count(&mut self, is_accepted: bool) {
        self.accepted += usize::from(is_accepted);
        self.refused += usize::from(!is_accepted);
    }
}

/// The command's fast path. Lines end in LF, CRLF or CR, are trimmed, and are skipped if blank. It stops before a line
/// that [`trimmed`] leaves to the caller, or that does not fit in `out`.
pub fn filter_lines(bytes: &[u8], policy: &Policy, keep: Keep, out: &mut [u8]) -> Tally {
    let (mut tally, mut out, mut rewritten) = (Tally::default(), Output::new(out), Buffer::new());
    while let Some(rest @ [_, ..]) = bytes.get(tally.read..) {
        let end = line_length(rest, b'\r');
        let Some(line) = trimmed(rest, end) else { break };
        if line.length > 0 {
            let verdict = keep.judge(&line, policy, &mut rewritten);
            let text = if verdict == Some(Href::Written) { &rewritten } else { line.text() };
            if keep.prints(verdict.is_some()) && !out.push([text, b"\n"]) {
                break;
            }
            tally.count(verdict.is_some());
        }
        tally.read += (end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))).min(rest.len());
        tally.lines += 1;
    }
    Tally { written: out.written(), ..tally }
}

/// The first `length` bytes as JavaScript's `trim` leaves them. `None` where the command has something to say of them:
/// they are not UTF-8, may be too long, or have a tab or a line end inside.
#[inline(always)]
pub(crate) fn trimmed(rest: &[u8], length: usize) -> Option<Line<'_>> {
    let unusual = vector::mask(&vector::padded(rest), |lanes| lanes.within(b'!', b'~').inverted());
    if length < WIDTH && unusual & vector::first(length) == 0 {
        return Some(Line { rest, length });
    }
    let is_space =
        |character: char| character == '\u{feff}' || character.is_whitespace() && character != '\u{85}';
    let text = str::from_utf8(Some(&rest[..length]).filter(|_| length <= input::MAX_UNITS)?).ok()?;
    let from_start = text.trim_start_matches(is_space);
    let line = Line {
        rest: &rest[length - from_start.len()..],
        length: from_start.trim_end_matches(is_space).len(),
    };
    memchr::memchr3(b'\t', b'\n', b'\r', line.text()).is_none().then_some(line)
}
