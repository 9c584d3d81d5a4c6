//! The value of `allowHosts`, `blockHosts` or `trustHosts`: hosts, of which some count only on a scheme, port or path.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::blocked_path;
use super::entry::{HostEntry, Hosts, ListUse, Origin, Port};
use super::host_set::{HostKey, HostSet, Member};
use super::option_error::{Parsed, add_each};
use super::path_set::{self, EntryId, Node, PathSet};
use crate::url::{Scheme, Url};
use crate::{Buffer, memory, name_set};

/// How a host is reached.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub(super) scheme: Scheme,
    pub(super) port: u16,
    pub(super) path: Path<'a>,
}

pub(super) fn access_to<'a>(url: &Url, path: Path<'a>) -> Access<'a> {
    Access { scheme: url.scheme, port: url.port, path }
}

#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    /// The caller has not read the path, as on the fast path, or cannot be sure of it. Every entry with a path then
    /// counts against the URL: it blocks, and does not allow.
    Unread,
    /// Every entry with a path counts in the host's favour. This is for a connection, which has no path. Each request
    /// on it is judged by itself.
    Any,
    /// The URL's path.
    Is(&'a [u8]),
}

/// How much a matching entry states besides its host, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stated {
    /// `example.com`
    Host,
    /// `example.com:8080` or `example.com:*`
    Port,
    /// `https://example.com:8443`, or `https://example.com`, since a scheme implies its default port.
    SchemeAndPort,
}

impl Stated {
    fn by(origin: Origin) -> Self {
        match (origin.scheme, origin.port) {
            (Some(_), _) => Self::SchemeAndPort,
            (None, Port::Unstated) => Self::Host,
            (None, _) => Self::Port,
        }
    }
}

/// All the entries that have the same host, scheme and port, such as `example.com:8080/a` and `example.com:8080/b`.
#[derive(Debug, Default)]
struct Limit {
    /// One of the entries that has no path, and so matches every path.
    without_path: Option<EntryId>,
    /// The root of the entries' paths in [`HostList::paths`], and the first of those entries.
    paths: Option<(Node, EntryId)>,
}

/// A list of host entries. Most lists have only plain hosts, so those are kept apart and need just one set.
#[derive(Debug)]
pub struct HostList {
    purpose: ListUse,
    /// The hosts of the entries that have no scheme, port or path.
    whole: HostSet,
    /// The hosts of the other entries.
    limited: HostSet,
    /// The schemes, ports and paths on which each member of `limited` matches.
    limits: HashMap<(Member, Origin), Limit>,
    /// The [`form`] of each origin in `limits`. A lookup tries no other.
    forms: u8,
    paths: PathSet,
    /// To block, the entries of `limited` as they were written, so that a refusal can name one. A line feed comes
    /// before each, and its id is where it starts.
    written: Vec<u8>,
}

impl HostList {
    /// Reads entries of any form, one a line.
    pub(super) fn read(entries: &str, purpose: ListUse) -> Parsed<Self> {
        let mut list = Self::with_room_for(entries, purpose);
        let mut batch = SmallVec::<[Hosts; name_set::BATCH]>::new();
        add_each(entries, |text| {
            // Most entries are only a host. Making a whole `HostEntry` of each would take a tenth longer.
            if let Some(hosts) = Hosts::parse_alone(text, purpose.unprefixed()) {
                batch.push(hosts);
            } else {
                let mut entry = HostEntry::parse_parts(text, purpose.unprefixed()).ok()?;
                entry.adapt_to(purpose)?;
                if entry.is_whole() { batch.push(entry.hosts) } else { list.insert_limited(&entry, text) }
            }
            if batch.len() == batch.inline_size() {
                list.whole.add_all(&batch);
                batch.clear();
            }
            Some(())
        })?;
        list.whole.add_all(&batch);
        Ok(list)
    }

    /// See [`HostSet::with_room_for`].
    fn with_room_for(entries: &str, purpose: ListUse) -> Self {
        // The entries of a long list are usually all of one kind, so its ends decide which set gets the room.
        let ends = [entries.lines().next(), entries.lines().next_back()];
        let is_whole = |text: Option<&str>| {
            text.and_then(|text| parse(text, purpose)).is_none_or(|entry| entry.is_whole())
        };
        let mut list = Self {
            purpose,
            whole: HostSet::default(),
            limited: HostSet::default(),
            limits: HashMap::new(),
            forms: 0,
            paths: PathSet::default(),
            written: Vec::new(),
        };
        if ends.into_iter().any(is_whole) {
            list.whole = HostSet::with_room_for(entries);
        } else {
            list.limited = HostSet::with_room_for(entries);
            // A plain name that blocks makes two members: itself, and its subdomains.
            let members = if purpose == ListUse::Block { 2 } else { 1 };
            memory::or_unwind(
                list.limits.try_reserve(memchr::memchr_iter(b'\n', entries.as_bytes()).count() * members),
            );
        }
        list
    }

    fn insert_limited(&mut self, entry: &HostEntry, text: &str) {
        let id = EntryId::MIN.saturating_add(memory::or_unwind(u32::try_from(self.written.len())));
        let mut folded = Buffer::new();
        let mut path = &entry.path[..];
        if self.purpose == ListUse::Block {
            memory::append(&mut self.written, b"\n");
            memory::append(&mut self.written, text.as_bytes());
            if !path.is_empty() {
                blocked_path::fold(path, &mut folded).expect("`adapt_to` has checked the path");
                path = &folded;
            }
        }
        self.forms |= form(entry.origin);
        for member in self.limited.add(&entry.hosts).into_iter().flatten() {
            memory::or_unwind(self.limits.try_reserve(1));
            let limit = self.limits.entry((member, entry.origin)).or_default();
            if path.is_empty() {
                limit.without_path = Some(id);
            } else {
                let (root, _) = *limit.paths.get_or_insert_with(|| (self.paths.new_root(), id));
                self.paths.add(root, path, id);
            }
        }
    }

    /// Whether an entry has this host with no scheme, port or path.
    pub(super) fn has_whole(&self, target: HostKey) -> bool {
        self.whole.has(target)
    }

    /// Whether any entry has this host.
    pub(super) fn has_any_part(&self, target: HostKey) -> bool {
        [&self.whole, &self.limited].iter().any(|hosts| hosts.has(target))
    }

    #[inline(always)]
    pub(super) fn has(&self, target: HostKey, access: &Access) -> bool {
        if self.limits.is_empty() { self.whole.has(target) } else { self.stated(target, access).is_some() }
    }

    /// The most that a matching entry states, if any matches.
    #[inline(never)]
    pub(super) fn stated(&self, target: HostKey, access: &Access) -> Option<Stated> {
        let matches_whole = !self.whole.is_empty() && self.whole.has(target);
        let mut most = matches_whole.then_some(Stated::Host);
        // The closure always returns false, so that `any_match` goes on to visit every member that matches.
        self.limited.any_match(target, |member, _| {
            most = most.max(self.matching_limit(member, access).map(|(origin, _)| Stated::by(origin)));
            false
        });
        most
    }

    /// One entry that matches, in a list that blocks.
    pub(super) fn matching_block<'a>(
        &'a self,
        target: HostKey<'a>,
        access: &Access,
    ) -> Option<HostEntry<'a>> {
        if let Some(hosts) = self.whole.matching(target) {
            return Some(hosts.into());
        }
        let mut found = None;
        self.limited.any_match(target, |member, _| {
            found = self.matching_limit(member, access);
            found.is_some()
        });
        let (_, id) = found?;
        let written = self.written[id.get() as usize..].split(|&byte| byte == b'\n').next()?;
        parse(str::from_utf8(written).ok()?, self.purpose)
    }

    /// Of this member's entries that match, one that states the most.
    fn matching_limit(&self, member: Member, access: &Access) -> Option<(Origin, EntryId)> {
        // Every origin that an entry could have and still match, from the one that states the most.
        let origins = [
            Origin { scheme: Some(access.scheme), port: Port::Is(access.port) },
            Origin { scheme: Some(access.scheme), port: Port::Any },
            Origin { scheme: None, port: Port::Is(access.port) },
            Origin { scheme: None, port: Port::Any },
            Origin { scheme: None, port: Port::Unstated },
        ];
        origins.into_iter().filter(|&origin| self.forms & form(origin) != 0).find_map(|origin| {
            let limit = self.limits.get(&(member, origin))?;
            Some((origin, limit.without_path.or_else(|| self.matching_path(limit.paths?, access.path))?))
        })
    }

    /// A path that is in doubt is blocked by any entry with a path, and allowed by none.
    fn matching_path(&self, (root, first): (Node, EntryId), path: Path) -> Option<EntryId> {
        let mut spelt = Buffer::new();
        match (self.purpose, path) {
            (ListUse::Allow, Path::Any) | (ListUse::Block, Path::Unread) => Some(first),
            (ListUse::Allow, Path::Unread) | (ListUse::Block, Path::Any) => None,
            (ListUse::Allow, Path::Is(path)) => {
                path_set::respell(path, &mut spelt);
                self.paths.find(root, &spelt).filter(|_| !path_set::may_climb(path))
            }
            (ListUse::Block, Path::Is(path)) => match blocked_path::fold(path, &mut spelt) {
                Some(()) => self.paths.find(root, &spelt),
                None => Some(first),
            },
        }
    }

    pub(super) fn covers_subdomains(&self) -> bool {
        self.whole.has_parents() || self.limited.has_parents()
    }

    pub(super) fn has_paths(&self) -> bool {
        !self.paths.is_empty()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let limits = self.limits.allocation_size();
        self.whole.heap_bytes()
            + self.limited.heap_bytes()
            + limits
            + self.paths.heap_bytes()
            + self.written.capacity()
    }
}

fn parse(text: &str, purpose: ListUse) -> Option<HostEntry<'_>> {
    let mut entry = HostEntry::parse(text, purpose.unprefixed())?;
    entry.adapt_to(purpose).map(|()| entry)
}

/// A bit for the way in which an origin is written. `https://a.com` and `http://a.com:8080` have the same.
fn form(origin: Origin) -> u8 {
    let port_bit = match origin.port {
        Port::Unstated => 0b001,
        Port::Any => 0b010,
        Port::Is(_) => 0b100,
    };
    if origin.scheme.is_some() { port_bit << 3 } else { port_bit }
}
