//! What the tables of trackers, signatures and exemptions say of one link's site and page.

use std::iter;
use std::sync::LazyLock;

use super::exemptions::EXEMPTIONS;
use super::site_trackers::SITE_TRACKERS;
use super::trackers::{SEALED_SITES, SITE_SIGNATURES};
use crate::Buffer;
use crate::matching::matches_any;
use crate::row_index::{self, RowIndex, Rows};
use crate::url::href::HrefParts;
use crate::url::key_path::key_path;

/// The numbers of the tables in [`SITES`].
const TRACKING: usize = 0;
const EXEMPT: usize = 1;
const SIGNING: usize = 2;
const SEALED: usize = 3;

static SITES: LazyLock<RowIndex> = LazyLock::new(|| {
    let mut index = RowIndex::default();
    index.add(TRACKING, &mut SITE_TRACKERS.iter().map(|row| row.sites));
    index.add(EXEMPT, &mut EXEMPTIONS.iter().map(|row| row.sites));
    index.add(SIGNING, &mut SITE_SIGNATURES.iter().map(|&(sites, _)| sites));
    index.add(SEALED, &mut iter::once(SEALED_SITES));
    index
});

static NAMES: LazyLock<RowIndex> = LazyLock::new(|| {
    let mut index = RowIndex::default();
    index.add(TRACKING, &mut SITE_TRACKERS.iter().map(|row| row.names));
    index
});

/// The exemptions that list no sites, and so apply to all.
const ON_ANY_SITE: Rows = {
    let mut rows = 0;
    let mut index = 0;
    while index < EXEMPTIONS.len() {
        if EXEMPTIONS[index].sites.is_empty() {
            rows |= 1 << index;
        }
        index += 1;
    }
    rows
};

pub(super) struct Site {
    /// The rows of [`SITE_TRACKERS`] that apply to the page.
    trackers: Rows,
    /// The exemptions that may apply to it.
    pub(super) exemptions: Rows,
    /// The name that signs a link on this site alone, from [`SITE_SIGNATURES`].
    pub(super) signature: Option<&'static str>,
    /// Whether it is one of [`SEALED_SITES`], whose links `cleanUrl` must not change.
    pub(super) is_sealed: bool,
}

impl Site {
    pub(super) fn of(link: &HrefParts) -> Self {
        let rows = SITES.rows_with_site_of(link.host);
        Self {
            trackers: if rows[TRACKING] == 0 { 0 } else { rows_for_page(rows[TRACKING], link.path) },
            exemptions: ON_ANY_SITE | rows[EXEMPT],
            signature: row_index::each(rows[SIGNING]).next().map(|row| SITE_SIGNATURES[row].1),
            is_sealed: rows[SEALED] != 0,
        }
    }

    /// Whether a parameter tracks on this page, though it does not on every site.
    pub(super) fn has_tracker(&self, name: &[u8]) -> bool {
        self.trackers != 0 && NAMES.rows_with(name).is_some_and(|rows| rows[TRACKING] & self.trackers != 0)
    }
}

/// Those of a site's rows of [`SITE_TRACKERS`] that apply to the page at `path`.
fn rows_for_page(rows: Rows, path: &[u8]) -> Rows {
    if row_index::each(rows).all(|row| SITE_TRACKERS[row].paths == ["*"]) {
        return rows;
    }
    // The path is compared as its key would spell it. Otherwise `/%73earch?ved=1` would keep its `ved` in the key
    // `/search?ved=1`, and lose it in that key's key.
    let mut respelled = Buffer::new();
    let path = key_path(path, &mut respelled);
    row_index::filter(rows, |row| matches_any(path, SITE_TRACKERS[row].paths))
}
