//! The paths of a list's entries. Each matches itself and what is below it, by whole segments.

use hashbrown::HashSet;

use crate::byte_set::ByteSet;
use crate::url::escapes::push_respelled;
use crate::url::tail;
use crate::{Buffer, memory, percent_decoded};

#[derive(Debug, Default)]
pub(super) struct PathSet {
    paths: HashSet<Vec<u8>>,
    /// The length of the longest path. A lookup tries no longer prefix, so a URL with many segments takes linear time.
    longest: usize,
}

impl PathSet {
    /// `path` is from [`parse`].
    pub(super) fn add(&mut self, path: &[u8]) {
        memory::or_unwind(self.paths.try_reserve(1));
        self.paths.insert(memory::copy(path));
        self.longest = self.longest.max(path.len());
    }

    pub(super) fn has(&self, path: &[u8]) -> bool {
        let mut start = Buffer::new();
        // Respelling makes at least one byte of every three, so this much covers the longest path and the byte after
        // it. If the cut splits an escape, that escape lies beyond both.
        let needed = path.len().min(3 * (self.longest + 2));
        respell(&path[..needed], &mut start);
        let mut segment_ends = (1..=start.len().min(self.longest))
            .filter(|&end| start.get(end).is_none_or(|&byte| byte == b'/'));
        segment_ends.any(|end| self.paths.contains(&start[..end])) && !may_climb(path)
    }
}

/// An entry's path, as an `href` would have it: `/team`, `/team/` and `/team/*` all give `/team`. `None` for one that
/// would silently match less than its author meant, or nothing: `/team*`, `/*/a`, `/a?b`, `/a/..`.
pub(super) fn parse(written: &str) -> Option<Vec<u8>> {
    let written = written.strip_suffix("/*").unwrap_or(written);
    let is_no_path_character = |character: char| "*?#".contains(character) || character.is_control();
    if written.contains(is_no_path_character) || written.ends_with(' ') || may_climb(written.as_bytes()) {
        return None;
    }
    let (mut serialized, mut respelled) = (Buffer::new(), Buffer::new());
    tail::serialize(written.as_bytes(), None, &mut serialized);
    respell(&serialized, &mut respelled);
    let length = respelled.iter().rposition(|&byte| byte != b'/').map_or(0, |last| last + 1);
    Some(memory::copy(&respelled[..length]))
}

/// Decodes the escapes of letters and digits, and puts the others in capitals: `%74eam%2f` becomes `team%2F`.
fn respell(path: &[u8], out: &mut Buffer) {
    push_respelled(path, &ByteSet::ALPHANUMERIC, out);
}

/// Whether some server would see a `..` segment: in `/a/..%2Fb`, `/a/..%5Cb` or `/a/..;x/b`.
fn may_climb(path: &[u8]) -> bool {
    percent_decoded(path)
        .split(|byte| b"/\\".contains(byte))
        .any(|segment| matches!(segment, b".." | [b'.', b'.', b';', ..]))
}
