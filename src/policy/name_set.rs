//! A set of ASCII names, looked up in any case.

use hashbrown::HashTable;

#[derive(Debug, Default)]
pub struct NameSet(HashTable<Box<[u8]>>);

impl NameSet {
    pub fn insert(&mut self, name: Box<[u8]>) {
        self.0.entry(hash(&name), |known| *known == name, |known| hash(known)).or_insert(name);
    }

    #[inline]
    pub fn contains(&self, name: &[u8]) -> bool {
        self.0.find(hash(name), |known| is_same(known, name)).is_some()
    }
}

/// Out of line, so that a miss sets up nothing for it.
#[inline(never)]
fn is_same(known: &[u8], name: &[u8]) -> bool {
    known == name || known.eq_ignore_ascii_case(name)
}

impl FromIterator<Box<[u8]>> for NameSet {
    fn from_iter<Names: IntoIterator<Item = Box<[u8]>>>(names: Names) -> Self {
        let mut set = Self::default();
        names.into_iter().for_each(|name| set.insert(name));
        set
    }
}

/// Unlike a library's hash, this ignores case and takes one path for every name of 8 to 32 bytes, where a branch on
/// the length would be a coin toss. It needs no secret, since only the options add names.
#[inline(always)]
fn hash(name: &[u8]) -> u64 {
    if name.len() < 8 {
        return mix(name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte | 0x20)), 0);
    }
    let mut hash = name.len() as u64;
    let mut at = 0;
    while at < name.len() {
        hash ^= mix(word(name, at) ^ hash, word(name, at + 8))
            ^ mix(word(name, at + 16), word(name, at + 24)).rotate_left(32);
        at += 32;
    }
    hash
}

/// The eight bytes from `at`, or else the last eight, with capitals lowered.
#[inline(always)]
fn word(name: &[u8], at: usize) -> u64 {
    name[at.min(name.len() - 8)..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
        | 0x2020_2020_2020_2020
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}
