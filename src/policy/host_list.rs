//! The value of `allowHosts`, `blockHosts` or `trustHosts`: hosts, of which some count only on a scheme, port or path.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::entry::{HostEntry, Hosts, Origin, Port};
use super::host_set::{HostKey, HostSet, Member};
use super::options::{Parsed, add_each};
use super::path_set::{Node, PathSet};
use crate::memory;
use crate::name_set::Covers;
use crate::url::Scheme;

/// How a host is reached.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub(super) scheme: Scheme,
    pub(super) port: u16,
    pub(super) path: Path<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    /// The caller has not read the path, as on the fast path, or cannot be sure of it. No entry with a path matches.
    Unread,
    /// Every entry with a path matches. This is for a connection, which has no path. Each request on it is judged by
    /// itself.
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
    /// Whether one of the entries has no path, and so matches every path.
    has_any_path: bool,
    /// Whether one of the entries has a dot before its name, as in `.example.com:8080`.
    has_dot: bool,
    /// The root of the entries' paths in [`HostList::paths`].
    paths: Option<Node>,
}

/// A list of host entries. Most lists have only plain hosts, so those are kept apart and need just one set.
#[derive(Debug, Default)]
pub struct HostList {
    /// The hosts of the entries that have no scheme, port or path.
    whole: HostSet,
    /// The hosts of the other entries.
    limited: HostSet,
    /// The schemes, ports and paths on which each member of `limited` matches.
    limits: HashMap<(Member, Origin), Limit>,
    /// The [`form`] of each origin in `limits`. A lookup tries no other.
    forms: u8,
    paths: PathSet,
}

impl HostList {
    /// Reads entries of any form, one a line.
    pub(super) fn read(entries: &str) -> Parsed<Self> {
        Self::read_if(entries, |_| true)
    }

    /// [`Self::read`] for `blockHosts`, which refuses an entry with a path. A server accepts many spellings of one
    /// path, so blocking a path would be easy to get around.
    pub(super) fn read_without_paths(entries: &str) -> Parsed<Self> {
        Self::read_if(entries, |entry| entry.path.is_empty())
    }

    fn read_if(entries: &str, is_allowed: fn(&HostEntry) -> bool) -> Parsed<Self> {
        let mut list = Self::with_room_for(entries);
        // Adding to a large set misses the processor's cache. With no parsing between them, those misses overlap.
        let mut batch = SmallVec::<[Hosts; 64]>::new();
        add_each(entries, |text| {
            let entry = HostEntry::parse(text, Covers::ITSELF).filter(is_allowed)?;
            if entry.is_whole() {
                batch.push(entry.hosts);
            } else {
                list.insert_limited(&entry);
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
    fn with_room_for(entries: &str) -> Self {
        // The entries of a long list are usually all of one kind, so the first decides which set gets the room.
        let first = entries.split('\n').next().and_then(|first| HostEntry::parse(first, Covers::ITSELF));
        let mut list = Self::default();
        if first.is_none_or(|first| first.is_whole()) {
            list.whole = HostSet::with_room_for(entries);
        } else {
            list.limited = HostSet::with_room_for(entries);
            memory::or_unwind(
                list.limits.try_reserve(memchr::memchr_iter(b'\n', entries.as_bytes()).count()),
            );
        }
        list
    }

    #[inline(never)]
    fn insert_limited(&mut self, entry: &HostEntry) {
        self.forms |= form(entry.origin);
        for member in self.limited.add(&entry.hosts).into_iter().flatten() {
            memory::or_unwind(self.limits.try_reserve(1));
            let limit = self.limits.entry((member, entry.origin)).or_default();
            limit.has_dot |= matches!(entry.hosts, Hosts::Name(_, Covers::BOTH));
            if entry.path.is_empty() {
                limit.has_any_path = true;
            } else {
                let root = *limit.paths.get_or_insert_with(|| self.paths.new_root());
                self.paths.add(root, &entry.path);
            }
        }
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

    /// One entry that matches, in a list whose entries have no path.
    pub(super) fn matching_entry<'a>(&self, target: HostKey<'a>, access: &Access) -> Option<HostEntry<'a>> {
        if let Some(hosts) = self.whole.matching(target) {
            return Some(hosts.into());
        }
        let mut found = None;
        self.limited.any_match(target, |member, name| {
            found = self.matching_limit(member, access).map(|(origin, limit)| HostEntry {
                hosts: member.as_hosts(name, limit.has_dot),
                origin,
                path: Vec::new(),
            });
            found.is_some()
        });
        found
    }

    /// Of this member's entries that match, those that state the most.
    #[inline(never)]
    fn matching_limit(&self, member: Member, access: &Access) -> Option<(Origin, &Limit)> {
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
            self.has_path(limit, access.path).then_some((origin, limit))
        })
    }

    fn has_path(&self, limit: &Limit, path: Path) -> bool {
        limit.has_any_path
            || match path {
                Path::Unread => false,
                Path::Any => limit.paths.is_some(),
                Path::Is(path) => limit.paths.is_some_and(|root| self.paths.has(root, path)),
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
        self.whole.heap_bytes() + self.limited.heap_bytes() + limits + self.paths.heap_bytes()
    }
}

/// A bit for the way in which an origin is written. `https://a.com` and `http://a.com:8080` have the same.
#[inline]
fn form(origin: Origin) -> u8 {
    let port_bit = match origin.port {
        Port::Unstated => 0b001,
        Port::Any => 0b010,
        Port::Is(_) => 0b100,
    };
    if origin.scheme.is_some() { port_bit << 3 } else { port_bit }
}
