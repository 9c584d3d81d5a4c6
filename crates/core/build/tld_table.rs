//! Builds the TLDs' perfect-hash table by "hash and displace": keys are hashed into buckets, and each bucket gets a
//! displacement that moves all its keys to free slots.

#[path = "../src/tld/hash.rs"]
mod hash;
#[allow(dead_code, reason = "only the core packs a label from a word")]
#[path = "../src/tld/packed.rs"]
mod packed;

use std::cmp::Reverse;

/// The Rust source that `src/tld/mod.rs` includes.
pub(super) fn generate(tlds: &[String]) -> String {
    let keys: Vec<u64> = tlds.iter().map(|tld| hash::key(tld.as_bytes())).collect();
    let slot_count = (keys.len() * 5 / 4).next_power_of_two().max(4);
    let (multiplier, displacements) = (1..10_000u64)
        .map(|attempt| attempt.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
        .find_map(|multiplier| Some((multiplier, displace(&keys, multiplier, slot_count)?)))
        .expect("some multiplier separates the TLDs");

    let mut slot_keys = vec![0; slot_count];
    let mut name_starts = vec![0; slot_count];
    let mut names = String::new();
    for (tld, &key) in tlds.iter().zip(&keys) {
        let slot = hash::slot(key, multiplier, &displacements, slot_count);
        slot_keys[slot] = key;
        // A short name can be read back from its key, so only long names are stored.
        if tld.len() > packed::SHORT {
            name_starts[slot] = names.len();
            names.extend([tld, "\n"]);
        }
    }
    format!(
        "const MULTIPLIER: u64 = {multiplier};\n\
         static DISPLACEMENTS: [u16; {}] = {displacements:?};\n\
         static KEYS: [u64; {slot_count}] = {slot_keys:?};\n\
         static NAME_STARTS: [u32; {slot_count}] = {name_starts:?};\n\
         static LONG_NAMES: &str = {names:?};\n",
        displacements.len()
    )
}

/// Finds a displacement for each bucket, or `None` if this multiplier allows none. The fullest buckets go first,
/// while most slots are free.
fn displace(keys: &[u64], multiplier: u64, slot_count: usize) -> Option<Vec<u16>> {
    let mut displacements = vec![0; slot_count / 4];
    let mut buckets = vec![Vec::new(); displacements.len()];
    for &key in keys {
        buckets[hash::bucket(key, multiplier, displacements.len())].push(key);
    }
    let mut buckets: Vec<_> = buckets.into_iter().enumerate().collect();
    buckets.sort_by_key(|(_, keys)| Reverse(keys.len()));

    let mut taken = vec![false; slot_count];
    for (bucket, keys) in buckets {
        let mut free_slots = None;
        for displacement in (0..=u16::MAX).take(slot_count) {
            displacements[bucket] = displacement;
            let mut slots: Vec<usize> =
                keys.iter().map(|&key| hash::slot(key, multiplier, &displacements, slot_count)).collect();
            slots.sort_unstable();
            slots.dedup();
            let are_distinct = slots.len() == keys.len();
            if are_distinct && slots.iter().all(|&slot| !taken[slot]) {
                free_slots = Some(slots);
                break;
            }
        }
        for slot in free_slots? {
            taken[slot] = true;
        }
    }
    Some(displacements)
}
