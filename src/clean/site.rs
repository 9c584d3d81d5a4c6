//! What the tables of `trackers.rs` say of one host.

use std::sync::LazyLock;

use super::is_under;
use super::trackers::{EXEMPTIONS, SEALED_SITES, SITE_TRACKERS};
use crate::policy::ParamList;

/// A bit for each row of [`EXEMPTIONS`].
pub(super) type Rows = u64;

/// The last two labels of each site in the tables. Most hosts are in no table, and one lookup here shows that.
static ENDINGS: LazyLock<ParamList> = LazyLock::new(|| {
    let sites = SITE_TRACKERS.iter().map(|row| row.sites).chain(EXEMPTIONS.iter().map(|row| row.sites));
    ParamList::of(sites.flatten().map(|site| &site[site.len() - last_two_labels(site.as_bytes()).len()..]))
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
    /// The parameters that track on this site, besides those that track on any.
    pub(super) trackers: &'static [&'static str],
    /// The exemptions that may apply to its pages.
    pub(super) exemptions: Rows,
    /// Whether it is one of [`SEALED_SITES`], whose links `cleanUrl` must not change.
    pub(super) is_sealed: bool,
}

impl Site {
    pub(super) fn of(host: &[u8]) -> Self {
        if !ENDINGS.has(last_two_labels(host.strip_suffix(b".").unwrap_or(host))) {
            return Self { trackers: &[], exemptions: ON_ANY_SITE, is_sealed: false };
        }
        let trackers =
            SITE_TRACKERS.iter().find(|row| is_under(host, row.sites)).map_or(&[][..], |row| row.names);
        let mut exemptions = ON_ANY_SITE;
        for (index, row) in EXEMPTIONS.iter().enumerate() {
            if is_under(host, row.sites) {
                exemptions |= 1 << index;
            }
        }
        Self { trackers, exemptions, is_sealed: is_under(host, SEALED_SITES) }
    }
}

fn last_two_labels(name: &[u8]) -> &[u8] {
    let mut dots = (0..name.len()).rev().filter(|&at| name[at] == b'.');
    &name[dots.nth(1).map_or(0, |dot| dot + 1)..]
}
