//! The value of `allowHosts`, `blockHosts` or `trustHosts`: hosts, of which some count only on a scheme, port or path.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::entry::{HostEntry, Origin, Port};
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
    /// No entry with a path matches. The fast path reads none.
    Unread,
    /// Every entry with a path matches. A connection has none, and each request on it is judged by itself.
    Any,
    Is(&'a [u8]),
}

/// How much a matching entry states besides its host. A scheme brings its default port along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stated {
    Host,
    Port,
    SchemeAndPort,
}

/// The entries of one member and origin.
#[derive(Debug)]
struct Limit {
    origin: Origin,
    has_any_path: bool,
    paths: Option<Box<PathSet>>,
}

/// Most lists have only hosts, and pay nothing for the rest.
#[derive(Debug, Default)]
pub struct HostList {
    whole: HostSet,
    limited: HostSet,
    /// For each member of `limited`.
    limits: HashMap<Member, SmallVec<[Limit; 1]>>,
    has_paths: bool,
    limit_bytes: usize,
}

impl HostList {
    /// See [`HostSet::with_room_for`].
    pub(super) fn with_room_for(entries: &str) -> Self {
        // A long list is as a rule all of one kind.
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
        HostEntry::parse(text, Covers::ITSELF).map(|entry| self.insert(&entry))
    }

    /// [`Self::add`] for `blockHosts`. A server takes too many spellings of a path for a block to hold.
    pub(super) fn add_without_path(&mut self, text: &str) -> Option<()> {
        HostEntry::parse(text, Covers::ITSELF)
            .filter(|entry| entry.path.is_empty())
            .map(|entry| self.insert(&entry))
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
            let index = limits.iter().position(|limit| limit.origin == entry.origin).unwrap_or_else(|| {
                memory::or_unwind(limits.try_reserve(1));
                limits.push(Limit { origin: entry.origin, has_any_path: false, paths: None });
                limits.len() - 1
            });
            limits[index].has_any_path |= entry.path.is_empty();
            if !entry.path.is_empty() {
                limits[index].paths.get_or_insert_default().add(&entry.path);
            }
            self.limit_bytes += entry.path.len() + usize::from(!entry.path.is_empty()) * size_of::<PathSet>();
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, target: HostKey, access: &Access) -> bool {
        if self.limits.is_empty() { self.whole.has(target) } else { self.stated(target, access).is_some() }
    }

    /// The most that a matching entry states, if any matches.
    #[inline(never)]
    pub(super) fn stated(&self, target: HostKey, access: &Access) -> Option<Stated> {
        let mut most = (!self.whole.is_empty() && self.whole.has(target)).then_some(Stated::Host);
        self.limited.any_match(target, |member| {
            for limit in self.limits.get(&member).into_iter().flatten() {
                most = most.max(limit.stated(access));
            }
            false
        });
        most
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
        let matches = scheme.is_none_or(|scheme| scheme == access.scheme)
            && !matches!(port, Port::Is(port) if port != access.port)
            && (self.has_any_path || has_path());
        matches.then_some(match (scheme, port) {
            (Some(_), _) => Stated::SchemeAndPort,
            (None, Port::Unstated) => Stated::Host,
            (None, _) => Stated::Port,
        })
    }
}
