//! The paths of a list's entries. Each matches itself and what is below it, by whole segments.
//!
//! They are kept as trees with a node for each segment, so a lookup reads a URL's path once, however many paths there
//! are and however long. All trees share two tables, since an allocation for each entry would be slow to make.

use std::num::NonZeroU32;

use hashbrown::HashMap;

use crate::byte_set::ByteSet;
use crate::name_set::{Covers, NameSet};
use crate::url::escapes::push_respelled;
use crate::url::tail;
use crate::{Buffer, memory, percent_decoded};

/// A node of a tree. A root stands for all the paths of one host, scheme and port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

/// Stands for the entry that listed a path.
pub(super) type EntryId = NonZeroU32;

#[derive(Clone, Copy, Debug)]
struct Child {
    node: Node,
    /// The entry whose path ends here. Of the path `/a/b`, there is one for `b` and none for `a`.
    entry: Option<EntryId>,
}

#[derive(Debug)]
pub(super) struct PathSet {
    segments: NameSet,
    /// The key is a node and the id of a segment.
    children: HashMap<(Node, u32), Child>,
    node_count: u32,
}

impl Default for PathSet {
    fn default() -> Self {
        Self { segments: NameSet::case_sensitive(), children: HashMap::new(), node_count: 0 }
    }
}

impl PathSet {
    /// Gives the root of a new, empty tree.
    pub(super) fn new_root(&mut self) -> Node {
        new_node(&mut self.node_count)
    }

    /// `path` starts with a slash, and does not end with one.
    pub(super) fn add(&mut self, root: Node, path: &[u8], entry: EntryId) {
        let mut parent = root;
        let mut segments = path.split(|&byte| byte == b'/').skip(1).peekable();
        while let Some(segment) = segments.next() {
            let segment_id = self.segments.insert(segment, Covers::ITSELF).id;
            memory::or_unwind(self.children.try_reserve(1));
            let new_child = || Child { node: new_node(&mut self.node_count), entry: None };
            let child = self.children.entry((parent, segment_id)).or_insert_with(new_child);
            if segments.peek().is_none() {
                child.entry.get_or_insert(entry);
            }
            parent = child.node;
        }
    }

    /// The entry of a path that this one is, or is below.
    pub(super) fn find(&self, root: Node, path: &[u8]) -> Option<EntryId> {
        let segments = path.strip_prefix(b"/")?;
        let mut parent = root;
        for segment in segments.split(|&byte| byte == b'/') {
            let child = self.children.get(&(parent, self.segments.id(segment, Covers::ITSELF)?))?;
            if child.entry.is_some() {
                return child.entry;
            }
            parent = child.node;
        }
        None
    }

    pub(super) fn is_empty(&self) -> bool {
        self.children.is_empty()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.segments.heap_bytes() + self.children.allocation_size()
    }
}

fn new_node(count: &mut u32) -> Node {
    *count = memory::or_unwind(count.checked_add(1).ok_or(()));
    Node(*count)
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
pub(super) fn respell(path: &[u8], out: &mut Buffer) {
    push_respelled(path, &ByteSet::ALPHANUMERIC, out);
}

/// Whether some server would see a `..` segment: in `/a/..%2Fb`, `/a/..%5Cb` or `/a/..;x/b`.
pub(super) fn may_climb(path: &[u8]) -> bool {
    percent_decoded(path)
        .split(|byte| b"/\\".contains(byte))
        .any(|segment| matches!(segment, b".." | [b'.', b'.', b';', ..]))
}
