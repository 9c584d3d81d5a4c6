//! What `--unique` has printed. It keeps each text whole, so two that share a hash are still told apart.
//!
//! Once the set has outgrown the processor's cache, a lookup mostly waits for memory. [`Seen::prefetch`] lets many
//! lookups wait together. `hashbrown` has no way to do that, which is why this table is our own.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;

use hashbrown::DefaultHashBuilder;

use is_url_http_core::memory;

/// The texts are stored in blocks of this size, as one vector would be copied each time that it grew.
const BLOCK_BYTES: usize = 1 << 22;
/// Ends each text in its block. UTF-8 never has this byte.
const END: u8 = 0xFF;
/// How many tables share the entries. A table that grows is briefly in memory twice, so small ones keep the peak low.
const TABLES: usize = 256;

/// A slot of a table has the top bits of a text's hash, and below them this many for the text's place in the blocks.
/// That is enough for a terabyte of text.
const PLACE_BITS: u32 = 40;
const EMPTY_SLOT: u64 = u64::MAX;
const SLOTS_IN_CACHE_LINE: usize = 8;

/// A set of texts in UTF-8.
pub(crate) struct Seen {
    tables: Vec<Table>,
    blocks: Vec<Vec<u8>>,
    /// Random, so that whoever writes the input cannot make its lines collide.
    hasher: DefaultHashBuilder,
}

/// Open addressing with linear probing. It is never more than three quarters full.
#[derive(Clone)]
struct Table {
    slots: Vec<u64>,
    filled: usize,
}

impl Table {
    /// Where the search for a hash starts. A slot has the same top bits as its hash, so a table can grow without
    /// reading any text.
    fn home_of(&self, hash: u64) -> usize {
        (((hash >> PLACE_BITS) * self.slots.len() as u64) >> (u64::BITS - PLACE_BITS)) as usize
    }

    /// The index of the first slot, from the home of `hash` on, that is empty or that `matches`.
    fn probe(&self, hash: u64, matches: impl Fn(u64) -> bool) -> usize {
        let mut index = self.home_of(hash);
        while self.slots[index] != EMPTY_SLOT && !matches(self.slots[index]) {
            index = (index + 1) & (self.slots.len() - 1);
        }
        index
    }

    #[cold]
    fn grow(&mut self) {
        let length = 2 * self.slots.len();
        let old = std::mem::replace(
            &mut self.slots,
            memory::collect(length, std::iter::repeat_n(EMPTY_SLOT, length)),
        );
        for slot in old.into_iter().filter(|&slot| slot != EMPTY_SLOT) {
            let index = self.probe(slot, |_| false);
            self.slots[index] = slot;
        }
    }
}

impl Default for Seen {
    fn default() -> Self {
        let table = Table { slots: vec![EMPTY_SLOT; 8], filled: 0 };
        Self { tables: vec![table; TABLES], blocks: Vec::new(), hasher: DefaultHashBuilder::default() }
    }
}

impl Seen {
    pub(crate) fn hash(&self, text: &[u8]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(text);
        hasher.finish()
    }

    /// Reads where each search will start. No read depends on another, so the processor makes many at once.
    pub(crate) fn prefetch(&self, hashes: &[u64]) {
        let first_slots = hashes.iter().map(|&hash| {
            let table = &self.tables[hash as usize % TABLES];
            let home = table.home_of(hash);
            // A search often runs on into the next cache line.
            table.slots[home] ^ table.slots[(home + SLOTS_IN_CACHE_LINE) & (table.slots.len() - 1)]
        });
        black_box(first_slots.fold(0, |all, slot| all ^ slot));
    }

    /// False if the text has been seen before. `hash` is what [`Self::hash`] gave for it.
    pub(crate) fn insert(&mut self, text: &[u8], hash: u64) -> bool {
        let Self { tables, blocks, .. } = self;
        let table = &mut tables[hash as usize % TABLES];
        let index =
            table.probe(hash, |slot| (slot ^ hash) >> PLACE_BITS == 0 && is_stored_at(blocks, slot, text));
        if table.slots[index] != EMPTY_SLOT {
            return false;
        }
        table.slots[index] = hash >> PLACE_BITS << PLACE_BITS | store(blocks, text);
        table.filled += 1;
        if 4 * table.filled > 3 * table.slots.len() {
            table.grow();
        }
        true
    }

    pub(crate) fn len(&self) -> u64 {
        self.tables.iter().map(|table| table.filled as u64).sum()
    }
}

/// Gives the text's place.
fn store(blocks: &mut Vec<Vec<u8>>, text: &[u8]) -> u64 {
    let has_room = blocks.last().is_some_and(|block| block.len() + text.len() < BLOCK_BYTES);
    if !has_room {
        // No place may fill its bits, as a slot could then equal `EMPTY_SLOT`.
        let has_places_left = (blocks.len() as u64 + 1) * (BLOCK_BYTES as u64) < 1 << PLACE_BITS;
        memory::or_unwind(has_places_left.then_some(()).ok_or(()));
        memory::ensure_room_for_collector();
        // A text that is longer than a block gets one of its own size.
        blocks.push(memory::collect(BLOCK_BYTES.max(text.len() + 1), []));
    }
    let last = blocks.len() - 1;
    let block = &mut blocks[last];
    let place = last as u64 * BLOCK_BYTES as u64 + block.len() as u64;
    block.extend_from_slice(text);
    block.push(END);
    place
}

fn is_stored_at(blocks: &[Vec<u8>], slot: u64, text: &[u8]) -> bool {
    let place = slot % (1 << PLACE_BITS);
    let block = &blocks[(place / BLOCK_BYTES as u64) as usize];
    let stored = &block[(place % BLOCK_BYTES as u64) as usize..];
    matches!(stored.strip_prefix(text), Some([END, ..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_with_one_hash_are_told_apart() {
        let huge = vec![b'a'; BLOCK_BYTES + 1];
        let numbers: Vec<String> = (0..100).map(|number| number.to_string()).collect();
        let others: [&[u8]; 5] = [b"ab", b"a", b"", &huge, &huge[1..]];
        let texts = || others.into_iter().chain(numbers.iter().map(String::as_bytes));
        // This hash starts each search at a table's last slot, so the searches wrap around too.
        let mut seen = Seen::default();
        assert!(texts().all(|text| seen.insert(text, u64::MAX)));
        assert!(texts().all(|text| !seen.insert(text, u64::MAX)));
        assert_eq!(seen.len(), 105);
    }
}
