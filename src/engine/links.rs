//! Hands found links over in batches: one call each would be slow, and all their `href`s may not fit in one string.

use std::cell::RefCell;
use std::vec;

use crate::find::find;
use crate::policy::Policy;

/// A batch ends once its `href`s are this long.
const BATCH_BYTES: usize = 1 << 20;

/// A link's start, its end, and the length of its `href`, or 0 if that is its text.
pub type Row = [u32; 3];

#[derive(Default)]
struct Found {
    rows: vec::IntoIter<Row>,
    hrefs: Vec<u8>,
    hrefs_taken: usize,
}

thread_local! {
    static FOUND: RefCell<Found> = RefCell::default();
}

/// Keeps the links for [`take_links`], and counts them.
pub fn find_links(units: &[u16], policy: &Policy, schemeless: bool) -> usize {
    let (mut rows, mut hrefs) = (Vec::new(), Vec::new());
    find(units, policy, schemeless, |place, href| {
        let href = href.unwrap_or_default();
        rows.push([place.start as u32, place.end as u32, href.len() as u32]);
        hrefs.extend_from_slice(href);
    });
    let count = rows.len();
    FOUND.set(Found { rows: rows.into_iter(), hrefs, hrefs_taken: 0 });
    count
}

/// Fills `table` with the number of links in the next batch and their rows, and lends their `href`s, joined.
pub fn take_links<T>(table: &mut [u32], then: impl FnOnce(&[u8]) -> T) -> Option<T> {
    let (count, slots) = table.split_first_mut()?;
    let mut found = FOUND.take();
    let start = found.hrefs_taken;
    *count = 0;
    for (slot, row) in slots.as_chunks_mut().0.iter_mut().zip(&mut found.rows) {
        *slot = row;
        *count += 1;
        found.hrefs_taken += row[2] as usize;
        if found.hrefs_taken - start >= BATCH_BYTES {
            break;
        }
    }
    let result = then(&found.hrefs[start..found.hrefs_taken]);
    if found.rows.len() > 0 {
        FOUND.set(found);
    }
    Some(result)
}
