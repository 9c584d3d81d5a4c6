//! A set of names, which by default ignores the case of ASCII letters. All names share one allocation, so a million are
//! quick to add.

use std::hash::BuildHasher;
use std::hint::black_box;
use std::mem;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::memory;

/// How many names [`NameSet::insert_all`] takes at most.
pub(crate) const BATCH: usize = 64;

/// Which hosts a listed name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Covers(u32);

impl Covers {
    /// `=example.com`
    pub const ITSELF: Self = Self(1);
    /// `*.example.com`
    pub const SUBDOMAINS: Self = Self(2);
    /// `.example.com`. It has a bit of its own, so that a refusal can tell it from a pair of the two above.
    pub const BOTH: Self = Self(Self::ITSELF.0 | Self::SUBDOMAINS.0 | 4);
    /// `example.com` in `blockHosts`, which is the same but for how it is written.
    pub const BOTH_UNPREFIXED: Self = Self(Self::ITSELF.0 | Self::SUBDOMAINS.0 | 8);

    const BITS: u32 = 4;

    /// Whether this is `other`, or has it as a part.
    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Names, each with what it [`Covers`].
#[derive(Debug)]
pub struct NameSet {
    entries: HashTable<StoredName>,
    /// Every name, end to end. An empty one takes a byte too, so that no two start at the same place.
    names: Vec<u8>,
    hasher: NameHasher,
}

/// What [`NameSet::insert`] did.
pub struct Inserted {
    /// As [`NameSet::id`] gives it.
    pub id: u32,
    /// False if the name was there already, and covered as much.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct StoredName {
    start: u32,
    /// `length << Covers::BITS | covers`.
    length_and_covers: u32,
}

impl StoredName {
    fn name(self, names: &[u8]) -> &[u8] {
        &names[self.start as usize..][..(self.length_and_covers >> Covers::BITS) as usize]
    }
}

impl Default for NameSet {
    fn default() -> Self {
        Self::ignoring(CASE_BITS)
    }
}

impl NameSet {
    /// A set in which `a` and `A` are two names.
    pub fn case_sensitive() -> Self {
        Self::ignoring(0)
    }

    fn ignoring(ignored_bits: u64) -> Self {
        let seed = DefaultHashBuilder::default().hash_one(0u8);
        Self { entries: HashTable::new(), names: Vec::new(), hasher: NameHasher { seed, ignored_bits } }
    }

    /// Makes room for that many more names, of that many bytes in all.
    pub fn reserve(&mut self, count: usize, bytes: usize) {
        let Self { entries, names, hasher } = self;
        memory::reserve(names, bytes);
        memory::or_unwind(entries.try_reserve(count, |entry| hasher.hash(entry.name(names))));
    }

    /// Adds a name, or widens what it covers. Unless the set is case-sensitive, the name must be in lower case.
    pub fn insert(&mut self, name: &[u8], covers: Covers) -> Inserted {
        self.reserve(1, 0);
        let stored = self.store(name, covers);
        let inserted = self.enter(self.hasher.hash(name), stored);
        if inserted.id != stored.start {
            self.names.truncate(stored.start as usize);
        }
        inserted
    }

    /// [`Self::insert`] for each of a [`BATCH`] of names. A large table misses the processor's cache, and in short
    /// loops of their own those misses overlap. A name that was there already takes up room again.
    pub(crate) fn insert_all<'a>(&mut self, batch: impl Iterator<Item = (&'a [u8], Covers)>) {
        let mut room = [(0, StoredName::default()); BATCH];
        let mut count = 0;
        for (name, covers) in batch {
            room[count] = (self.hasher.hash(name), self.store(name, covers));
            count += 1;
        }
        let stored = &room[..count];
        self.reserve(count, 0);
        for &(hash, _) in stored {
            // This only brings the name's place in the table into the cache.
            black_box(self.entries.find(hash, |_| false));
        }
        for &(hash, name) in stored {
            self.enter(hash, name);
        }
    }

    fn store(&mut self, name: &[u8], covers: Covers) -> StoredName {
        let start = memory::or_unwind(u32::try_from(self.names.len()));
        let shifted_length = memory::or_unwind(u32::try_from((name.len() as u64) << Covers::BITS));
        memory::append(&mut self.names, if name.is_empty() { b" " } else { name });
        StoredName { start, length_and_covers: shifted_length | covers.0 }
    }

    /// Puts a stored name in the table, which must have room.
    #[inline(always)]
    fn enter(&mut self, hash: u64, new: StoredName) -> Inserted {
        let Self { entries, names, hasher } = self;
        let is_same = |entry: &StoredName| entry.name(names) == new.name(names);
        match entries.entry(hash, is_same, |entry| hasher.hash(entry.name(names))) {
            Entry::Vacant(place) => {
                place.insert(new);
                Inserted { id: new.start, is_new: true }
            }
            Entry::Occupied(place) => {
                let old = place.into_mut();
                // The lengths are the same, so only what it covers can change.
                let widened = old.length_and_covers | new.length_and_covers;
                Inserted {
                    id: old.start,
                    is_new: mem::replace(&mut old.length_and_covers, widened) != widened,
                }
            }
        }
    }

    /// Whether `name` is listed in a form that [includes](Covers::includes) `covers`.
    pub fn has(&self, name: &[u8], covers: Covers) -> bool {
        self.id(name, covers).is_some()
    }

    /// If the set [has](Self::has) this name, a number that no other name in it has. A later name gets a higher number.
    pub fn id(&self, name: &[u8], covers: Covers) -> Option<u32> {
        let entry = self.entries.find(self.hasher.hash(name), |&entry| self.is_named(entry, name));
        entry.filter(|entry| Covers(entry.length_and_covers).includes(covers)).map(|entry| entry.start)
    }

    /// Whether it has no name.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Not inlined, so that a lookup that finds no candidate does not pay to set up this comparison.
    #[inline(never)]
    fn is_named(&self, entry: StoredName, name: &[u8]) -> bool {
        let known = entry.name(&self.names);
        known == name || (self.hasher.ignored_bits == CASE_BITS && known.eq_ignore_ascii_case(name))
    }

    /// How much memory it holds.
    pub fn heap_bytes(&self) -> usize {
        self.names.capacity() + self.entries.allocation_size()
    }
}

/// Bit 5 of each byte, which is all that tells a capital from its small letter.
const CASE_BITS: u64 = 0x2020_2020_2020_2020;

/// Unlike a library's hash, this can ignore case, and takes one path for every name of 8 to 32 bytes, where a branch on
/// the length would often be mispredicted.
#[derive(Debug)]
struct NameHasher {
    /// Random, so that whoever adds names to a published list cannot make them collide.
    seed: u64,
    /// [`CASE_BITS`] or none.
    ignored_bits: u64,
}

impl NameHasher {
    #[inline(always)]
    fn hash(&self, name: &[u8]) -> u64 {
        let Self { seed, ignored_bits } = *self;
        let mut hash = seed ^ name.len() as u64;
        if name.len() < 8 {
            let word = name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            return mix(word | ignored_bits, hash);
        }
        let word_at = |at| word(name, at) | ignored_bits;
        let mut at = 0;
        while at < name.len() {
            hash ^= mix(word_at(at) ^ hash, word_at(at + 8))
                ^ mix(word_at(at + 16) ^ seed, word_at(at + 24)).rotate_left(32);
            at += 32;
        }
        hash
    }
}

/// The eight bytes from `at`, or else the last eight.
fn word(name: &[u8], at: usize) -> u64 {
    let start = at.min(name.len() - 8);
    name[start..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}
