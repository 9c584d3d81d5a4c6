//! Reads the page's own URL out of a link to its copy in Google's AMP viewer, or in the AMP cache behind it.

use crate::matching::{matches_any, matches_name};
use crate::url::href::HrefParts;
use crate::url::pairs;
use crate::{Buffer, percent_decoded};

/// What the viewer adds to the page's query.
const ADDED_TO_QUERY: &[&str] = &["amp_js*", "amp_gsa", "amp_r", "amp_kit", "amp_latest_update_time", "usqp"];
/// What it adds to the fragment.
const ADDED_TO_FRAGMENT: &[&str] = &["aoh", "csi", "referrer", "amp_tf", "ampshare"];

/// `/amp/s/example.com/a%3Fb=1` becomes `https://example.com/a?b=1`. The link's own query is Google's.
pub(super) fn push_from_viewer(link: &HrefParts, key_path: &[u8], out: &mut Buffer) -> Option<()> {
    let page = push_scheme(link.path, key_path, out)?;
    out.extend_from_slice(&percent_decoded(page));
    push_without(ADDED_TO_FRAGMENT, link.fragment, out);
    Some(())
}

/// `/c/s/example.com/a?b=1&amp_js_v=0.1` becomes `https://example.com/a?b=1`.
pub(super) fn push_from_cache(link: &HrefParts, key_path: &[u8], out: &mut Buffer) -> Option<()> {
    let page = push_scheme(link.path, key_path, out)?;
    out.extend_from_slice(page);
    push_without(ADDED_TO_QUERY, link.query, out);
    push_without(ADDED_TO_FRAGMENT, link.fragment, out);
    Some(())
}

/// Appends the page's scheme, and gives the rest of the path from the page's host on. The first segment is the kind of
/// content. An image's width may follow, as in `/ii/w800`, and then `s` stands for https.
///
/// `None` if no host comes next, as in `developers.google.com/amp/cache`.
fn push_scheme<'a>(path: &'a [u8], key_path: &[u8], out: &mut Buffer) -> Option<&'a [u8]> {
    let is_slash = |byte: &u8| *byte == b'/';
    let mut segments = key_path.split(is_slash).enumerate().skip(2).peekable();
    segments.next_if(|(_, segment)| matches_name(key_path, "/ii/w*") && !segment.contains(&b'.'));
    let is_secure = segments.next_if(|(_, segment)| *segment == b"s").is_some();
    let (index, _) = segments.next().filter(|(_, host)| is_secure || host.contains(&b'.'))?;
    // The key's path has the same segments, but has lost any final slash.
    let page = path.splitn(index + 1, is_slash).last()?;
    out.extend_from_slice(if is_secure { b"https://" } else { b"http://" });
    Some(page)
}

/// Appends a query or a fragment, given with its `?` or `#`, without the pairs that have these names.
fn push_without(names: &[&str], part: &[u8], out: &mut Buffer) {
    let Some((&opener, content)) = part.split_first() else { return };
    let kept =
        pairs::split(content).filter(|pair| pair.value().is_none() || !matches_any(&pair.name(), names));
    for (index, pair) in kept.enumerate() {
        out.push(if index == 0 { opener } else { b'&' });
        out.extend_from_slice(pair.text);
    }
}
