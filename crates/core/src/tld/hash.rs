//! The TLD table's hash, shared with the build script that fills the table.

use super::packed::{SHORT, pack};

/// A label's key in the table. The key of a short label is the label itself, packed. A longer label is hashed, and its
/// key has the top bit set. No packed ASCII label has that bit, so the two kinds never collide.
pub(super) fn key(label: &[u8]) -> u64 {
    if label.len() <= SHORT {
        return pack(label.iter().copied());
    }
    let fold = |key: u64, bytes: &[u8]| {
        (key ^ pack(bytes.iter().copied())).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    };
    label.chunks(SHORT).fold(0, fold) | 1 << 63
}

/// The first level of the hash: which displacement applies to a key.
pub(super) fn bucket(key: u64, multiplier: u64, bucket_count: usize) -> usize {
    (key.wrapping_mul(multiplier) >> 48) as usize % bucket_count
}

/// A key's index in the table. The build script picks displacements that give each TLD a slot of its own.
pub(super) fn slot(key: u64, multiplier: u64, displacements: &[u16], slot_count: usize) -> usize {
    let displacement = displacements[bucket(key, multiplier, displacements.len())];
    ((key.wrapping_mul(multiplier) >> 32) as usize ^ usize::from(displacement)) % slot_count
}
