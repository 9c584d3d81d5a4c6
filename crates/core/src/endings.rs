//! A Bloom filter that tells at a glance that a host is none of a set of names, nor a subdomain of one. Looking each of
//! a host's parents up in the set itself takes several times as long.

use crate::memory;

/// How many of a name's last bytes stand for it.
const ENDING: usize = size_of::<u64>();
/// With this many, about one host in sixteen gets past the filter by chance.
const BITS_PER_NAME: usize = 16;
/// Bit 5 of each byte, which is all that tells a capital from its small letter.
const CASE_BITS: u64 = u64::from_ne_bytes([0x20; ENDING]);

/// The endings of some names, in any case.
#[derive(Debug, Default)]
pub(crate) struct Endings {
    bits: Vec<u64>,
    /// Bit `n` says that some ending has `n + 1` bytes. Only a name as short as `t.co` has fewer than [`ENDING`].
    lengths: u8,
}

impl Endings {
    /// More names may be added, and then more hosts get past the filter.
    pub(crate) fn with_room_for(count: usize) -> Self {
        let words = (count / (u64::BITS as usize / BITS_PER_NAME)).max(16);
        Self { bits: memory::collect(words, std::iter::repeat_n(0, words)), lengths: 0 }
    }

    /// `name` must not be empty.
    pub(crate) fn add(&mut self, name: &[u8]) {
        if self.bits.is_empty() {
            *self = Self::with_room_for(1);
        }
        let length = name.len().min(ENDING);
        self.lengths |= 1 << (length - 1);
        let (index, bit) = self.place_of(last_word(name), length);
        self.bits[index] |= bit;
    }

    /// False only if the host ends in none of the names.
    #[inline(always)]
    pub(crate) fn may_end(&self, host: &[u8]) -> bool {
        let word = last_word(host);
        let mut lengths = self.lengths;
        let mut found = 0;
        while lengths != 0 {
            let (index, bit) = self.place_of(word, lengths.trailing_zeros() as usize + 1);
            found |= self.bits[index] & bit;
            lengths &= lengths - 1;
        }
        found != 0
    }

    /// The word and the bit for the last `length` bytes of `word`.
    fn place_of(&self, word: u64, length: usize) -> (usize, u64) {
        let hash = ((word | CASE_BITS) >> (8 * (ENDING - length))).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // The high half of the hash, as a fraction, picks the word.
        let index = ((hash >> 32) * self.bits.len() as u64) >> 32;
        (index as usize, 1 << ((hash >> 26) % 64))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&self.bits[..])
    }
}

/// The last [`ENDING`] bytes, with the very last as the highest.
fn last_word(name: &[u8]) -> u64 {
    match name.last_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => name.iter().fold(0, |word, &byte| word >> 8 | u64::from(byte) << 56),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::collection::vec;

    use super::Endings;
    use crate::seeded::seeded_runner;

    #[test]
    fn it_rules_out_most_hosts_and_none_that_ends_in_a_name() {
        let ruled_out = Cell::new(0);
        let check = |(names, start, other): (Vec<String>, String, String)| {
            let mut endings = Endings::with_room_for(names.len());
            names.iter().for_each(|name| endings.add(name.as_bytes()));
            for name in names {
                assert!(endings.may_end(format!("{start}{name}").to_ascii_uppercase().as_bytes()), "{name}");
            }
            ruled_out.set(ruled_out.get() + u32::from(!endings.may_end(other.as_bytes())));
            Ok(())
        };
        let inputs = (vec("([a-z_-]{1,9}\\.)?[a-z]{1,3}", 1..8), "([a-z]{1,9}\\.)?", "[a-z]{1,9}\\.com");
        seeded_runner(500, 1).run(&inputs, check).unwrap();
        assert!(ruled_out.get() > 450, "{ruled_out:?}");
    }
}
