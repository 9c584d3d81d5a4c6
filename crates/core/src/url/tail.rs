//! Serialises a URL's tail: its path, query and fragment.

use std::hint::select_unpredictable;

use super::{Base, SLASHES, push_encoded};
use crate::Buffer;
use crate::byte_set::ByteSet;

// The bytes that are written without an escape: the complements of the Standard's percent-encode sets.
// https://url.spec.whatwg.org/#percent-encoded-bytes
const KEPT_ANYWHERE: ByteSet = ByteSet::range(b'!', b'~').without(b"\"<>");
const KEPT_IN_FRAGMENT: &ByteSet = &KEPT_ANYWHERE.without(b"`");
const KEPT_IN_QUERY: &ByteSet = &KEPT_ANYWHERE.without(b"#'");
pub(super) const KEPT_IN_PATH: ByteSet = KEPT_ANYWHERE.without(b"#?^`{}");
/// The bytes that are copied straight into a path. A backslash becomes a slash.
const PLAIN_IN_PATH: &ByteSet = &KEPT_IN_PATH.without(b"\\");
/// The same for the first byte of a segment, where `.` or `%` may start a dot segment.
const PLAIN_AFTER_SLASH: &ByteSet = &KEPT_IN_PATH.without(b"\\.%");

/// A tail, split at its delimiters. Any part may be empty.
pub(crate) struct TailParts<'a> {
    pub(crate) path: &'a [u8],
    /// With its `?`.
    pub(super) query: &'a [u8],
    /// With its `#`.
    pub(super) fragment: &'a [u8],
}

/// Splits `/a?b#c` into `/a`, `?b` and `#c`.
pub(crate) fn split(tail: &[u8]) -> TailParts<'_> {
    let (path, rest) = tail.split_at(memchr::memchr2(b'?', b'#', tail).unwrap_or(tail.len()));
    let (query, fragment) = split_after_path(rest);
    TailParts { path, query, fragment }
}

/// Splits `?b#c` into `?b` and `#c`.
fn split_after_path(rest: &[u8]) -> (&[u8], &[u8]) {
    let has_query = rest.starts_with(b"?");
    rest.split_at(if has_query { memchr::memchr(b'#', rest).unwrap_or(rest.len()) } else { 0 })
}

/// Appends the tail, resolved against `base`, without dot segments, and percent-encoded: `/a/../é` gives `/%C3%A9`.
pub(crate) fn serialize(tail: &[u8], base: Option<&Base>, out: &mut Buffer) {
    let rest = match (tail, base) {
        // `/a` starts from the root.
        ([first, segments @ ..], _) if SLASHES.contains(*first) => push_path(b"/", segments, out),
        // `?q`, `#f` and an empty tail keep the base's path.
        ([] | [b'?' | b'#', ..], Some(base)) => {
            out.extend_from_slice(base.path());
            if !tail.starts_with(b"?") {
                out.extend_from_slice(base.query());
            }
            tail
        }
        // `a/b` starts from the base's folder.
        _ => push_path(base.map_or(b"/", Base::folder), tail, out),
    };
    let (query, fragment) = split_after_path(rest);
    push_encoded(query, KEPT_IN_QUERY, out);
    push_encoded(fragment, KEPT_IN_FRAGMENT, out);
}

/// <https://url.spec.whatwg.org/#path-state>, starting in `folder`, which starts and ends with a slash. Gives what
/// follows the path.
fn push_path<'a>(folder: &[u8], mut rest: &'a [u8], out: &mut Buffer) -> &'a [u8] {
    let root = out.len();
    out.extend_from_slice(folder);
    loop {
        let (plain, after) = rest.split_at(plain_length(rest, out.ends_with(b"/")));
        if !plain.is_empty() {
            out.extend_from_slice(plain);
        }
        let [byte, others @ ..] = after else { return after };
        rest = others;
        match (byte, dot_segment(after)) {
            (b'?' | b'#', _) => return after,
            (_, Some(DotSegment { is_parent, next })) => {
                if is_parent {
                    let parent = out[root..out.len() - 1].iter().rposition(|&byte| byte == b'/');
                    out.truncate(root + parent.unwrap_or(0) + 1);
                }
                rest = next;
            }
            (b'\\', _) => out.push(b'/'),
            _ => push_encoded(&[*byte], PLAIN_IN_PATH, out),
        }
    }
}

/// How many bytes can be copied as they are. A dot stops the run only at the start of a segment: in `/a/../b`, but not
/// in `/a../b`.
fn plain_length(path: &[u8], mut follows_slash: bool) -> usize {
    let stop = path.iter().position(|&byte| {
        let plain = select_unpredictable(follows_slash, PLAIN_AFTER_SLASH, PLAIN_IN_PATH);
        follows_slash = byte == b'/';
        !plain.contains(byte)
    });
    stop.unwrap_or(path.len())
}

/// The path segment `.` or `..`.
struct DotSegment<'a> {
    /// Whether it is `..`.
    is_parent: bool,
    /// What follows the segment and its slash.
    next: &'a [u8],
}

/// The dot segment at the start of `text`, if there is one.
fn dot_segment(text: &[u8]) -> Option<DotSegment<'_>> {
    let after_one = strip_dot(text)?;
    let after_two = strip_dot(after_one);
    let is_parent = after_two.is_some();
    match after_two.unwrap_or(after_one) {
        [slash, next @ ..] if SLASHES.contains(*slash) => Some(DotSegment { is_parent, next }),
        next @ ([] | [b'?' | b'#', ..]) => Some(DotSegment { is_parent, next }),
        _ => None,
    }
}

/// What follows a leading `.` or `%2e`, either of which spells a dot segment.
fn strip_dot(segment: &[u8]) -> Option<&[u8]> {
    match segment {
        [b'.', rest @ ..] | [b'%', b'2', b'e' | b'E', rest @ ..] => Some(rest),
        _ => None,
    }
}
