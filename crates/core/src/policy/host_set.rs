//! A set of names, wildcards and address blocks. A lookup does not slow down as it grows.

use std::borrow::Cow;
use std::net::IpAddr;

use hashbrown::HashSet;
use ipnet::IpNet;

use super::entry::{self, Hosts};
use crate::endings::Endings;
use crate::memory;
use crate::name_set::{Covers, NameSet};

/// A host to look up.
#[derive(Clone, Copy)]
pub(super) enum HostKey<'a> {
    /// ASCII, in any case, without a trailing dot.
    Name(&'a [u8]),
    Address(IpAddr),
}

/// Stands for one member of a set. A name is given by its [`NameSet::id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Member {
    Name(u32),
    SubdomainsOf(u32),
    Block(IpNet),
}

/// The hosts of a list, or the value of `allowAddresses`.
#[derive(Debug, Default)]
pub struct HostSet {
    names: NameSet,
    /// Those of the names that cover their subdomains.
    parents: Endings,
    /// Whether some name does not, and so is not in `parents`.
    has_exact_names: bool,
    /// The length of the longest name that covers its subdomains. A lookup skips any longer suffix of a host, so its
    /// time stays linear even for a host of very many labels.
    longest_parent: usize,
    blocks: HashSet<IpNet>,
    /// Each length that some block has.
    prefix_lengths: Vec<u8>,
}

impl HostSet {
    /// An empty set that will not have to grow for these entries, one a line, if they are names.
    pub(super) fn with_room_for(entries: &str) -> Self {
        let count = memchr::memchr_iter(b'\n', entries.as_bytes()).count();
        let mut set = Self { parents: Endings::with_room_for(count), ..Self::default() };
        set.names.reserve(count, entries.len());
        set
    }

    /// Gives the members that stand for these hosts.
    pub(super) fn add(&mut self, hosts: &Hosts) -> [Option<Member>; 2] {
        match *hosts {
            Hosts::Name(ref name, covers) => {
                self.note_name(name, covers);
                let id = self.names.insert(name, covers).id;
                [
                    covers.includes(Covers::ITSELF).then_some(Member::Name(id)),
                    covers.includes(Covers::SUBDOMAINS).then_some(Member::SubdomainsOf(id)),
                ]
            }
            Hosts::Block(block) => {
                self.insert_block(block);
                [Some(Member::Block(block)), None]
            }
        }
    }

    pub(super) fn add_all(&mut self, batch: &[Hosts]) {
        for hosts in batch {
            match *hosts {
                Hosts::Name(ref name, covers) => self.note_name(name, covers),
                Hosts::Block(block) => self.insert_block(block),
            }
        }
        self.names.insert_all(batch.iter().filter_map(|hosts| match hosts {
            Hosts::Name(name, covers) => Some((&name[..], *covers)),
            Hosts::Block(_) => None,
        }));
    }

    /// Keeps up what a lookup reads before it turns to `names`.
    fn note_name(&mut self, name: &[u8], covers: Covers) {
        if covers.includes(Covers::SUBDOMAINS) {
            self.longest_parent = self.longest_parent.max(name.len());
            self.parents.add(name);
        } else {
            self.has_exact_names = true;
        }
    }

    fn insert_block(&mut self, block: IpNet) {
        if !self.prefix_lengths.contains(&block.prefix_len()) {
            memory::append(&mut self.prefix_lengths, &[block.prefix_len()]);
        }
        memory::or_unwind(self.blocks.try_reserve(1));
        self.blocks.insert(block);
    }

    /// Adds an address or a CIDR block. `None` for anything else.
    pub(super) fn add_block(&mut self, text: &str) -> Option<()> {
        self.insert_block(entry::parse_block(text)?);
        Some(())
    }

    #[inline(always)]
    pub(super) fn has(&self, target: HostKey) -> bool {
        self.any_match(target, |_, _| true)
    }

    /// One of the added hosts that matches, in the form that it was added in.
    pub(super) fn matching<'a>(&self, target: HostKey<'a>) -> Option<Hosts<'a>> {
        let mut found = None;
        self.any_match(target, |member, name| {
            let as_added = |part| {
                let mut wholes = [Covers::BOTH_UNPREFIXED, Covers::BOTH].into_iter();
                let covers = wholes.find(|&covers| self.names.has(name, covers)).unwrap_or(part);
                Hosts::Name(Cow::Borrowed(name), covers)
            };
            found = Some(match member {
                Member::Name(_) => as_added(Covers::ITSELF),
                Member::SubdomainsOf(_) => as_added(Covers::SUBDOMAINS),
                Member::Block(block) => Hosts::Block(block),
            });
            true
        });
        found
    }

    /// Whether `test` holds for some member that matches. It also gets the member's name, which is empty for a block.
    #[inline(always)]
    pub(super) fn any_match<'a>(
        &self,
        target: HostKey<'a>,
        mut test: impl FnMut(Member, &'a [u8]) -> bool,
    ) -> bool {
        match target {
            HostKey::Name(name) => {
                let may_have_parent = self.has_parents() && self.parents.may_end(name);
                let matches_itself = (may_have_parent || self.has_exact_names)
                    && self.names.id(name, Covers::ITSELF).is_some_and(|id| test(Member::Name(id), name));
                matches_itself || (may_have_parent && self.any_parent(name, test))
            }
            HostKey::Address(address) => self.any_block(address, |member| test(member, b"")),
        }
    }

    #[inline(never)]
    fn any_parent<'a>(&self, name: &'a [u8], mut test: impl FnMut(Member, &'a [u8]) -> bool) -> bool {
        // The suffix after any earlier dot is longer than every listed parent.
        let earliest_dot = name.len().saturating_sub(self.longest_parent + 1);
        let dots = (earliest_dot..name.len()).filter(|&at| name[at] == b'.');
        dots.map(|dot| &name[dot + 1..]).any(|parent| {
            self.names.id(parent, Covers::SUBDOMAINS).is_some_and(|id| test(Member::SubdomainsOf(id), parent))
        })
    }

    #[inline(never)]
    fn any_block(&self, address: IpAddr, mut test: impl FnMut(Member) -> bool) -> bool {
        let blocks =
            self.prefix_lengths.iter().flat_map(|&length| IpNet::new(address.to_canonical(), length));
        blocks
            .map(|block| block.trunc())
            .any(|block| self.blocks.contains(&block) && test(Member::Block(block)))
    }

    /// Whether some name covers its subdomains.
    pub(super) fn has_parents(&self) -> bool {
        self.longest_parent > 0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty() && self.blocks.is_empty()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.names.heap_bytes() + self.parents.heap_bytes() + self.blocks.allocation_size()
    }
}
