//! What `--unique` has printed. It keeps each text whole, so two that share a hash are still told apart.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::memory;

/// The texts are stored in blocks of this size, as one vector would be copied each time that it grew.
const BLOCK_BYTES: usize = 1 << 22;
/// How many tables share the entries. A table that grows is briefly in memory twice, so small ones keep the peak low.
const TABLES: usize = 256;
/// Ends each text in its block. UTF-8 never has this byte.
const END: u8 = 0xFF;

/// A set of texts in UTF-8, which takes 11 to 22 bytes for each besides its own.
pub(super) struct Seen {
    tables: Vec<HashTable<Entry>>,
    blocks: Vec<Vec<u8>>,
    /// Random, so that whoever writes the input cannot make its lines collide.
    hasher: DefaultHashBuilder,
}

/// A part of the text's hash, above the text's place in the blocks. With that part a table can grow without reading a
/// text, which would miss the processor's cache for each.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    /// Enough for a terabyte of text.
    const PLACE_BITS: u32 = 40;

    fn new(hash: u64, block: usize, start: usize) -> Self {
        let place = block as u64 * BLOCK_BYTES as u64 + start as u64;
        memory::or_unwind((place >> Self::PLACE_BITS == 0).then_some(()).ok_or(()));
        Self(hash >> Self::PLACE_BITS << Self::PLACE_BITS | place)
    }

    /// Multiplying spreads the stored part of the hash over all 64 bits, as the table reads both ends of them.
    #[inline]
    fn hash(&self) -> u64 {
        (self.0 >> Self::PLACE_BITS).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    #[inline]
    fn is_of(self, text: &[u8], blocks: &[Vec<u8>]) -> bool {
        let place = self.0 % (1 << Self::PLACE_BITS);
        let block = &blocks[(place / BLOCK_BYTES as u64) as usize];
        let stored = &block[(place % BLOCK_BYTES as u64) as usize..];
        matches!(stored.strip_prefix(text), Some([END, ..]))
    }
}

impl Default for Seen {
    fn default() -> Self {
        Self { tables: vec![HashTable::new(); TABLES], blocks: Vec::new(), hasher: Default::default() }
    }
}

impl Seen {
    /// False if the text has been seen before.
    pub(super) fn insert(&mut self, text: &[u8]) -> bool {
        let Self { tables, blocks, hasher } = self;
        let whole_hash = hasher.hash_one(text);
        let table = &mut tables[whole_hash as usize % TABLES];
        let hash = Entry(whole_hash).hash();
        if table.find(hash, |entry| entry.hash() == hash && entry.is_of(text, blocks)).is_some() {
            return false;
        }

        let has_room = blocks.last().is_some_and(|block| block.len() + text.len() < BLOCK_BYTES);
        if !has_room {
            // A text that is longer than a block gets one of its own size.
            blocks.push(memory::collect(BLOCK_BYTES.max(text.len() + 1), []));
        }
        let last = blocks.len() - 1;
        let block = &mut blocks[last];
        memory::or_unwind(table.try_reserve(1, Entry::hash));
        table.insert_unique(hash, Entry::new(whole_hash, last, block.len()), Entry::hash);
        block.extend_from_slice(text);
        block.push(END);
        true
    }

    pub(super) fn len(&self) -> u64 {
        self.tables.iter().map(|table| table.len() as u64).sum()
    }
}
