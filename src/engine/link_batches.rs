//! Hands found links over in batches: one call each would be slow, and all their `href`s may not fit in one string.
//!
//! A batch is a header and a row for each link in the numbers, and the `href`s, joined, as text. `lib/find.js` reads it.

use std::cell::RefCell;

use super::Numbers;
use crate::find::find;
use crate::memory;
use crate::policy::Policy;

/// A batch ends once its `href`s are this long.
const BATCH_BYTES: usize = 1 << 20;

/// A link's start, its end, and the length of its `href`, or 0 if that is its text. For a refused link the last is
/// [`FIRST_REFUSAL`] plus the refusal's index.
type Row = [u32; 3];

/// More than the length of any `href`.
const FIRST_REFUSAL: u32 = 1 << 24;

/// The links of the last search.
#[derive(Default)]
struct Found {
    rows: Vec<Row>,
    hrefs: Vec<u8>,
    rows_taken: usize,
    href_bytes_taken: usize,
}

thread_local! {
    static FOUND: RefCell<Found> = RefCell::default();
}

/// Searches the text, and gives its first batch of links as [`take_links`] does.
pub fn find_links<T>(
    units: &[u16],
    policy: &Policy,
    numbers: &mut Numbers,
    then: impl FnOnce(&[u8]) -> T,
) -> T {
    // Drops what a caller that threw has left behind.
    FOUND.take();
    let mut found = Found::default();
    find(units, policy, |place, verdict| {
        let href = verdict.unwrap_or_default().unwrap_or_default();
        let detail = verdict.map_or_else(|refusal| FIRST_REFUSAL + refusal as u32, |_| href.len() as u32);
        memory::append(&mut found.rows, &[[place.start as u32, place.end as u32, detail]]);
        memory::append(&mut found.hrefs, href);
    });
    found.give_batch(numbers, then)
}

/// Writes the next batch to `numbers`, and lends its `href`s.
pub fn take_links<T>(numbers: &mut Numbers, then: impl FnOnce(&[u8]) -> T) -> T {
    FOUND.take().give_batch(numbers, then)
}

impl Found {
    fn give_batch<T>(mut self, numbers: &mut Numbers, then: impl FnOnce(&[u8]) -> T) -> T {
        let [links_in_batch, links_left, slots @ ..] = numbers;
        let (first_row, first_byte) = (self.rows_taken, self.href_bytes_taken);
        for (slot, &row) in slots.as_chunks_mut().0.iter_mut().zip(&self.rows[first_row..]) {
            *slot = row;
            self.rows_taken += 1;
            self.href_bytes_taken += if row[2] < FIRST_REFUSAL { row[2] as usize } else { 0 };
            if self.href_bytes_taken - first_byte >= BATCH_BYTES {
                break;
            }
        }
        *links_in_batch = (self.rows_taken - first_row) as u32;
        *links_left = (self.rows.len() - self.rows_taken) as u32;
        let result = then(&self.hrefs[first_byte..self.href_bytes_taken]);
        if self.rows_taken < self.rows.len() {
            FOUND.set(self);
        }
        result
    }
}
