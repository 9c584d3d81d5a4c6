//! Names of query parameters, matched in any case. A name that ends in `*` matches all that start with the rest.

use super::name_set::{Covers, NameSet};
use crate::memory;

/// The value of `removeParams`, `keepParams` or `onlyParams`.
#[derive(Debug, Default)]
pub struct ParamList {
    names: NameSet,
    prefixes: Vec<Box<[u8]>>,
}

impl ParamList {
    /// `None` for an entry that would silently match nothing that its author meant, such as `a*b` or `a=1`.
    pub(crate) fn add(&mut self, entry: &str) -> Option<()> {
        let name = entry.strip_suffix('*').unwrap_or(entry);
        if entry.is_empty() || name.contains(['*', '&', '=']) {
            return None;
        }
        let lowered = name.to_ascii_lowercase().into_bytes();
        if name.len() < entry.len() {
            memory::reserve(&mut self.prefixes, 1);
            self.prefixes.push(lowered.into());
        } else {
            self.names.insert(&lowered, Covers::ITSELF);
        }
        Some(())
    }

    /// `name` has been percent-decoded.
    #[inline]
    pub(crate) fn has(&self, name: &[u8]) -> bool {
        let is_prefix =
            |prefix: &[u8]| name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        self.prefixes.iter().any(|prefix| is_prefix(prefix)) || self.names.has(name, Covers::ITSELF)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.names.heap_bytes() + size_of_val(&self.prefixes[..])
    }
}
