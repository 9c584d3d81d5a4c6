//! Finds the rows of a table that list a word, such as a site or a name, without reading the table.

use crate::name_set::{Covers, NameSet};

/// A bit for each row of a table.
pub(crate) type Rows = u64;

/// The most tables that one index can serve.
const MAX_TABLES: usize = 4;

/// The rows of each table, in the order of the numbers that [`RowIndex::add`] was given.
pub(crate) type RowsByTable = [Rows; MAX_TABLES];

/// Words, matched in any case, each with the rows that list it.
#[derive(Default)]
pub(crate) struct RowIndex {
    words: NameSet,
    /// Where each word's rows are in `rows`, by the word's id. Ids are small, but have gaps between them.
    places: Vec<u16>,
    rows: Vec<RowsByTable>,
}

impl RowIndex {
    /// Adds a table. It takes one list for each row, with spaces between its words.
    #[inline(never)]
    pub(crate) fn add(&mut self, table: usize, lists: &mut dyn Iterator<Item = &str>) {
        for (row, list) in lists.enumerate() {
            assert!(row < Rows::BITS as usize, "a table has too many rows");
            for word in list.split_ascii_whitespace() {
                self.entry(word)[table] |= 1 << row;
                // A site's parents are added with no rows, so that a lookup can stop at the first name that is missing.
                let mut parent = word;
                while let Some((_, rest)) = parent.split_once('.') {
                    self.entry(rest);
                    parent = rest;
                }
            }
        }
    }

    #[inline(never)]
    fn entry(&mut self, word: &str) -> &mut RowsByTable {
        let inserted = self.words.insert(word.as_bytes(), Covers::ITSELF);
        let id = inserted.id as usize;
        if inserted.is_new {
            self.places.resize(id + 1, self.rows.len() as u16);
            self.rows.push(RowsByTable::default());
        }
        &mut self.rows[usize::from(self.places[id])]
    }

    /// The rows that list this word. `None` if the index does not have it.
    #[inline(never)]
    pub(crate) fn rows_with(&self, word: &[u8]) -> Option<&RowsByTable> {
        let id = self.words.id(word, Covers::ITSELF)?;
        Some(&self.rows[usize::from(self.places[id as usize])])
    }

    /// The rows that list this host or a parent of it. Most hosts are in no table, and one lookup shows that.
    pub(crate) fn rows_with_site_of(&self, host: &[u8]) -> RowsByTable {
        let host = host.strip_suffix(b".").unwrap_or(host);
        let label_start =
            |end: usize| host[..end].iter().rposition(|&byte| byte == b'.').map_or(0, |dot| dot + 1);
        let mut found = RowsByTable::default();
        // No site is a single label, so the first name to try has two.
        let mut start = label_start(host.len());
        while start > 0 {
            start = label_start(start - 1);
            let Some(rows) = self.rows_with(&host[start..]) else { break };
            for (all, more) in found.iter_mut().zip(rows) {
                *all |= more;
            }
        }
        found
    }
}

/// The index of each row, in order.
pub(crate) fn each(mut rows: Rows) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
        rows &= rows - 1;
        Some(index)
    })
}

/// Those of `rows` for whose index `holds` is true.
pub(crate) fn filter(rows: Rows, holds: impl Fn(usize) -> bool) -> Rows {
    each(rows).fold(0, |kept, index| kept | Rows::from(holds(index)) << index)
}
