//! Compiles the values of [`Options`](super::Options) that derived policies share. A list has one entry on each line.

use super::DEFAULT;
use super::entry::{self, ListUse};
use super::host_list::HostList;
use super::host_set::HostSet;
use super::option_error::{OptionError, Parsed, add_each};
use super::param_list::{ParamList, SiteParamList};
use super::port_set::PortSet;
use super::protected_hosts::ProtectedHosts;
use crate::Buffer;
use crate::host::labels;
use crate::memory::Shared;
use crate::name_set::{Covers, NameSet};
use crate::url::{Base, input};

/// For `allow_hosts`, `block_hosts` or `trust_hosts`.
pub fn hosts(entries: &str, purpose: ListUse) -> Parsed<Shared<HostList>> {
    let list = HostList::read(entries, purpose)?;
    let bytes = list.heap_bytes();
    Ok(Shared::new(list, bytes))
}

/// For `base`, which must be an http(s) URL.
pub fn base(text: &[u8]) -> Parsed<Shared<Base>> {
    if input::is_too_long(text) {
        return Err(OptionError::BadEntry(0));
    }
    let mut href = Buffer::new();
    // Nearly every base passes the default rule, which has a fast path.
    let base = match DEFAULT.check_bytes(text, &mut href) {
        Some(url) => Base::of_href(url.href.read(text, &href), url.host, url.port, url.address),
        None => Base::parse(text).or(Err(OptionError::BadEntry(0)))?,
    };
    Ok(Shared::new(base, text.len()))
}

/// For `ports`.
pub fn ports(entries: &str) -> Parsed<Shared<PortSet>> {
    fill(PortSet::default(), entries, PortSet::add, PortSet::heap_bytes)
}

/// Adds each entry to `list`, and counts what that then weighs.
fn fill<List>(
    mut list: List,
    entries: &str,
    add: fn(&mut List, &str) -> Option<()>,
    heap_bytes: fn(&List) -> usize,
) -> Parsed<Shared<List>> {
    add_each(entries, |entry| add(&mut list, entry))?;
    let bytes = heap_bytes(&list);
    Ok(Shared::new(list, bytes))
}

/// For `extra_tlds`.
pub fn tlds(entries: &str) -> Parsed<Shared<NameSet>> {
    let add = |tlds: &mut NameSet, entry: &str| {
        let label = entry::parse_name(entry)?;
        if !labels::is_well_formed(&label) || label.len() > labels::MAX_LABEL {
            return None;
        }
        tlds.insert(&label, Covers::ITSELF);
        Some(())
    };
    fill(NameSet::default(), entries, add, NameSet::heap_bytes)
}

/// For `allow_addresses`.
pub fn addresses(entries: &str) -> Parsed<Shared<HostSet>> {
    fill(HostSet::default(), entries, HostSet::add_block, HostSet::heap_bytes)
}

/// For `protected_hosts`.
pub fn protected_hosts(entries: &str) -> Parsed<Shared<ProtectedHosts>> {
    fill(ProtectedHosts::default(), entries, ProtectedHosts::add, ProtectedHosts::heap_bytes)
}

/// For `remove_params` or `keep_params`.
pub fn site_params(entries: &str) -> Parsed<Shared<SiteParamList>> {
    fill(SiteParamList::default(), entries, SiteParamList::add, SiteParamList::heap_bytes)
}

/// For `only_params`.
pub fn params(entries: &str) -> Parsed<Shared<ParamList>> {
    fill(ParamList::default(), entries, ParamList::add, ParamList::heap_bytes)
}
