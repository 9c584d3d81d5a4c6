//! A path as a key spells it. The tables of trackers and redirect links list their paths in that spelling.

use super::escapes::{UNRESERVED, push_respelled};
use crate::Buffer;
use crate::matching::matches_name;

/// What [`push_path`] would append. Most paths need no copy, and the others are written to `room`, which must be empty.
pub(crate) fn key_path<'a>(path: &'a [u8], room: &'a mut Buffer) -> &'a [u8] {
    if is_plain(path) {
        return without_slash_unless_root(path);
    }
    push_path(path, room);
    room
}

fn is_plain(path: &[u8]) -> bool {
    path.len() == 1 || memchr::memchr2(b'%', b';', path).is_none()
}

/// `/%61;jsessionid=0A1B/` becomes `/a`.
pub(crate) fn push_path(path: &[u8], out: &mut Buffer) {
    let start = out.len();
    if is_plain(path) {
        return out.extend_from_slice(without_slash_unless_root(path));
    }
    let mut respelled = Buffer::new();
    push_respelled(path, &UNRESERVED, &mut respelled);
    for segment in respelled.split(|&byte| byte == b'/').skip(1) {
        out.push(b'/');
        let segment_start = out.len();
        let mut parts = segment.split(|&byte| byte == b';');
        out.extend_from_slice(parts.next().unwrap_or_default());
        for parameter in parts.filter(|parameter| !matches_name(parameter, "jsessionid=*")) {
            out.push(b';');
            out.extend_from_slice(parameter);
        }
        // `/a/..;jsessionid=1` must not become `/a/..`, which is another path.
        if matches!(&out[segment_start..], b"." | b"..") {
            out.truncate(segment_start);
            out.extend_from_slice(segment);
        }
    }
    out.truncate(start + without_slash_unless_root(&out[start..]).len());
}

pub(crate) fn without_slash_unless_root(mut path: &[u8]) -> &[u8] {
    while let [rest @ .., b'/'] = path
        && !rest.is_empty()
    {
        path = rest;
    }
    path
}
