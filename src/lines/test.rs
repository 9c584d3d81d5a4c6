//! `testLines`.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::str::Utf8Chunk;

use super::{InputLine, Progress, line_length};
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
    /// Gets a byte for each.
    pub verdicts: &'a mut [u8],
}

impl Work for TestLines<'_> {
    type Output = Progress;

    #[inline(always)]
    fn run<V: Vector>(self) -> Progress {
        let Self { bytes, policy, verdicts } = self;
        let (mut rest, mut lines, mut separators) = (bytes, 0, Separators::new());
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
                    let verdict = passes || test_line(&rest[line.start..], line.len(), policy);
                    places.next().into_iter().for_each(|place| *place = verdict.into());
                    ControlFlow::<Infallible>::Continue(())
                },
            );
            // With no end in sight, the line is long or one of the last.
            let end = ends.last().map_or_else(|| line_length(rest, b'\n'), |&end| end.into());
            if ends.is_empty() {
                verdicts[lines] = test_line(rest, end, policy).into();
            }
            lines += ends.len().max(1);
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        Progress { read: bytes.len() - rest.len(), written: lines }
    }
}

/// `end` is where the line's LF is, or else the length of `rest`.
#[inline(never)]
fn test_line(rest: &[u8], end: usize, policy: &Policy) -> bool {
    let length = end - usize::from(end < rest.len() && rest[..end].ends_with(b"\r"));
    // The fast path reads too little to see that a line is too long.
    (length <= input::MAX_UNITS || !is_too_long(&rest[..length])) && policy.test(&InputLine { rest, length })
}

#[cold]
fn is_too_long(line: &[u8]) -> bool {
    let units =
        |chunk: Utf8Chunk| chunk.valid().encode_utf16().count() + usize::from(!chunk.invalid().is_empty());
    line.len() > 3 * input::MAX_UNITS || line.utf8_chunks().map(units).sum::<usize>() > input::MAX_UNITS
}
