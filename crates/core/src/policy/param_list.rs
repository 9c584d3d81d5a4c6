//! Names of query parameters, matched in any case. A name that ends in `*` matches all that start with the rest.

use super::entry;
use crate::host::labels::MAX_NAME;
use crate::name_set::{Covers, NameSet};
use crate::url::pairs::space_as_plus;
use crate::{Buffer, memory};

/// The value of `removeParams` or `keepParams`, in which an entry may name a site: `example.com?user_id`.
#[derive(Debug, Default)]
pub struct SiteParamList {
    on_any_site: ParamList,
    /// The entries that name a site, each with its site in canonical form.
    on_one_site: ParamList,
    sites: NameSet,
}

/// The host of the URL that has a parameter.
#[derive(Clone, Copy)]
pub(crate) struct ParamHost<'a> {
    pub(crate) name: &'a [u8],
    /// A key's host has lost its `www.`, so `www.example.com?a` must apply to a key on `example.com`.
    pub(crate) is_of_key: bool,
}

/// The value of `onlyParams`, or the names of a table.
#[derive(Debug, Default)]
pub struct ParamList {
    names: ShapedSet,
    /// The entries that end in `*`, without it.
    prefixes: ShapedSet,
    /// Each length that some prefix has, in rising order. A lookup tries only these.
    prefix_lengths: Vec<usize>,
}

/// A set that rules out most other names by their first letter and their length, which is quicker than hashing them.
#[derive(Debug, Default)]
struct ShapedSet {
    members: NameSet,
    /// A bit for the [`shape`] of each member.
    shapes: [u32; 32],
}

impl SiteParamList {
    /// `None` for an entry whose site or name is malformed.
    pub(super) fn add(&mut self, entry: &str) -> Option<()> {
        let Some((site, name)) = entry.split_once('?') else { return self.on_any_site.add(entry) };
        let site = entry::parse_name(site).filter(|site| site.len() <= MAX_NAME)?;
        self.sites.insert(&site, Covers::ITSELF);
        let mut start = memory::copy(&site);
        memory::append(&mut start, b"?");
        self.on_one_site.add_after(&start, name)
    }

    /// `name` is as [`ParamList::has`] takes it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn has(&self, host: ParamHost, name: &[u8]) -> bool {
        self.on_any_site.has(name) || (!self.sites.is_empty() && self.has_on_site(host, name))
    }

    /// For `id` on `a.example.com`, it tries `a.example.com?id`, `example.com?id` and `com?id`.
    #[inline(never)]
    fn has_on_site(&self, host: ParamHost, name: &[u8]) -> bool {
        let whole_host = host.name.strip_suffix(b".").unwrap_or(host.name);
        let mut entry = Buffer::new();
        entry.extend_from_slice(if host.is_of_key { b".www." } else { b"." });
        // No site is longer than this, and a huge host must not be read again for each parameter.
        entry.extend_from_slice(&whole_host[whole_host.len().saturating_sub(MAX_NAME + 1)..]);
        let host_end = entry.len();
        entry.push(b'?');
        entry.extend_from_slice(name);
        memchr::memchr_iter(b'.', &entry[..host_end]).any(|dot| {
            self.sites.has(&entry[dot + 1..host_end], Covers::ITSELF)
                && self.on_one_site.has(&entry[dot + 1..])
        })
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.on_any_site.heap_bytes() + self.on_one_site.heap_bytes() + self.sites.heap_bytes()
    }
}

impl ParamList {
    /// For the names of a table.
    pub(crate) fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        names.for_each(|name| list.add(name).expect("the table's names are valid"));
        list
    }

    /// `None` for an entry that would silently match nothing that its author meant, such as `a*b`, `a=1` or `?a`.
    pub(crate) fn add(&mut self, entry: &str) -> Option<()> {
        self.add_after(b"", entry)
    }

    /// Adds an entry with `start` put before it.
    #[inline(never)]
    fn add_after(&mut self, start: &[u8], entry: &str) -> Option<()> {
        let name = entry.strip_suffix('*').unwrap_or(entry);
        if entry.is_empty() || name.contains(['*', '&', '=', '?']) {
            return None;
        }
        let bytes = start.iter().copied().chain(name.bytes());
        let lowered = memory::collect(
            start.len() + name.len(),
            bytes.map(|byte| space_as_plus(byte.to_ascii_lowercase())),
        );
        let is_prefix = name.len() < entry.len();
        if is_prefix {
            self.prefixes.insert(&lowered);
            if let Err(index) = self.prefix_lengths.binary_search(&lowered.len()) {
                memory::reserve(&mut self.prefix_lengths, 1);
                self.prefix_lengths.insert(index, lowered.len());
            }
        } else {
            self.names.insert(&lowered);
        }
        Some(())
    }

    /// `name` has been percent-decoded, and has been through [`space_as_plus`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn has(&self, name: &[u8]) -> bool {
        let mut starts = self.prefix_lengths.iter().map_while(|&length| name.get(..length));
        starts.any(|start| self.prefixes.has(start)) || self.names.has(name)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.names.members.heap_bytes() + self.prefixes.members.heap_bytes()
    }
}

impl ShapedSet {
    fn insert(&mut self, name: &[u8]) {
        let (row, bit) = shape(name);
        self.shapes[row] |= bit;
        self.members.insert(name, Covers::ITSELF);
    }

    #[inline(always)]
    fn has(&self, name: &[u8]) -> bool {
        let (row, bit) = shape(name);
        self.shapes[row] & bit != 0 && self.members.has(name, Covers::ITSELF)
    }
}

/// A row for a name's first letter in either case, and a bit for its length.
fn shape(name: &[u8]) -> (usize, u32) {
    let row = name.first().map_or(0, |&first| usize::from(first % 32));
    let bit = 1 << (name.len() % 32);
    (row, bit)
}
