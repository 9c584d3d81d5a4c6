//! The core of `testLines`, which gives a verdict for each line of a buffer.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::str::Utf8Chunk;

use super::{InputLine, Progress, line_length};
use crate::fast::Source;
use crate::lines::batches::{self, Separators};
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, Vector, Work};

/// Writes 1 or 0 for each line, until `verdicts` is full. Bytes that are not UTF-8 read as U+FFFD, as they
/// would in a string.
pub fn test_lines(bytes: &[u8], policy: &Policy, verdicts: &mut [u8]) -> Progress {
    vector::on_widest(TestLines { bytes, policy, verdicts })
}

/// The arguments of [`test_lines`], for a test to run on each instruction set.
pub struct TestLines<'a> {
    /// The lines.
    pub bytes: &'a [u8],
    /// What judges them.
    pub policy: &'a Policy,
    /// Gets 1 or 0 for each line.
    pub verdicts: &'a mut [u8],
}

impl Work for TestLines<'_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        let Self { bytes, policy, verdicts } = self;
        let allows_spaces = policy.options().allows_spaces();
        let mut rest = bytes;
        let mut lines = 0;
        let mut separators = Separators::default();
        while !rest.is_empty() && lines < verdicts.len() {
            let ends = separators.find::<V>(
                rest,
                #[inline(always)]
                |lanes| lanes.equals(b'\n'),
            );
            let ends = &ends[..ends.len().min(verdicts.len() - lines)];
            let mut places = verdicts[lines..].iter_mut();
            batches::judge::<V, _>(
                rest,
                ends,
                policy,
                #[inline(always)]
                |line, passes| {
                    let from_line = &rest[line.start..];
                    let verdict = (passes && (allows_spaces || has_no_space(from_line, line.len(), policy)))
                        || test_line(from_line, line.len(), policy);
                    if let Some(place) = places.next() {
                        *place = verdict.into();
                    }
                    ControlFlow::<Infallible>::Continue(())
                },
            );
            let end = match ends.last() {
                Some(&last) => usize::from(last),
                None => line_length(rest, b'\n'),
            };
            // The search finds no line end if the next line is longer than a span, or is too near the end of the
            // buffer. That line is judged by itself.
            if ends.is_empty() {
                verdicts[lines] = test_line(rest, end, policy).into();
            }
            lines += ends.len().max(1);
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        Progress { read: bytes.len() - rest.len(), written: lines }
    }
}

/// The line without any CR before its LF. `end` is where that LF is, or else the length of `rest`.
fn line_of(rest: &[u8], end: usize) -> InputLine<'_> {
    let ends_in_crlf = end < rest.len() && rest[..end].ends_with(b"\r");
    InputLine { rest, length: end - usize::from(ends_in_crlf) }
}

fn has_no_space(rest: &[u8], end: usize, policy: &Policy) -> bool {
    let line = line_of(rest, end);
    policy.passes_rule_of_spaces(&line, &line.window())
}

#[inline(never)]
fn test_line(rest: &[u8], end: usize, policy: &Policy) -> bool {
    let line = line_of(rest, end);
    // The fast path reads too little to see that a line is too long.
    if line.length > input::MAX_UNITS && is_too_long(line.text()) {
        return false;
    }
    policy.test(&line)
}

/// Whether the line has more UTF-16 units than the limit. Each invalid sequence counts as one, for its U+FFFD.
#[cold]
fn is_too_long(line: &[u8]) -> bool {
    let count_units = |chunk: Utf8Chunk| {
        let valid_units = chunk.valid().encode_utf16().count();
        if chunk.invalid().is_empty() { valid_units } else { valid_units + 1 }
    };
    // No unit takes more than three bytes.
    line.len() > 3 * input::MAX_UNITS || line.utf8_chunks().map(count_units).sum::<usize>() > input::MAX_UNITS
}
