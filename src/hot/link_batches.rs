//! Hands found links over in batches, since one call for each would be slow.
//!
//! A batch is a header and a row for each link in the numbers, and the links' texts and `href`s, joined, as one string.
//! `lib/functions/find.js` slices that string, which costs far less than copying each link out of the searched text.

use std::cell::Cell;

use is_url_http_core::vector::{self, Vector, WIDTH};
use is_url_http_core::{LinkBuffer, Policy, memory};

use super::Numbers;

/// The longest string of a batch that has more than one link. A slice keeps its whole string alive, so this bounds
/// what a caller holds by keeping one link.
const BATCH_BYTES: usize = 1024;

/// The buffers of a search are kept for the next, unless they have grown past this.
const KEPT_BYTES: usize = 16 * 1024;

/// More than the length of any `href`.
const FIRST_REFUSAL: u32 = 1 << 24;

/// One link.
#[derive(Clone, Copy)]
struct LinkRow {
    start: u32,
    end: u32,
    /// The length of its text in the batch's string, or 0 if that is left out for being long or not ASCII.
    text_length: u32,
    /// The length of the `href` that follows, or 0 if it equals the text. For a refused link, [`FIRST_REFUSAL`] plus
    /// the refusal's index.
    detail: u32,
}

impl LinkRow {
    /// How much of the batch's string is this link's.
    fn bytes(self) -> usize {
        let href_length = if self.detail < FIRST_REFUSAL { self.detail } else { 0 };
        (self.text_length + href_length) as usize
    }
}

/// The links of the last search.
#[derive(Default)]
struct FoundLinks {
    buffer: LinkBuffer,
    rows: Vec<LinkRow>,
    strings: Vec<u8>,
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
    let FoundLinks { buffer, rows, strings, .. } = &mut *found;
    rows.clear();
    strings.clear();
    for link in policy.links(units, buffer) {
        let place = link.range();
        let text_length = add_text(strings, &units[place.start..], place.len());
        let mut detail = link.refusal().map_or(0, |refusal| FIRST_REFUSAL + refusal as u32);
        if let Some(href) = link.rewritten() {
            memory::append(strings, href);
            detail = href.len() as u32;
        }
        memory::append(
            rows,
            &[LinkRow { start: place.start as u32, end: place.end as u32, text_length, detail }],
        );
    }
    found.give_batch(numbers, then)
}

/// Writes the next batch to `numbers`, and lends its string.
pub fn take_links<T>(numbers: &mut Numbers, then: impl FnOnce(&[u8]) -> T) -> T {
    FOUND.take().unwrap_or_default().give_batch(numbers, then)
}

/// Adds the first `length` of `units` to the strings, unless they are too many or not all ASCII. Gives how many it
/// added.
#[inline]
fn add_text(strings: &mut Vec<u8>, units: &[u16], length: usize) -> u32 {
    if length > BATCH_BYTES {
        return 0;
    }
    let before = strings.len();
    // Copying whole blocks and truncating is faster than a copy of variable length.
    for at in (0..length).step_by(WIDTH) {
        let block = vector::narrow_start(&units[at..]);
        let not_ascii = !vector::mask(&block, |lanes| lanes.within(1, 0x7F));
        if not_ascii & vector::first(length - at) != 0 {
            strings.truncate(before);
            return 0;
        }
        memory::append(strings, &block);
    }
    strings.truncate(before + length);
    length as u32
}

impl FoundLinks {
    fn give_batch<T>(mut self: Box<Self>, numbers: &mut Numbers, then: impl FnOnce(&[u8]) -> T) -> T {
        let [links_in_batch, links_left, slots @ ..] = numbers;
        let first_row = self.rows_taken;
        let first_byte = self.bytes_taken;
        let (slots, _) = slots.as_chunks_mut();
        for (slot, &row) in slots.iter_mut().zip(&self.rows[first_row..]) {
            let is_first = self.rows_taken == first_row;
            let batch_bytes = self.bytes_taken - first_byte + row.bytes();
            if !is_first && batch_bytes > BATCH_BYTES {
                break;
            }
            *slot = [row.start, row.end, row.text_length, row.detail];
            self.rows_taken += 1;
            self.bytes_taken += row.bytes();
        }
        *links_in_batch = (self.rows_taken - first_row) as u32;
        *links_left = (self.rows.len() - self.rows_taken) as u32;
        let result = then(&self.strings[first_byte..self.bytes_taken]);
        let capacity = self.strings.capacity() + self.rows.capacity() * size_of::<LinkRow>();
        if *links_left > 0 || capacity <= KEPT_BYTES {
            FOUND.set(Some(self));
        }
        result
    }
}
