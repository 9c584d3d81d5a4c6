//! Reads a file as lines, which end in LF, CRLF or CR.

use std::ops::{ControlFlow, Range};

use crate::free_text::{first_flaw, with_line_feeds};
use crate::links::TextPosition;
use crate::long_lines::{self, Cut};
use crate::report::{Frame, Report};
use crate::trouble::Trouble;
use is_url_http_core::lines::batches::{self, Separators};
use is_url_http_core::lines::{InputLine, line_length};
use is_url_http_core::policy::Policy;
use is_url_http_core::url::input;
use is_url_http_core::vector::{self, Vector, Work};

/// A line of more bytes is surely over the length limit, as a UTF-16 unit takes at most three bytes of UTF-8.
const MAX_LINE_BYTES: usize = 3 * input::MAX_UNITS;

/// The length of the line end at the start of `rest`, which must start with one or be empty.
pub(crate) fn line_end_length(rest: &[u8]) -> usize {
    if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) }
}

/// The length of the whole lines before the first that has a flaw, without their last line end.
fn plain_lines_length(rest: &[u8]) -> usize {
    let plain = &rest[..first_flaw(rest).unwrap_or(rest.len())];
    let last_end = memchr::memrchr2(b'\n', b'\r', plain).unwrap_or(0);
    last_end - usize::from(plain[..last_end].ends_with(b"\r") && plain[last_end] == b'\n')
}

/// Where in a line the reader stopped, so that it can go on from there with the next chunk of input.
#[derive(Clone, Copy, Default)]
pub(crate) enum Lines {
    #[default]
    AtStart,
    /// The next byte may be the LF of a CRLF.
    AfterCr,
    /// The rest of a line that has been refused as too long.
    Skipping,
    /// The rest of a line of free text that is searched in pieces.
    Searching(TextPosition),
}

impl Lines {
    pub(crate) fn read(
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
    /// How many of `bytes` have been consumed.
    read: usize,
}

impl Work for LineReader<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> usize {
        let settings = self.report.settings;
        let may_batch = settings.needs_only_verdicts() && !settings.find && !settings.is_terminal;
        let prints = settings.prints_accepted();
        if !may_batch {
            while self.read < self.bytes.len() && self.take_line().is_continue() {}
            return self.read;
        }
        let mut separators = Separators::default();
        while self.read < self.bytes.len() {
            let span_start = self.read;
            let is_batched = matches!(self.state, Lines::AtStart);
            // An empty span has no separators, which leaves the line to the `take_line` at the end of the loop.
            let span = if is_batched { &self.bytes[span_start..] } else { &[] };
            // Split at every byte that is not visible ASCII, and not only at line ends. If the first such byte in a
            // line is its line end, the line needs no trimming or decoding.
            let unusual = separators.find::<V>(
                span,
                #[inline(always)]
                |lanes| lanes.within(b'!', b'~').inverted(),
            );
            let policy = self.policy;
            let flow = batches::judge::<V, _>(
                span,
                unusual,
                policy,
                #[inline(always)]
                |piece, passes| {
                    let start = span_start + piece.start;
                    let end = span_start + piece.end;
                    // Skip a piece that does not start a line. It is the LF of a CRLF, or the rest of a line that has
                    // been taken, such as the `b` of `a b`.
                    if start != self.read {
                        return ControlFlow::Continue(());
                    }
                    if passes {
                        let is_taken = self.take_accepted_line(start..end, prints);
                        if is_taken {
                            return ControlFlow::Continue(());
                        }
                    }
                    self.take_line()
                },
            );
            if flow.is_break() {
                break;
            }
            if unusual.is_empty() {
                let flow = self.take_line();
                if flow.is_break() {
                    break;
                }
            }
        }
        self.read
    }
}

impl LineReader<'_> {
    /// The fast path, for a line that starts with an accepted URL. Takes the line if LF or CRLF comes right after the
    /// URL, and returns whether it did.
    #[inline(always)]
    fn take_accepted_line(&mut self, url: Range<usize>, prints: bool) -> bool {
        let line_end = match self.bytes[url.end..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return false,
        };
        if prints {
            self.report.output.print_line(&self.bytes[url.start..], url.len());
        }
        self.read = url.end + line_end;
        self.report.line += 1;
        self.report.totals.accepted += 1;
        self.report.totals.batched += 1;
        true
    }

    /// Takes any line, a piece of a long one, or under `--find` many lines. Breaks if that needs more input.
    fn take_line(&mut self) -> ControlFlow<()> {
        let Self { state, report, policy, bytes, is_last, read } = self;
        let rest = &bytes[*read..];
        let find = report.settings.find;
        let position = match **state {
            Lines::Searching(position) => position,
            _ => TextPosition::default(),
        };
        let limit = match report.settings.limit {
            Some(limit) if find => limit,
            _ => MAX_LINE_BYTES,
        };
        let mut length = line_length(rest, b'\r');
        let is_finished = length < rest.len() || *is_last;

        if matches!(state, Lines::AfterCr) {
            if rest[0] == b'\n' {
                *read += 1;
            }
            **state = Lines::AtStart;
            return ControlFlow::Continue(());
        }

        if matches!(state, Lines::Skipping) {
            // The line has been reported already.
        } else if length > limit && find {
            // Search a piece of the line, and leave the rest for the next call.
            let Cut { end, is_mid_word } = long_lines::cut(&rest[..limit]);
            let piece_position = TextPosition { ends_mid_word: is_mid_word, ..position };
            let units = report.add_text(policy, &rest[..end], piece_position);
            let offset = position.offset + units as u64;
            if is_mid_word {
                report.tell(Trouble::CutWord);
            }
            **state = Lines::Searching(TextPosition { offset, starts_mid_word: is_mid_word, ..position });
            *read += end;
            return ControlFlow::Continue(());
        } else if length > limit {
            report.add_too_long(policy);
        } else if !is_finished {
            return ControlFlow::Break(());
        } else if find {
            if matches!(state, Lines::AtStart) {
                // Most lines have no link, and one search of many is several times as quick as a search of each.
                length = length.max(plain_lines_length(&rest[..rest.len().min(limit)]));
            }
            let position = TextPosition { counts_lines: true, ..position };
            report.add_text(policy, &with_line_feeds(&rest[..length]), position);
        } else {
            report.add_url(policy, InputLine { rest, length }, Frame::Line);
        }

        let after_line = &rest[length..];
        *read += length + line_end_length(after_line);
        if is_finished {
            report.line += 1;
            let input_ends_in_cr = matches!(after_line, [b'\r']);
            **state = if input_ends_in_cr { Lines::AfterCr } else { Lines::AtStart };
        } else {
            **state = Lines::Skipping;
        }
        ControlFlow::Continue(())
    }
}
