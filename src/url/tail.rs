//! Serialises a URL's tail: its path, query and fragment.

use percent_encoding::{AsciiSet, CONTROLS};

use super::{Base, SLASHES, push_encoded};
use crate::Buffer;

// https://url.spec.whatwg.org/#percent-encoded-bytes
const SHARED_SET: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');
const FRAGMENT_SET: &AsciiSet = &SHARED_SET.add(b'`');
const SPECIAL_QUERY_SET: &AsciiSet = &SHARED_SET.add(b'#').add(b'\'');
pub(super) const PATH_SET: &AsciiSet =
    &SHARED_SET.add(b'#').add(b'?').add(b'^').add(b'`').add(b'{').add(b'}');

/// A tail, split at its delimiters. Any part may be empty.
pub(super) struct Parts<'a> {
    pub(super) path: &'a [u8],
    /// With its `?`.
    pub(super) query: &'a [u8],
    /// With its `#`.
    pub(super) fragment: &'a [u8],
}

/// Splits `/a?b#c` into `/a`, `?b` and `#c`.
pub(super) fn split(tail: &[u8]) -> Parts<'_> {
    let (rest, fragment) = tail.split_at(memchr::memchr(b'#', tail).unwrap_or(tail.len()));
    let (path, query) = rest.split_at(memchr::memchr(b'?', rest).unwrap_or(rest.len()));
    Parts { path, query, fragment }
}

/// Appends the tail, resolved against `base`, without dot segments, and percent-encoded: `/a/../é` gives `/%C3%A9`.
pub(crate) fn serialize(tail: &[u8], base: Option<&Base>, out: &mut Buffer) {
    let Parts { path, mut query, fragment } = split(tail);
    match (path, base) {
        ([first, segments @ ..], _) if SLASHES.contains(*first) => push_path(b"/", segments, out),
        ([], Some(base)) => {
            out.extend_from_slice(&base.path);
            if query.is_empty() {
                query = &base.query;
            }
        }
        (_, Some(base)) => push_path(base.folder(), path, out),
        (_, None) => push_path(b"/", path, out),
    }
    push_encoded(query, SPECIAL_QUERY_SET, out);
    push_encoded(fragment, FRAGMENT_SET, out);
}

/// <https://url.spec.whatwg.org/#path-state>, starting in `folder`, which starts and ends with a slash.
fn push_path(folder: &[u8], segments: &[u8], out: &mut Buffer) {
    let root = out.len();
    out.extend_from_slice(folder);
    for segment in segments.split_inclusive(|&byte| SLASHES.contains(byte)) {
        let (name, slash) = SLASHES.split_before(segment);
        match strip_dot(name) {
            Some([]) => {}
            Some(rest) if strip_dot(rest) == Some(&[]) => {
                let parent = memchr::memrchr(b'/', &out[root..out.len() - 1]).unwrap_or(0);
                out.truncate(root + parent + 1);
            }
            _ => {
                push_encoded(name, PATH_SET, out);
                if !slash.is_empty() {
                    out.push(b'/');
                }
            }
        }
    }
}

/// What follows a leading `.` or `%2e`, either of which spells a dot segment.
fn strip_dot(segment: &[u8]) -> Option<&[u8]> {
    match segment {
        [b'.', rest @ ..] | [b'%', b'2', b'e' | b'E', rest @ ..] => Some(rest),
        _ => None,
    }
}
