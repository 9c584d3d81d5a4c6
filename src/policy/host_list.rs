//! A list of names, wildcards and address blocks. A lookup does not slow down as it grows.

use std::borrow::Cow;
use std::net::IpAddr;

use hashbrown::HashSet;
use ipnet::IpNet;

use super::name_set::{Covers, NameSet};
use crate::byte_set::ByteSet;
use crate::host::{Host, ipv6};
use crate::memory;

const STRAY_PUNCTUATION: ByteSet = ByteSet::of(b"*,;\"'");

/// One entry of a list, in canonical form.
pub(super) enum Entry<'a> {
    /// `example.com`, `*.example.com` or `.example.com`.
    Name(Cow<'a, [u8]>, Covers),
    /// `192.0.2.0/24`, or one address as a block of its own.
    Block(IpNet),
}

impl<'a> Entry<'a> {
    /// `plain` is what a name with no prefix covers.
    pub(super) fn parse(text: &'a str, plain: Covers) -> Option<Self> {
        for covers in [Covers::SUBDOMAINS, Covers::BOTH] {
            if let Some(name) = text.strip_prefix(covers.prefix()) {
                return Some(Self::Name(parse_name(name)?, covers));
            }
        }
        parse_name(text).map(|name| Self::Name(name, plain)).or_else(|| parse_block(text).map(Self::Block))
    }
}

/// The value of `allowHosts`, `blockHosts` or `allowAddresses`.
#[derive(Debug, Default)]
pub struct HostList {
    names: NameSet,
    /// The longest name that covers its subdomains. No longer suffix of a host is looked up, which keeps a host of
    /// many labels linear.
    longest_parent: usize,
    blocks: HashSet<IpNet>,
    /// Each length that some block has.
    prefix_lengths: Vec<u8>,
}

impl HostList {
    /// An empty list that will not have to grow for these entries, one a line, if they are names.
    pub(super) fn with_room_for(entries: &str) -> Self {
        let mut list = Self::default();
        list.names.reserve(memchr::memchr_iter(b'\n', entries.as_bytes()).count(), entries.len());
        list
    }

    /// Adds an entry of any form. `None` if it is malformed.
    pub(super) fn add(&mut self, entry: &str) -> Option<()> {
        match Entry::parse(entry, Covers::ITSELF)? {
            Entry::Name(name, covers) => self.add_name(&name, covers),
            Entry::Block(block) => self.insert_block(block),
        }
        Some(())
    }

    pub(super) fn add_name(&mut self, name: &[u8], covers: Covers) {
        if covers.includes(Covers::SUBDOMAINS) {
            self.longest_parent = self.longest_parent.max(name.len());
        }
        self.names.insert(name, covers);
    }

    /// Adds an address or a CIDR block. `None` for anything else.
    pub(super) fn add_block(&mut self, entry: &str) -> Option<()> {
        parse_block(entry).map(|block| self.insert_block(block))
    }

    fn insert_block(&mut self, block: IpNet) {
        if !self.prefix_lengths.contains(&block.prefix_len()) {
            self.prefix_lengths.push(block.prefix_len());
        }
        memory::or_unwind(self.blocks.try_reserve(1));
        self.blocks.insert(block);
    }

    /// `name` is ASCII, in any case, without a trailing dot.
    #[inline(always)]
    pub(super) fn has_name(&self, name: &[u8]) -> bool {
        self.names.has(name, Covers::ITSELF) || self.longest_parent > 0 && self.has_parent_of(name)
    }

    fn has_parent_of(&self, name: &[u8]) -> bool {
        let first = name.len().saturating_sub(self.longest_parent + 1);
        (first..name.len()).any(|at| name[at] == b'.' && self.names.has(&name[at + 1..], Covers::SUBDOMAINS))
    }

    pub(super) fn has_address(&self, address: IpAddr) -> bool {
        let mut blocks =
            self.prefix_lengths.iter().flat_map(|&length| IpNet::new(address.to_canonical(), length));
        blocks.any(|block| self.blocks.contains(&block.trunc()))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.names.heap_bytes() + self.blocks.allocation_size()
    }
}

/// A listed name in canonical form. The Standard would take `*x.com`, `..x.com` or `a.com,b.com` as a host, but as an
/// entry it would silently match nothing that its author meant.
pub(super) fn parse_name(entry: &str) -> Option<Cow<'_, [u8]>> {
    let Host::Domain(domain) = Host::parse(entry.as_bytes()).ok()? else { return None };
    let name = domain.name().strip_suffix(b".").unwrap_or(domain.name());
    let is_meant =
        |label: &[u8]| !label.is_empty() && !label.iter().any(|&byte| STRAY_PUNCTUATION.contains(byte));
    let canonical = || if name == entry.as_bytes() { entry.as_bytes().into() } else { name.to_vec().into() };
    name.split(|&byte| byte == b'.').all(is_meant).then(canonical)
}

fn parse_block(entry: &str) -> Option<IpNet> {
    let (written, prefix) =
        entry.split_once('/').map_or((entry, None), |(written, prefix)| (written, Some(prefix)));
    let address = ipv6::parse(written.as_bytes())
        .map(IpAddr::V6)
        .or_else(|| Host::parse(written.as_bytes()).ok()?.address())?;
    let Some(prefix) = prefix else { return Some(address.to_canonical().into()) };
    // To the host parser `10/8` starts at 0.0.0.10, which nobody means.
    if address.is_ipv4() && written.split_terminator('.').count() != 4 || prefix.starts_with('+') {
        return None;
    }
    let length: u8 = prefix.parse().ok()?;
    let block = match length.checked_sub(96) {
        Some(ipv4_length) if address.to_canonical() != address => {
            IpNet::new(address.to_canonical(), ipv4_length)
        }
        _ => IpNet::new(address, length),
    };
    Some(block.ok()?.trunc())
}
