//! Names of query parameters, matched in any case. A name that ends in `*` matches all that start with the rest.

use crate::memory;
use crate::name_set::{Covers, NameSet};
use crate::url::pairs::space_as_plus;

/// The value of `removeParams`, `keepParams` or `onlyParams`.
#[derive(Debug, Default)]
pub struct ParamList {
    names: ShapedSet,
    /// The entries that end in `*`, without it.
    prefixes: ShapedSet,
    /// Each length that some prefix has, in rising order. A lookup tries only these.
    prefix_lengths: Vec<usize>,
}

/// A set that rules out most other names by their first letter and their length, which is quicker than hashing them.
#[derive(Debug, Default)]
struct ShapedSet {
    members: NameSet,
    /// A bit for the [`shape`] of each member.
    shapes: [u32; 32],
}

impl ParamList {
    /// For the names of a table.
    pub(crate) fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        names.for_each(|name| list.add(name).expect("the table's names are valid"));
        list
    }

    /// `None` for an entry that would silently match nothing that its author meant, such as `a*b` or `a=1`.
    #[inline(never)]
    pub(crate) fn add(&mut self, entry: &str) -> Option<()> {
        let name = entry.strip_suffix('*').unwrap_or(entry);
        if entry.is_empty() || name.contains(['*', '&', '=']) {
            return None;
        }
        let lowered =
            memory::collect(name.len(), name.bytes().map(|byte| space_as_plus(byte.to_ascii_lowercase())));
        let is_prefix = name.len() < entry.len();
        if is_prefix {
            self.prefixes.insert(&lowered);
            if let Err(index) = self.prefix_lengths.binary_search(&lowered.len()) {
                memory::reserve(&mut self.prefix_lengths, 1);
                self.prefix_lengths.insert(index, lowered.len());
            }
        } else {
            self.names.insert(&lowered);
        }
        Some(())
    }

    /// `name` has been percent-decoded, and has been through [`space_as_plus`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn has(&self, name: &[u8]) -> bool {
        let mut starts = self.prefix_lengths.iter().map_while(|&length| name.get(..length));
        starts.any(|start| self.prefixes.has(start)) || self.names.has(name)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.names.members.heap_bytes() + self.prefixes.members.heap_bytes()
    }
}

impl ShapedSet {
    fn insert(&mut self, name: &[u8]) {
        let (row, bit) = shape(name);
        self.shapes[row] |= bit;
        self.members.insert(name, Covers::ITSELF);
    }

    #[inline(always)]
    fn has(&self, name: &[u8]) -> bool {
        let (row, bit) = shape(name);
        self.shapes[row] & bit != 0 && self.members.has(name, Covers::ITSELF)
    }
}

/// A row for a name's first letter in either case, and a bit for its length.
fn shape(name: &[u8]) -> (usize, u32) {
    let row = name.first().map_or(0, |&first| usize::from(first % 32));
    let bit = 1 << (name.len() % 32);
    (row, bit)
}
