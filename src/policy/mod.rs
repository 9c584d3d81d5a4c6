//! A compiled set of options, and the one verdict that every function gives under it.

mod host_list;
mod name_set;
mod options;
mod quick;
mod suggest;
mod typed;

use std::net::IpAddr;

use crate::address::Scope;
use crate::host::{Host, labels};
use crate::url::{Base, Scheme, Url, input, scheme, validation};
use crate::{Refusal, tld};
use host_list::HostList;
use name_set::NameSet;

pub use quick::Accepted;
pub use typed::is_invisible;

/// `options.rs` maps the API's options to these fields.
#[derive(Debug)]
pub struct Policy {
    base: Option<Base>,
    default_scheme: Option<Scheme>,
    only_scheme: Option<Scheme>,
    credentials: bool,
    any_host: bool,
    extra_tlds: Option<NameSet>,
    strict: bool,
    /// Sorted.
    ports: Option<Vec<u16>>,
    allow_hosts: Option<HostList>,
    block_hosts: Option<HostList>,
    public_network: bool,
    allow_addresses: Option<HostList>,
}

/// The default rule.
pub static DEFAULT: Policy = Policy::new();

impl Default for Policy {
    fn default() -> Self {
        Self::new()
    }
}

impl Policy {
    const fn new() -> Self {
        Self {
            base: None,
            default_scheme: None,
            only_scheme: None,
            credentials: false,
            any_host: false,
            extra_tlds: None,
            strict: false,
            ports: None,
            allow_hosts: None,
            block_hosts: None,
            public_network: false,
            allow_addresses: None,
        }
    }

    /// The general path. Hands an accepted URL to `then`. The checks come in the order of their refusals.
    pub fn judge<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
        if input::is_too_long(text) {
            return Err(Refusal::TooLong);
        }
        let written = if self.default_scheme.is_some() { typed::trim(text) } else { text };
        let cleaned = input::clean(written);
        let (scheme, rest) = self.split_scheme(&cleaned)?;
        self.check_scheme(scheme)?;
        let url = Url::parse_after_scheme(scheme, rest, self.base.as_ref())?;
        if url.has_credentials() && !self.credentials {
            return Err(Refusal::Credentials);
        }
        self.check_form(&url.host)?;
        if self.strict {
            let had_scheme = rest.len() < cleaned.len();
            let slashes_optional = self.default_scheme.is_some() && !had_scheme;
            if cleaned.len() < written.len()
                || !validation::is_valid(&url, rest, had_scheme, slashes_optional)
            {
                return Err(Refusal::NotStrict);
            }
        }
        self.check_port(url.port)?;
        match &url.host {
            Host::Domain(domain) => self.check_name(domain.name()),
            Host::Ipv4(address) => self.check_address((*address).into()),
            Host::Ipv6(address) => self.check_address((*address).into()),
        }?;
        Ok(then(&url))
    }

    /// Whether a bare host has a form that this policy takes.
    pub fn takes_host(&self, text: &[u8]) -> bool {
        Host::parse(text).and_then(|host| self.check_form(&host)).is_ok()
    }

    fn split_scheme<'a>(&self, text: &'a [u8]) -> Result<(Scheme, &'a [u8]), Refusal> {
        match scheme::resolve(text, self.base.as_ref().map(|base| base.scheme)) {
            Err(Refusal::UnsupportedScheme) if self.base.is_none() && typed::is_host_and_port(text) => {}
            Err(Refusal::MissingScheme) => {}
            resolved => return resolved,
        }
        let supplied = self.default_scheme.filter(|_| typed::starts_with_host(text));
        Ok((supplied.ok_or(Refusal::MissingScheme)?, text))
    }

    #[inline(always)]
    fn check_scheme(&self, scheme: Scheme) -> Result<(), Refusal> {
        require(self.only_scheme.is_none_or(|only| only == scheme), Refusal::UnsupportedScheme)
    }

    fn check_form(&self, host: &Host) -> Result<(), Refusal> {
        match host {
            Host::Domain(domain) if !self.any_host => labels::check(domain, |label| self.knows_tld(label)),
            _ => Ok(()),
        }
    }

    /// The scheme of a link that was written without one.
    pub fn default_scheme(&self) -> Scheme {
        self.default_scheme.unwrap_or(Scheme::Https)
    }

    pub fn knows_tld(&self, label: &[u8]) -> bool {
        tld::contains(label) || self.extra_tlds.as_ref().is_some_and(|tlds| tlds.contains(label))
    }

    /// [`Self::knows_tld`] for a label as [`tld::contains_short`] takes it.
    #[inline]
    pub fn knows_short_tld(&self, label: u64) -> bool {
        let bytes = label.to_le_bytes();
        let length = bytes.len() - label.leading_zeros() as usize / 8;
        tld::contains_short(label)
            || self.extra_tlds.as_ref().is_some_and(|tlds| tlds.contains(&bytes[..length]))
    }

    #[inline(always)]
    fn check_port(&self, port: u16) -> Result<(), Refusal> {
        require(
            self.ports.as_ref().is_none_or(|ports| ports.binary_search(&port).is_ok()),
            Refusal::PortNotAllowed,
        )
    }

    fn check_name(&self, mut name: &[u8]) -> Result<(), Refusal> {
        while let [rest @ .., b'.'] = name {
            name = rest;
        }
        let is_under_tld =
            || name.iter().rposition(|&byte| byte == b'.').is_some_and(|dot| tld::contains(&name[dot + 1..]));
        self.check_name_under_tld(name)?;
        require(!self.public_network || is_under_tld(), Refusal::NotPublic)
    }

    /// All that is left to check of a name under an IANA TLD. It may be in any case.
    #[inline(always)]
    fn check_name_under_tld(&self, name: &[u8]) -> Result<(), Refusal> {
        require(!matches!(&self.block_hosts, Some(list) if list.has_name(name)), Refusal::HostBlocked)?;
        require(!matches!(&self.allow_hosts, Some(list) if !list.has_name(name)), Refusal::HostNotAllowed)?;
        let is_arpa = || name.last_chunk().is_some_and(|end: &[u8; 5]| end.eq_ignore_ascii_case(b".arpa"));
        require(!self.public_network || !is_arpa(), Refusal::NotPublic)
    }

    fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        let is_listed = |list: &HostList| list.has_address(address);
        require(!self.block_hosts.as_ref().is_some_and(is_listed), Refusal::HostBlocked)?;
        require(self.allow_hosts.as_ref().is_none_or(is_listed), Refusal::HostNotAllowed)?;
        let is_public =
            || Scope::of(address) == Scope::Public || self.allow_addresses.as_ref().is_some_and(is_listed);
        require(!self.public_network || is_public(), Refusal::NotPublic)
    }
}

#[inline(always)]
fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
