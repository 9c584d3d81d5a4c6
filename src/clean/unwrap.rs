//! Replaces a known redirect link with the target that it holds. Nothing is fetched.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::redirectors::{REDIRECTORS, Target};
use super::row_index::{self, RowIndex};
use super::{key, matches_any, pairs, proofpoint};
use crate::policy::Policy;
use crate::url::href::HrefParts;
use crate::url::{input, scheme};
use crate::{Buffer, memory, percent_decoded};

const MAX_DEPTH: usize = 5;

static SITES: LazyLock<RowIndex> = LazyLock::new(|| {
    let mut index = RowIndex::default();
    index.add(0, &mut REDIRECTORS.iter().map(|row| row.sites));
    index
});

/// The error for a redirect link whose target cannot be told for sure. It may name two targets, be cut short, or be
/// nested more than [`MAX_DEPTH`] deep.
pub(crate) struct InDoubt;

/// The last target of a redirect link, as text that has not been judged. For any other input, the input.
pub(super) fn last_target<'a>(policy: &Policy, text: &'a [u8]) -> Result<Cow<'a, [u8]>, InDoubt> {
    let mut current = Cow::Borrowed(text);
    let mut href = Buffer::new();
    let mut target = Buffer::new();
    for _ in 0..=MAX_DEPTH {
        href.clear();
        target.clear();
        // The redirect link itself is parsed but not judged, so `allowHosts` need not list Google.
        let parsed = policy.parse(&current, |url| url.serialize(&mut href));
        if parsed.is_err() {
            return Ok(current);
        }
        let is_redirect = push_target(&href, &mut target)?;
        if !is_redirect {
            return Ok(current);
        }
        // A relative target such as `/path` would be resolved against the policy's base, which is not where the
        // redirect leads.
        if policy.options().base.is_some() && !is_absolute(&target) {
            return Err(InDoubt);
        }
        current = Cow::Owned(memory::copy(&target));
    }
    Err(InDoubt)
}

fn is_absolute(text: &[u8]) -> bool {
    scheme::split(&input::clean(text)).is_some_and(|(_, rest)| rest.starts_with(b"//"))
}

/// Writes the target of a redirect link to `out`. Returns false if `href` is not a redirect link.
///
/// The link's port and path are compared as its key would spell them. For example,
/// `https://google.com/%75rl/?q=https://example.com` counts as a link to `/url`. If it did not, its key would be
/// `https://google.com/url?q=https://example.com`, and calling `urlKey` on that key would unwrap it to a different key.
fn push_target(href: &[u8], out: &mut Buffer) -> Result<bool, InDoubt> {
    let link = HrefParts::of(href);
    // Port 443 counts as no port, because the key of `http://google.com:443/url` is `https://google.com/url`.
    if !link.credentials.is_empty() || !matches!(link.port, b"" | b":443") {
        return Ok(false);
    }
    let mut path = Buffer::new();
    key::push_path(link.path, &mut path);
    let [site_rows, ..] = SITES.rows_with_site_of(link.host);
    for index in row_index::each(site_rows) {
        let row = &REDIRECTORS[index];
        if !matches_any(&path, row.paths) {
            continue;
        }
        match row.target {
            Target::Parameter(names) => {
                let Some(value) = first_value(link.query, names)? else { continue };
                out.extend_from_slice(&percent_decoded(value));
            }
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
