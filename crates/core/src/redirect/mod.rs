//! Reads the target out of a known redirect link. Nothing is fetched.

mod amp;
mod proofpoint;
pub mod redirectors;

use std::sync::LazyLock;

use crate::endings::Endings;
use crate::matching::matches_any;
use crate::row_index::{self, RowIndex};
use crate::url::href::HrefParts;
use crate::url::key_path::key_path;
use crate::url::pairs;
use crate::{Buffer, percent_decoded};
use redirectors::{REDIRECTORS, Target};

static SITES: LazyLock<RowIndex> = LazyLock::new(|| {
    let mut index = RowIndex::default();
    index.add(0, &mut REDIRECTORS.iter().map(|row| row.sites));
    index
});

static SITE_ENDINGS: LazyLock<Endings> = LazyLock::new(|| {
    // Far more room than the sites need, since each host that gets past the filter is parsed again.
    let mut endings = Endings::with_room_for(4096);
    for site in REDIRECTORS.iter().flat_map(|row| row.sites.split_ascii_whitespace()) {
        endings.add(site.as_bytes());
    }
    endings
});

/// The error for a redirect link whose target cannot be told for sure. It may name two targets, or be cut short.
pub(crate) struct InDoubt;

/// False only if no link to this host is a redirect link. Its case does not matter.
pub(crate) fn may_redirect(host: &[u8]) -> bool {
    SITE_ENDINGS.may_end(host.strip_suffix(b".").unwrap_or(host))
}

/// Writes the target of a redirect link to `out`. Returns false if `href` is not a redirect link.
///
/// The link's port and path are compared as its key would spell them. For example,
/// `https://google.com/%75rl/?q=https://example.com` counts as a link to `/url`. If it did not, its key would be
/// `https://google.com/url?q=https://example.com`, and calling `urlKey` on that key would unwrap it to a different key.
pub(crate) fn push_target(href: &[u8], out: &mut Buffer) -> Result<bool, InDoubt> {
    let link = HrefParts::of(href);
    // Port 443 counts as no port, because the key of `http://google.com:443/url` is `https://google.com/url`.
    if !link.credentials.is_empty() || !matches!(link.port, b"" | b":443") {
        return Ok(false);
    }
    let mut respelled = Buffer::new();
    let path = key_path(link.path, &mut respelled);
    let [site_rows, ..] = SITES.rows_with_site_of(link.host);
    for index in row_index::each(site_rows) {
        let row = &REDIRECTORS[index];
        if !matches_any(path, row.paths) {
            continue;
        }
        match row.target {
            Target::Parameter(names) => {
                let Some(value) = first_value(link.query, names)? else { continue };
                out.extend_from_slice(&percent_decoded(value));
            }
            Target::Query => {
                let Some(target) = link.query.get(1..).filter(|target| !target.is_empty()) else { continue };
                let is_encoded = matches_any(target, &["http%3a*", "https%3a*"]);
                out.extend_from_slice(&if is_encoded { percent_decoded(target) } else { target.into() });
                out.extend_from_slice(link.fragment);
            }
            Target::AmpViewer => return Ok(amp::push_from_viewer(&link, path, out).is_some()),
            Target::AmpCache => return Ok(amp::push_from_cache(&link, path, out).is_some()),
            Target::ProofpointV2 => {
                let Some(value) = first_value(link.query, &["u"])? else { continue };
                proofpoint::decode_v2(value, out);
            }
            Target::ProofpointV3 => {
                proofpoint::decode_v3(&href[link.path_start()..], out).ok_or(InDoubt)?;
            }
        }
        return Ok(true);
    }
    Ok(false)
}

/// The value of the first of these parameters that has one.
fn first_value<'a>(query: &'a [u8], names: &[&str]) -> Result<Option<&'a [u8]>, InDoubt> {
    for name in names {
        let named =
            pairs::split(query.get(1..).unwrap_or_default()).filter(|pair| *pair.name() == *name.as_bytes());
        let mut values = named.filter_map(|pair| pair.value()).filter(|value| !value.is_empty());
        if let Some(value) = values.next() {
            // Given `?u=a&u=b`, some servers use the first value and some the last, so all must be the same.
            return if values.all(|other| other == value) { Ok(Some(value)) } else { Err(InDoubt) };
        }
    }
    Ok(None)
}
