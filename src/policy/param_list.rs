//! Names of query parameters, matched in any case. A name that ends in `*` matches all that start with the rest.

use std::ops::Range;

use super::name_set::{Covers, NameSet};
use crate::memory;

/// The value of `removeParams`, `keepParams` or `onlyParams`.
#[derive(Debug, Default)]
pub struct ParamList {
    names: NameSet,
    /// A bit for the [`shape`] of each name. Most names that are not listed fail this test, and need not be hashed.
    shapes: [u32; 32],
    /// Where each prefix is in `prefix_bytes`.
    prefixes: Vec<Range<usize>>,
    prefix_bytes: Vec<u8>,
}

impl ParamList {
    /// For the names of a table.
    pub(crate) fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        names.for_each(|name| list.add(name).expect("the table's names are valid"));
        list
    }

    /// `None` for an entry that would silently match nothing that its author meant, such as `a*b` or `a=1`.
    pub(crate) fn add(&mut self, entry: &str) -> Option<()> {
        let name = entry.strip_suffix('*').unwrap_or(entry);
        if entry.is_empty() || name.contains(['*', '&', '=']) {
            return None;
        }
        let lowered =
            memory::collect(name.len(), name.bytes().map(|byte| space_as_plus(byte.to_ascii_lowercase())));
        let is_prefix = name.len() < entry.len();
        if is_prefix {
            let start = self.prefix_bytes.len();
            memory::append(&mut self.prefix_bytes, &lowered);
            memory::reserve(&mut self.prefixes, 1);
            self.prefixes.push(start..self.prefix_bytes.len());
        } else {
            let (row, bit) = shape(&lowered);
            self.shapes[row] |= bit;
            self.names.insert(&lowered, Covers::ITSELF);
        }
        Some(())
    }

    /// `name` has been percent-decoded, and has been through [`space_as_plus`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn has(&self, name: &[u8]) -> bool {
        let is_prefix =
            |prefix: &[u8]| name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        let (row, bit) = shape(name);
        self.prefixes.iter().any(|prefix| is_prefix(&self.prefix_bytes[prefix.clone()]))
            || (self.shapes[row] & bit != 0 && self.names.has(name, Covers::ITSELF))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.names.heap_bytes() + size_of_val(&self.prefixes[..]) + self.prefix_bytes.len()
    }
}

/// A row for a name's first letter in either case, and a bit for its length.
fn shape(name: &[u8]) -> (usize, u32) {
    let row = name.first().map_or(0, |&first| usize::from(first % 32));
    let bit = 1 << (name.len() % 32);
    (row, bit)
}

/// In a query, `a+b` and `a%20b` are one name.
pub(crate) fn space_as_plus(byte: u8) -> u8 {
    if byte == b' ' { b'+' } else { byte }
}
