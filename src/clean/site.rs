//! What the tables of `trackers.rs` and `site_trackers.rs` say of one link's site and page.

use std::sync::LazyLock;

use super::row_index::{self, RowIndex, Rows};
use super::site_trackers::SITE_TRACKERS;
use super::trackers::{EXEMPTIONS, SEALED_SITES, SITE_SIGNATURES};
use super::{key, matches_any};
use crate::Buffer;
use crate::policy::ParamList;
use crate::url::href::HrefParts;

const _: () = assert!(SITE_TRACKERS.len() <= Rows::BITS as usize && EXEMPTIONS.len() <= Rows::BITS as usize);

/// The last two labels of each site in the tables. Most hosts are in no table, and one lookup here shows that.
static ENDINGS: LazyLock<ParamList> = LazyLock::new(|| {
    let lists = SITE_TRACKERS.iter().map(|row| row.sites);
    let lists = lists.chain(EXEMPTIONS.iter().map(|row| row.sites));
    let lists = lists.chain(SITE_SIGNATURES.iter().map(|&(sites, _)| sites));
    let sites = lists.flat_map(str::split_ascii_whitespace);
    ParamList::of(sites.map(|site| &site[site.len() - last_two_labels(site.as_bytes()).len()..]))
});

/// Each table's rows by site, and those of [`SITE_TRACKERS`] by name too.
struct Indexes {
    tracker_sites: RowIndex,
    tracker_names: RowIndex,
    exempt_sites: RowIndex,
    signing_sites: RowIndex,
    sealed_sites: RowIndex,
}

static INDEXES: LazyLock<Indexes> = LazyLock::new(|| Indexes {
    tracker_sites: RowIndex::of(&mut SITE_TRACKERS.iter().map(|row| row.sites)),
    tracker_names: RowIndex::of(&mut SITE_TRACKERS.iter().map(|row| row.names)),
    exempt_sites: RowIndex::of(&mut EXEMPTIONS.iter().map(|row| row.sites)),
    signing_sites: RowIndex::of(&mut SITE_SIGNATURES.iter().map(|&(sites, _)| sites)),
    sealed_sites: RowIndex::of(&mut [SEALED_SITES].into_iter()),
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
    #[inline]
    pub(super) fn of(link: &HrefParts) -> Self {
        if ENDINGS.has(last_two_labels(link.host.strip_suffix(b".").unwrap_or(link.host))) {
            Self::look_up(link)
        } else {
            Self { trackers: 0, exemptions: ON_ANY_SITE, signature: None, is_sealed: false }
        }
    }

    #[inline(never)]
    fn look_up(link: &HrefParts) -> Self {
        let indexes = &*INDEXES;
        // The path is compared as its key would spell it. Otherwise `/%73earch?ved=1` would keep its `ved` in the key
        // `/search?ved=1`, and lose it in that key's key.
        let mut path = Buffer::new();
        key::push_path(link.path, &mut path);
        let site_rows = indexes.tracker_sites.rows_with_site_of(link.host);
        let signing_row = row_index::each(indexes.signing_sites.rows_with_site_of(link.host)).next();
        Self {
            trackers: row_index::filter(site_rows, |row| matches_any(&path, SITE_TRACKERS[row].paths)),
            exemptions: ON_ANY_SITE | indexes.exempt_sites.rows_with_site_of(link.host),
            signature: signing_row.map(|row| SITE_SIGNATURES[row].1),
            is_sealed: indexes.sealed_sites.rows_with_site_of(link.host) != 0,
        }
    }

    /// Whether a parameter tracks on this page, though it does not on every site.
    #[inline]
    pub(super) fn has_tracker(&self, name: &[u8]) -> bool {
        self.trackers != 0 && self.trackers & INDEXES.tracker_names.rows_with(name) != 0
    }
}

fn last_two_labels(name: &[u8]) -> &[u8] {
    let mut dots = (0..name.len()).rev().filter(|&at| name[at] == b'.');
    &name[dots.nth(1).map_or(0, |dot| dot + 1)..]
}
