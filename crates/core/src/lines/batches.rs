//! The first and fastest step in judging a buffer of lines. It accepts the commonest URLs, and leaves every other line
//! to the later steps.
//!
//! It makes three passes. The first finds where lines end, the second reads each line's name with no branch that
//! depends on it, and the third checks the scheme and looks up the TLD. In a single pass, the processor could not start
//! on a line until it had finished the one before.

use std::ops::{ControlFlow, Range};

use crate::byte_set::ByteSet;
use crate::policy::Policy;
use crate::tld;
use crate::url::Scheme;
use crate::vector::{HALF, Vector, WIDTH};

/// How many bytes a pass takes. Their separators stay in the processor's nearest cache.
const SPAN: usize = 4096;
/// How many bytes of a line are read: the longer scheme, half a block, and a CRLF.
const LINE_START: usize = "https://".len() + HALF + "\r\n".len();

/// The offsets in a span of the bytes that the caller splits at, such as line feeds.
pub struct Separators {
    /// With room for what [`Separators::find`] writes past the last.
    places: [u16; SPAN + WIDTH],
}

impl Default for Separators {
    fn default() -> Self {
        Self { places: [0; SPAN + WIDTH] }
    }
}

impl Separators {
    /// Returns the offsets of the bytes that match `test`, among the first [`SPAN`] at most. It stops at least
    /// [`LINE_START`] bytes before the end, so that [`judge`] can read that many from the start of any line.
    #[inline(always)]
    pub fn find<V: Vector>(&mut self, bytes: &[u8], test: impl Fn(V) -> V + Copy) -> &[u16] {
        let span = &bytes[..bytes.len().saturating_sub(LINE_START).min(SPAN)];
        let mut count = 0;
        for (index, block) in span.as_chunks().0.iter().enumerate() {
            let mut mask = V::mask(block, test);
            let end = count + mask.count_ones() as usize;
            // Write four offsets at a time, even if the mask has fewer bits, as a loop of the exact length would
            // mispredict. The extra ones are overwritten by the next block, or lie past the final count.
            loop {
                for place in &mut self.places[count..count + 4] {
                    *place = (index * WIDTH) as u16 + mask.trailing_zeros() as u16;
                    mask &= mask.wrapping_sub(1);
                }
                if mask == 0 {
                    break;
                }
                count += 4;
            }
            count = end;
        }
        &self.places[..count]
    }
}

/// How many lines the second pass takes before the third.
const BATCH: usize = 32;

/// What the second pass learns of a line.
#[derive(Clone, Copy)]
struct Candidate {
    /// Where the name starts and ends in the line.
    name: [u8; 2],
    tld_length: u8,
    /// Zero unless the line is left to the later steps.
    flaws: u32,
}

/// The bytes that leave a line to the later steps if they follow its name, such as the `:` before a port.
const NOT_AFTER_HOST: ByteSet = ByteSet::range(0, 0xFF).without(b"/?#\n");

impl Candidate {
    /// Reads the name without branching. Each instruction here counts, so it accepts a little less than
    /// [`Window::known_name`](crate::fast::Window::known_name) does: no capital in the scheme, and no `_` or `--` in
    /// the name.
    #[inline(always)]
    fn read<V: Vector>(line: &[u8; LINE_START]) -> Self {
        let start = "http://".len() + usize::from(line[4] == b's');

        let half = line[start..].first_chunk().unwrap_or(&[0; HALF]);
        let dots = V::half_mask(
            half,
            #[inline(always)]
            |lanes| lanes.equals(b'.'),
        );
        let punctuation = V::half_mask(
            half,
            #[inline(always)]
            |lanes| lanes.within(b'-', b'.'),
        );
        let alphanumeric = V::half_mask(
            half,
            #[inline(always)]
            |lanes| lanes.is_alphanumeric(),
        );
        // The name ends at the first byte of any other kind. Setting the top bit cuts short a name that fills the
        // half. The byte after the cut is then a name's byte, which is in `NOT_AFTER_HOST`.
        let others = !(alphanumeric | punctuation) | 1 << (HALF - 1);
        let length = others.trailing_zeros();
        let name = !others & others.wrapping_sub(1);
        let end = start + length as usize;

        // Marks a `.` or `-` that starts the name or follows another, as in `-a.com`, `a..com` and `a-.com`. One that
        // ends the name needs no check, as the last label is then no TLD.
        let malformed = name & punctuation & (punctuation << 1 | 1);
        // The TLD is what follows the name's last dot. With no dot, its length comes to 32 or more.
        //
        //                   a.example.com/
        //     alphanumeric  10111111101110
        //     punctuation   01000000010000
        //     others        00000000000001   The first is at 13, the name's length.
        //     name          11111111111110
        //     dots & name   01000000010000   The last is at 9, so 22 of the 32 bits lie above it: 13 + 22 - 32 = 3.
        let tld_length = length + (u64::from(dots & name) << 32).leading_zeros() - 32;
        // Zero only for a length from 1 to `tld::SHORT`.
        let bad_tld_length = tld_length.wrapping_sub(1) / tld::SHORT as u32;
        // Each part is zero if its check passes. They are joined with `|`, as `||` would branch.
        let flaws = malformed | bad_tld_length;
        Self { name: [start as u8, end as u8], tld_length: tld_length as u8, flaws }
    }

    /// Whether the line starts with `http://` or `https://` and a known name that is its whole authority.
    fn is_known(self, line: &[u8; LINE_START]) -> bool {
        // `% HALF` changes nothing unless the name is empty, and shows the compiler that the reads are in bounds.
        let from_last_word = &line[usize::from(self.name[1]).wrapping_sub(8) % HALF..];
        let Some((&word, after)) = from_last_word.split_first_chunk() else { return false };
        let first_word = line.first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        // The shift drops the eighth byte, which is not part of `http://`.
        let wrong_scheme = (first_word ^ u64::from_le_bytes(*b"https://"))
            .min(first_word << 8 ^ u64::from_le_bytes(*b"\0http://"));
        wrong_scheme == 0
            && self.flaws == 0
            && tld::contains_short(tld::pack_end(u64::from_le_bytes(word), self.tld_length.into()))
            && (!NOT_AFTER_HOST.contains(after[0]) || after.starts_with(b"\r\n"))
    }

    fn passes(self, line: &[u8], policy: &Policy) -> bool {
        let [start, end] = self.name.map(usize::from);
        let scheme = if start == Scheme::Https.host_start() { Scheme::Https } else { Scheme::Http };
        policy.passes_known_name(scheme, &line[start..end], end - start - usize::from(self.tld_length))
    }
}

/// Splits `bytes` at the separators. Calls `each` with the range of each piece, and with whether a line that starts
/// there surely passes if it has no white space. That is so for a URL with no port, whose known name fits in half a
/// block and whose TLD is short. `false` means only that this step cannot tell.
#[inline(always)]
pub fn judge<V: Vector, Stop>(
    bytes: &[u8],
    separators: &[u16],
    policy: &Policy,
    mut each: impl FnMut(Range<usize>, bool) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    let mut candidates = [Candidate { name: [0; 2], tld_length: 0, flaws: 0 }; BATCH];
    let passes_any_name = policy.passes_every_known_name();
    let mut start = 0;
    for batch in separators.chunks(BATCH) {
        let mut next = start;
        for (candidate, &separator) in candidates.iter_mut().zip(batch) {
            *candidate =
                Candidate::read::<V>(bytes[next..].first_chunk().expect("separators stop short of the end"));
            next = usize::from(separator) + 1;
        }
        for (candidate, &separator) in candidates.iter().zip(batch) {
            let line = bytes[start..].first_chunk().expect("separators stop short of the end");
            let passes = candidate.is_known(line) && (passes_any_name || candidate.passes(line, policy));
            each(start..usize::from(separator), passes)?;
            start = usize::from(separator) + 1;
        }
    }
    ControlFlow::Continue(())
}
