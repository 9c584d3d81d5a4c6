//! Finds the rows of a table that list a word, such as a site or a name, with one lookup.

use crate::policy::{Covers, NameSet};

/// A bit for each row of a table.
pub(super) type Rows = u64;

/// Words, matched in any case, each with the rows that list it.
#[derive(Default)]
pub(super) struct RowIndex {
    words: NameSet,
    /// Each word's id in `words`, in rising order, and its rows.
    rows: Vec<(u32, Rows)>,
}

impl RowIndex {
    /// Takes one list for each row, with spaces between its words.
    pub(super) fn of(lists: &mut dyn Iterator<Item = &str>) -> Self {
        let mut index = Self::default();
        for (row, list) in lists.enumerate() {
            for word in list.split_ascii_whitespace() {
                let inserted = index.words.insert(word.as_bytes(), Covers::ITSELF);
                if inserted.is_new {
                    index.rows.push((inserted.id, 0));
                }
                let place = index.place_of(inserted.id);
                index.rows[place].1 |= 1 << row;
            }
        }
        index
    }

    #[inline(never)]
    pub(super) fn rows_with(&self, word: &[u8]) -> Rows {
        self.words.id(word, Covers::ITSELF).map_or(0, |id| self.rows[self.place_of(id)].1)
    }

    /// The rows that list this host or a parent of it.
    #[inline(never)]
    pub(super) fn rows_with_site_of(&self, host: &[u8]) -> Rows {
        /// As in `statics.teams.cdn.office.net`. The limit keeps the time linear for a host of very many labels.
        const MAX_SITE_LABELS: usize = 5;
        let host = host.strip_suffix(b".").unwrap_or(host);
        let label_starts = (0..host.len()).rev().filter(|&at| at == 0 || host[at - 1] == b'.');
        // No site is a single label.
        label_starts
            .take(MAX_SITE_LABELS)
            .skip(1)
            .fold(0, |rows, start| rows | self.rows_with(&host[start..]))
    }

    fn place_of(&self, id: u32) -> usize {
        self.rows.partition_point(|&(other, _)| other < id)
    }
}

/// The index of each row, in order.
pub(super) fn each(mut rows: Rows) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
        rows &= rows - 1;
        Some(index)
    })
}

/// Those of `rows` for whose index `holds` is true.
pub(super) fn filter(rows: Rows, mut holds: impl FnMut(usize) -> bool) -> Rows {
    each(rows).fold(0, |kept, index| kept | Rows::from(holds(index)) << index)
}
