//! Gives YouTube's addresses for one video one key: `youtu.be/ID` and `m.youtube.com/watch?v=ID` become
//! `youtube.com/watch?v=ID`.

use super::rules;
use crate::Buffer;
use crate::byte_set::ByteSet;
use crate::policy::CleanOptions;
use crate::url::href::HrefParts;
use crate::url::key_path::key_path;

const ID_BYTES: ByteSet = ByteSet::ALPHANUMERIC.with(b"-_");

/// Rewrites a link to the main site, if it is one of those. Its host must have no `www.`. A new query is written to
/// `query`.
pub(super) fn move_to_main_site<'a>(link: &mut HrefParts<'a>, options: &CleanOptions, query: &'a mut Buffer) {
    match link.host {
        // Another port may be another server.
        _ if !link.port.is_empty() => {}
        b"m.youtube.com" => link.host = b"youtube.com",
        b"youtu.be" => expand_short_link(link, options, query),
        _ => {}
    }
}

fn expand_short_link<'a>(link: &mut HrefParts<'a>, options: &CleanOptions, query: &'a mut Buffer) {
    // Under `onlyParams: []`, the long form would lose its `v`, and all videos would have one key.
    if rules::options_drop(options, b"youtube.com", b"v") {
        return;
    }
    let mut respelled = Buffer::new();
    let path = key_path(link.path, &mut respelled);
    let id = &path[1..];
    if id.is_empty() || !ID_BYTES.contains_all(id) {
        return;
    }
    // `youtu.be/watch?v=ID` works too, and already has its query.
    if id != b"watch" {
        query.extend_from_slice(b"?v=");
        query.extend_from_slice(id);
        query.push(b'&');
        query.extend_from_slice(link.query.strip_prefix(b"?").unwrap_or_default());
        link.query = query;
    }
    link.host = b"youtube.com";
    link.path = b"/watch";
}
