//! The command's fast path for a file of URLs.

use std::ops::{ControlFlow, Range};

use super::{Line, Output, Tally, line_length};
use crate::fast::Href;
use crate::fast::plain_lines::{self, Marks};
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, Vector, WIDTH, Work};
use crate::{Buffer, clean, display};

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

/// Lines end in LF, CRLF or CR, are trimmed, and are skipped if blank. It stops before a line
/// that [`trimmed`] leaves to the caller, or that does not fit in `out`.
pub fn filter_lines(bytes: &[u8], policy: &Policy, keep: Keep, out: &mut [u8]) -> Tally {
    let (tally, out, rewritten) = (Tally::default(), Output::new(out), Buffer::new());
    vector::on_widest(Filter { bytes, policy, keep, out, tally, rewritten })
}

struct Filter<'a> {
    bytes: &'a [u8],
    policy: &'a Policy,
    keep: Keep,
    out: Output<'a>,
    tally: Tally,
    rewritten: Buffer,
}

impl Work for Filter<'_> {
    type Output = Tally;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Tally {
        let mut marks = Marks::new();
        while self.tally.read < self.bytes.len() {
            let span_start = self.tally.read;
            let span = if self.keep.rewrites() { &[] } else { &self.bytes[span_start..] };
            // A line whose first such byte is its end needs no trimming or decoding.
            let unusual = marks.find::<V>(
                span,
                #[inline(always)]
                |lanes| lanes.within(b'!', b'~').inverted(),
            );
            let policy = self.policy;
            let taken = plain_lines::judge::<V, _>(
                span,
                unusual,
                policy,
                #[inline(always)]
                |piece, passes| {
                    let (start, end) = (span_start + piece.start, span_start + piece.end);
                    // Any other piece is the LF of a CRLF, or the rest of a line that has been taken.
                    if start != self.tally.read || passes && self.take_plain_line(start..end) {
                        return ControlFlow::Continue(());
                    }
                    self.take_line()
                },
            );
            if taken.is_break() || unusual.is_empty() && self.take_line().is_break() {
                break;
            }
        }
        Tally { written: self.out.written(), ..self.tally }
    }
}

impl Filter<'_> {
    /// Takes a line that starts with a URL that passes, if it ends where that does, and fits.
    #[inline(always)]
    fn take_plain_line(&mut self, url: Range<usize>) -> bool {
        let line_end = match self.bytes[url.end..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return false,
        };
        if self.keep.prints(true) && !self.out.push_line(&self.bytes[url.start..], url.len()) {
            return false;
        }
        self.tally.read = url.end + line_end;
        self.tally.lines += 1;
        self.tally.accepted += 1;
        true
    }

    /// Takes any line, or breaks if that is left to the caller.
    #[inline(never)]
    fn take_line(&mut self) -> ControlFlow<()> {
        let Self { bytes, policy, keep, out, tally, rewritten } = self;
        let rest = &bytes[tally.read..];
        let end = line_length(rest, b'\r');
        let Some(line) = trimmed(rest, end) else { return ControlFlow::Break(()) };
        if line.length > 0 {
            let verdict = keep.judge(&line, policy, rewritten);
            let text = if verdict == Some(Href::Written) { rewritten } else { line.text() };
            if keep.prints(verdict.is_some()) && !out.push([text, b"\n"]) {
                return ControlFlow::Break(());
            }
            tally.count(verdict.is_some());
        }
        tally.read += (end + 1 + usize::from(rest[end..].starts_with(b"\r\n"))).min(rest.len());
        tally.lines += 1;
        ControlFlow::Continue(())
    }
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
