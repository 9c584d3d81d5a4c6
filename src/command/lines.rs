//! Reads a file as lines, which end in LF, CRLF or CR.

use std::ops::{ControlFlow, Range};

use super::links::Within;
use super::long_lines::{self, Cut};
use super::report::{Frame, Report, Trouble};
use crate::lines::batches::{self, Separators};
use crate::lines::{InputLine, line_length};
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, Vector, Work};

/// UTF-8 of more bytes is over the length limit, whatever its characters.
const MAX_LINE_BYTES: usize = 3 * input::MAX_UNITS;
/// How many of a table's lines its layout is worked out from.
const SAMPLE_LINES: usize = 100;

/// The length of the line end that starts `rest`, if one does.
pub(super) fn line_end_length(rest: &[u8]) -> usize {
    if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) }
}

/// Where a table's first lines end. That is at the end of `bytes` if there are too few.
pub fn sample_length(bytes: &[u8]) -> usize {
    (0..SAMPLE_LINES).fold(0, |start, _| {
        let end = start + line_length(&bytes[start..], b'\r');
        end + line_end_length(&bytes[end..])
    })
}

/// What the last input left off in.
#[derive(Clone, Copy, Default)]
pub(super) enum Lines {
    #[default]
    AtStart,
    /// The next byte may be the LF of a CRLF.
    AfterCr,
    /// The rest of a line that has been refused as too long.
    Skipping,
    /// The rest of a line of free text that is searched in pieces.
    Searching(Within),
}

impl Lines {
    pub(super) fn read(
        &mut self,
        report: &mut Report,
        policy: &Policy,
        bytes: &[u8],
        is_last: bool,
    ) -> usize {
        vector::on_widest(LineReader { state: self, report, policy, bytes, is_last, read: 0 })
    }
}

struct LineReader<'a> {
    state: &'a mut Lines,
    report: &'a mut Report,
    policy: &'a Policy,
    bytes: &'a [u8],
    is_last: bool,
    read: usize,
}

impl Work for LineReader<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> usize {
        let settings = self.report.settings;
        let may_batch = settings.needs_only_verdicts() && !settings.find && !settings.records;
        let prints = settings.prints && !settings.invert;
        let mut separators = Separators::new();
        while self.read < self.bytes.len() {
            let span_start = self.read;
            let is_batched = may_batch && matches!(self.state, Lines::AtStart);
            let span = if is_batched { &self.bytes[span_start..] } else { &[] };
            // A line whose first such byte is its end needs no trimming or decoding.
            let unusual = separators.find::<V>(
                span,
                #[inline(always)]
                |lanes| lanes.within(b'!', b'~').inverted(),
            );
            let policy = self.policy;
            let taken = batches::judge::<V, _>(
                span,
                unusual,
                policy,
                #[inline(always)]
                |piece, passes| {
                    let (start, end) = (span_start + piece.start, span_start + piece.end);
                    // Any other piece is the LF of a CRLF, or the rest of a line that has been taken.
                    if start != self.read || passes && self.take_accepted_line(start..end, prints) {
                        return ControlFlow::Continue(());
                    }
                    self.take_line()
                },
            );
            if taken.is_break() || unusual.is_empty() && self.take_line().is_break() {
                break;
            }
        }
        self.read
    }
}

impl LineReader<'_> {
    /// The fast path. Takes a line that starts with a URL that passes, if it ends where that does.
    #[inline(always)]
    fn take_accepted_line(&mut self, url: Range<usize>, prints: bool) -> bool {
        let line_end = match self.bytes[url.end..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return false,
        };
        if prints {
            self.report.print_line(&self.bytes[url.start..], url.len());
        }
        self.read = url.end + line_end;
        self.report.line += 1;
        self.report.totals.accepted += 1;
        self.report.totals.batched += 1;
        true
    }

    /// Takes any line, or a piece of a long one. Breaks if that needs more input.
    #[inline(never)]
    fn take_line(&mut self) -> ControlFlow<()> {
        let Self { state, report, policy, bytes, is_last, read } = self;
        let (rest, find) = (&bytes[*read..], report.settings.find);
        let within = if let Lines::Searching(within) = **state { within } else { Within::default() };
        let limit = report.settings.limit.filter(|_| find).unwrap_or(MAX_LINE_BYTES);
        let length = line_length(rest, b'\r');
        let is_finished = length < rest.len() || *is_last;
        match **state {
            Lines::AfterCr => {
                (**state, *read) = (Lines::AtStart, *read + usize::from(rest[0] == b'\n'));
                return ControlFlow::Continue(());
            }
            Lines::Skipping => {}
            _ if length > limit && find => {
                let Cut { end, is_mid_word } = long_lines::cut(&rest[..limit]);
                let units =
                    report.add_text(policy, &rest[..end], Within { ends_mid_word: is_mid_word, ..within });
                let offset = within.offset + units as u64;
                if is_mid_word {
                    report.tell(Trouble::CutWord, offset);
                }
                **state = Lines::Searching(Within { offset, starts_mid_word: is_mid_word, ..within });
                *read += end;
                return ControlFlow::Continue(());
            }
            _ if length > limit => report.add_unprintable(Trouble::TooLong),
            _ if !is_finished => return ControlFlow::Break(()),
            _ if find => _ = report.add_text(policy, &rest[..length], within),
            _ => report.add_url(policy, InputLine { rest, length }, Frame::Line),
        }
        *read += length + line_end_length(&rest[length..]);
        report.line += u64::from(is_finished);
        **state = match rest[length..] {
            _ if !is_finished => Lines::Skipping,
            [b'\r'] => Lines::AfterCr,
            _ => Lines::AtStart,
        };
        ControlFlow::Continue(())
    }
}
