//! The value of `allowHosts`, `blockHosts` or `trustHosts`: hosts, of which some count only on a scheme, port or path.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::entry::{HostEntry, Hosts, Origin, Port};
use super::host_set::{HostKey, HostSet, Member};
use super::name_set::Covers;
use super::path_set::PathSet;
use crate::memory;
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

/// All the entries that have the same host, scheme and port, such as `example.com:8080/a` and `example.com:8080/b`.
#[derive(Debug)]
struct Limit {
    origin: Origin,
    /// Whether one of the entries has no path, and so matches every path.
    has_any_path: bool,
    /// Whether one of the entries has a dot before its name, as in `.example.com:8080`.
    has_dot: bool,
    paths: Option<Box<PathSet>>,
}

/// A list of host entries. Most lists have only plain hosts, so those are kept apart and need just one set.
#[derive(Debug, Default)]
pub struct HostList {
    /// The hosts of the entries that have no scheme, port or path.
    whole: HostSet,
    /// The hosts of the other entries.
    limited: HostSet,
    /// The schemes, ports and paths on which each member of `limited` matches.
    limits: HashMap<Member, SmallVec<[Limit; 1]>>,
    has_paths: bool,
    /// About how much memory the paths in `limits` hold.
    limit_bytes: usize,
}

impl HostList {
    /// See [`HostSet::with_room_for`].
    pub(super) fn with_room_for(entries: &str) -> Self {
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

    /// Adds an entry of any form. `None` if it is malformed.
    pub(super) fn add(&mut self, text: &str) -> Option<()> {
        let entry = HostEntry::parse(text, Covers::ITSELF)?;
        self.insert(&entry);
        Some(())
    }

    /// [`Self::add`] for `blockHosts`, which refuses an entry with a path. A server accepts many spellings of one path,
    /// so blocking a path would be easy to get around.
    pub(super) fn add_without_path(&mut self, text: &str) -> Option<()> {
        let entry = HostEntry::parse(text, Covers::ITSELF)?;
        if !entry.path.is_empty() {
            return None;
        }
        self.insert(&entry);
        Some(())
    }

    fn insert(&mut self, entry: &HostEntry) {
        if entry.is_whole() {
            return self.whole.add(&entry.hosts);
        }
        self.limited.add(&entry.hosts);
        self.has_paths |= !entry.path.is_empty();
        for member in self.limited.members_of(&entry.hosts).into_iter().flatten() {
            memory::or_unwind(self.limits.try_reserve(1));
            let limits = self.limits.entry(member).or_default();
            let index = match limits.iter().position(|limit| limit.origin == entry.origin) {
                Some(index) => index,
                None => {
                    memory::or_unwind(limits.try_reserve(1));
                    limits.push(Limit {
                        origin: entry.origin,
                        has_any_path: false,
                        has_dot: false,
                        paths: None,
                    });
                    limits.len() - 1
                }
            };
            let limit = &mut limits[index];
            limit.has_dot |= matches!(entry.hosts, Hosts::Name(_, Covers::BOTH));
            if entry.path.is_empty() {
                limit.has_any_path = true;
            } else {
                limit.paths.get_or_insert_default().add(&entry.path);
                self.limit_bytes += entry.path.len() + size_of::<PathSet>();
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
            for limit in self.limits.get(&member).into_iter().flatten() {
                most = most.max(limit.stated(access));
            }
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
            let mut limits = self.limits.get(&member).into_iter().flatten();
            found = limits.find(|limit| limit.stated(access).is_some()).map(|limit| HostEntry {
                hosts: member.as_hosts(name, limit.has_dot),
                origin: limit.origin,
                path: Vec::new(),
            });
            found.is_some()
        });
        found
    }

    pub(super) fn covers_subdomains(&self) -> bool {
        self.whole.has_parents() || self.limited.has_parents()
    }

    pub(super) fn has_paths(&self) -> bool {
        self.has_paths
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.whole.heap_bytes() + self.limited.heap_bytes() + self.limits.allocation_size() + self.limit_bytes
    }
}

impl Limit {
    #[inline]
    fn stated(&self, access: &Access) -> Option<Stated> {
        let Origin { scheme, port } = self.origin;
        let has_path = || match access.path {
            Path::Unread => false,
            Path::Any => self.paths.is_some(),
            Path::Is(path) => self.paths.as_ref().is_some_and(|paths| paths.has(path)),
        };
        let has_scheme = scheme.is_none_or(|scheme| scheme == access.scheme);
        let has_port = match port {
            Port::Is(port) => port == access.port,
            Port::Any | Port::Unstated => true,
        };
        let matches = has_scheme && has_port && (self.has_any_path || has_path());
        matches.then_some(match (scheme, port) {
            (Some(_), _) => Stated::SchemeAndPort,
            (None, Port::Unstated) => Stated::Host,
            (None, _) => Stated::Port,
        })
    }
}
