//! A set of ASCII names, looked up in any case. All names share one allocation, so a million are quick to add.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::memory;

/// Which hosts a listed name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Covers(u32);

impl Covers {
    /// `example.com`
    pub const ITSELF: Self = Self(1);
    /// `*.example.com`
    pub const SUBDOMAINS: Self = Self(2);
    /// `.example.com`. It has a bit of its own, so that a refusal can tell it from a pair of the two above.
    pub const BOTH: Self = Self(Self::ITSELF.0 | Self::SUBDOMAINS.0 | 4);

    const BITS: u32 = 3;

    /// What stands before the name in an entry.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::SUBDOMAINS => "*.",
            Self::BOTH => ".",
            _ => "",
        }
    }

    /// Whether this is `other`, or has it as a part.
    #[inline]
    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Names, each with what it [`Covers`].
#[derive(Debug)]
pub struct NameSet {
    entries: HashTable<StoredName>,
    /// Every name, end to end.
    names: Vec<u8>,
    /// Random, so that whoever adds names to a published list cannot make them collide.
    seed: u64,
}

#[derive(Clone, Copy, Debug)]
struct StoredName {
    start: u32,
    /// `length << Covers::BITS | covers`.
    length_and_covers: u32,
}

impl StoredName {
    #[inline]
    fn name(self, names: &[u8]) -> &[u8] {
        &names[self.start as usize..][..(self.length_and_covers >> Covers::BITS) as usize]
    }
}

impl Default for NameSet {
    fn default() -> Self {
        Self {
            entries: HashTable::new(),
            names: Vec::new(),
            seed: DefaultHashBuilder::default().hash_one(0u8),
        }
    }
}

impl NameSet {
    /// Makes room for that many more names, of that many bytes in all.
    pub fn reserve(&mut self, count: usize, bytes: usize) {
        let Self { entries, names, seed } = self;
        memory::reserve(names, bytes);
        memory::or_unwind(entries.try_reserve(count, |entry| hash(*seed, entry.name(names))));
    }

    /// Adds a lower-case name, or widens what it covers. False if that changed nothing.
    pub fn insert(&mut self, name: &[u8], covers: Covers) -> bool {
        self.reserve(1, name.len());
        let Self { entries, names, seed } = self;
        let entry = entries
            .entry(
                hash(*seed, name),
                |entry| entry.name(names) == name,
                |entry| hash(*seed, entry.name(names)),
            )
            .or_insert_with(|| {
                let start = memory::or_unwind(u32::try_from(names.len()));
                names.extend_from_slice(name);
                StoredName {
                    start,
                    length_and_covers: memory::or_unwind(u32::try_from(name.len() << Covers::BITS)),
                }
            });
        let bits = &mut entry.into_mut().length_and_covers;
        let is_new = !Covers(*bits).includes(covers);
        *bits |= covers.0;
        is_new
    }

    /// Whether `name` is listed in a form that [includes](Covers::includes) `covers`.
    #[inline]
    pub fn has(&self, name: &[u8], covers: Covers) -> bool {
        self.id(name, covers).is_some()
    }

    /// If the set [has](Self::has) this name, a number that no other name in it has. A later name gets a higher number.
    #[inline]
    pub fn id(&self, name: &[u8], covers: Covers) -> Option<u32> {
        let entry = self.entries.find(hash(self.seed, name), |&entry| self.is_named(entry, name));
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
        known == name || known.eq_ignore_ascii_case(name)
    }

    /// How much memory it holds.
    pub fn heap_bytes(&self) -> usize {
        self.names.capacity() + self.entries.allocation_size()
    }
}

/// Unlike a library's hash, this ignores case and takes one path for every name of 8 to 32 bytes, where a branch on
/// the length would often be mispredicted.
#[inline(always)]
fn hash(seed: u64, name: &[u8]) -> u64 {
    if name.len() < 8 {
        return mix(name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte | 0x20)), seed);
    }
    let mut hash = seed ^ name.len() as u64;
    let mut at = 0;
    while at < name.len() {
        hash ^= mix(word(name, at) ^ hash, word(name, at + 8))
            ^ mix(word(name, at + 16) ^ seed, word(name, at + 24)).rotate_left(32);
        at += 32;
    }
    hash
}

/// The eight bytes from `at`, or else the last eight, with capitals lowered.
#[inline(always)]
fn word(name: &[u8], at: usize) -> u64 {
    let start = at.min(name.len() - 8);
    let word = name[start..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
    word | 0x2020_2020_2020_2020
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}
