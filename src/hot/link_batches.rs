//! Hands found links over in batches, since one call for each would be slow.
//!
//! A batch is a header and a row for each link in the numbers, and the links' texts and `href`s, joined, as one string.
//! `lib/functions/find.js` slices that string, which costs far less than copying each link out of the searched text.

use std::cell::Cell;

use is_url_http_core::find::Row;
use is_url_http_core::{LinkBuffer, Policy};

use super::Numbers;

/// The longest string of a batch that has more than one link. A slice keeps its whole string alive, so this bounds
/// what a caller holds by keeping one link.
const BATCH_BYTES: usize = 1024;

/// The buffers of a search are kept for the next, unless they have grown past this.
const KEPT_BYTES: usize = 16 * 1024;

/// A row's last number is the length of its detail. Above these bits, a refused link has its refusal's index plus one.
const LENGTH_BITS: u32 = 24;

/// The links of the last search.
#[derive(Default)]
struct FoundLinks {
    links: LinkBuffer,
    rows_taken: usize,
    bytes_taken: usize,
}

thread_local! {
    /// Empty during a search, so that one which unwinds frees what it had found.
    static FOUND: Cell<Option<Box<FoundLinks>>> = const { Cell::new(None) };
}

/// Searches the text, and gives its first batch of links as [`take_links`] does.
pub fn find_links<T>(
    units: &[u16],
    policy: &Policy,
    numbers: &mut Numbers,
    then: impl FnOnce(&[u8]) -> T,
) -> T {
    // Reuse the last search's buffers. They may still hold links, if its caller threw before it had taken them all.
    let mut found = FOUND.take().unwrap_or_default();
    found.rows_taken = 0;
    found.bytes_taken = 0;
    found.links.search(policy, units);
    found.give_batch(numbers, then)
}

/// Writes the next batch to `numbers`, and lends its string.
pub fn take_links<T>(numbers: &mut Numbers, then: impl FnOnce(&[u8]) -> T) -> T {
    FOUND.take().unwrap_or_default().give_batch(numbers, then)
}

impl FoundLinks {
    fn give_batch<T>(mut self: Box<Self>, numbers: &mut Numbers, then: impl FnOnce(&[u8]) -> T) -> T {
        let [links_in_batch, links_left, slots @ ..] = numbers;
        let first_row = self.rows_taken;
        let first_byte = self.bytes_taken;
        let (slots, _) = slots.as_chunks_mut();
        for (slot, row) in slots.iter_mut().zip(&self.links.rows[first_row..]) {
            let is_first = self.rows_taken == first_row;
            let batch_bytes = self.bytes_taken - first_byte + row.bytes();
            if !is_first && batch_bytes > BATCH_BYTES {
                break;
            }
            let refusal_plus_one = row.refusal.map_or(0, |refusal| refusal as usize + 1);
            let detail = (refusal_plus_one << LENGTH_BITS) | row.detail_length;
            *slot = [row.range.start, row.range.end, row.text_length, detail].map(|number| number as u32);
            self.rows_taken += 1;
            self.bytes_taken += row.bytes();
        }
        *links_in_batch = (self.rows_taken - first_row) as u32;
        *links_left = (self.links.rows.len() - self.rows_taken) as u32;
        let result = then(&self.links.strings[first_byte..self.bytes_taken]);
        let capacity = self.links.strings.capacity() + self.links.rows.capacity() * size_of::<Row>();
        if *links_left > 0 || capacity <= KEPT_BYTES {
            FOUND.set(Some(self));
        }
        result
    }
}
