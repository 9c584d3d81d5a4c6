//! IANA's top-level domains, in punycode, as a perfect-hash set that `build/tld_table.rs` compiles.

mod hash;
mod packed;

pub(crate) use packed::{SHORT, pack, pack_end, pack_start, with_unpacked};

include!(concat!(env!("OUT_DIR"), "/tld_table.rs"));

/// Whether a lower-case label of a parsed host is a TLD.
pub fn contains(label: &[u8]) -> bool {
    let key = hash::key(label);
    if label.len() <= SHORT && label.last().is_some_and(u8::is_ascii_graphic) {
        return contains_short(key);
    }
    // A long label's key is only a hash, so compare the name too. Each name in `LONG_NAMES` ends in a line feed.
    let slot = slot(key);
    let name = &LONG_NAMES.as_bytes()[NAME_STARTS[slot] as usize..];
    KEYS[slot] == key && name.strip_prefix(label).is_some_and(|rest| rest.starts_with(b"\n"))
}

/// [`contains`] for a label of one to [`SHORT`] ASCII bytes, as [`pack`] gives it.
pub(crate) fn contains_short(label: u64) -> bool {
    KEYS[slot(label)] == label
}

/// Every TLD, in no order.
pub fn all() -> impl Iterator<Item = String> {
    // An empty slot holds zero, and a long name's key has the top bit set, which makes it negative.
    let short = KEYS.iter().filter(|key| key.cast_signed() > 0);
    let unpack = |&key: &u64| with_unpacked(key, |label| String::from_utf8_lossy(label).into_owned());
    short.map(unpack).chain(LONG_NAMES.lines().map(String::from))
}

fn slot(key: u64) -> usize {
    hash::slot(key, MULTIPLIER, &DISPLACEMENTS, KEYS.len())
}
