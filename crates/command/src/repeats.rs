//! `--unique`. Each URL is printed at first, and the repeats are taken out again a batch at a time, as
//! [`Seen::prefetch`] needs a batch.

use std::ops::Range;

use crate::seen::Seen;
use is_url_http_core::memory;

/// A larger batch would gain nothing, and would push its own slots out of the processor's cache.
const BATCH: usize = 64;
/// A refused link's text may be an accepted one's key, so this comes before it. UTF-8 never has this byte.
const REFUSED: u8 = 0xFE;

#[derive(Default)]
pub(crate) struct Repeats {
    seen: Seen,
    batch: Vec<Candidate>,
    /// The identities of the batch, end to end.
    identities: Vec<u8>,
}

/// Something that has been printed, and may be a repeat.
struct Candidate {
    printed: Range<usize>,
    identity: Range<usize>,
}

impl Repeats {
    /// Notes that `printed[start..]` stands for a URL with that identity, which is what `--unique` compares.
    pub(crate) fn add(&mut self, printed: &mut Vec<u8>, start: usize, identity: &[u8], is_accepted: bool) {
        let identity_start = self.identities.len();
        if !is_accepted {
            memory::append(&mut self.identities, &[REFUSED]);
        }
        memory::append(&mut self.identities, identity);
        self.batch.push(Candidate {
            printed: start..printed.len(),
            identity: identity_start..self.identities.len(),
        });
        if self.batch.len() == BATCH {
            self.take_out(printed);
        }
    }

    /// Takes the batch's repeats out of `printed`, and moves up what follows them.
    pub(crate) fn take_out(&mut self, printed: &mut Vec<u8>) {
        let mut hashes = [0; BATCH];
        for (hash, candidate) in hashes.iter_mut().zip(&self.batch) {
            *hash = self.seen.hash(&self.identities[candidate.identity.clone()]);
        }
        self.seen.prefetch(&hashes[..self.batch.len()]);
        // The bytes that have been taken out so far, as one gap that moves towards the end.
        let mut gap = 0..0;
        for (candidate, hash) in self.batch.drain(..).zip(hashes) {
            let is_new = self.seen.insert(&self.identities[candidate.identity], hash);
            if !is_new {
                gap = move_gap(printed, gap, candidate.printed.start).start..candidate.printed.end;
            }
        }
        let length = printed.len();
        let kept = move_gap(printed, gap, length).start;
        printed.truncate(kept);
        self.identities.clear();
    }

    /// How many distinct identities there have been, up to the last [`Self::take_out`].
    pub(crate) fn count_distinct(&self) -> u64 {
        self.seen.len()
    }
}

/// Moves the bytes between a gap and `end` to before the gap, and gives the gap's new place.
fn move_gap(bytes: &mut [u8], gap: Range<usize>, end: usize) -> Range<usize> {
    if !gap.is_empty() {
        bytes.copy_within(gap.end..end, gap.start);
    }
    end - gap.len()..end
}
