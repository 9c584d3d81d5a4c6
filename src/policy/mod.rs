//! A compiled set of options, and the one verdict that every function gives under it.

mod connection;
mod entry_points;
mod host_list;
mod name_set;
mod options;
mod param_list;
mod protected_hosts;
mod published_list;
mod shortcuts;
mod suggest;
mod typed;

use std::net::IpAddr;

use crate::address::{self, Scope};
use crate::host::{Domain, Host, labels};
use crate::memory::{self, Shared};
use crate::url::{Scheme, Url, input, scheme, validation};
use crate::{Refusal, lookalike, tld};
use host_list::HostList;
use name_set::Covers;
use shortcuts::Shortcuts;

pub use entry_points::Accepted;
pub use options::{OptionError, Options, Schemeless};
pub(crate) use param_list::ParamList;
pub use published_list::PublishedList;
pub(crate) use typed::is_invisible;

/// Options that go together, and what the fast path may decide under them.
#[derive(Clone, Debug)]
pub struct Policy {
    options: Options,
    shortcuts: Shortcuts,
}

/// The default rule.
pub static DEFAULT: Policy = Policy::compile(Options::DEFAULT);

impl Policy {
    /// Fails if two options contradict each other.
    pub fn new(options: Options) -> Result<Self, OptionError> {
        if options.base.is_some() && options.default_scheme.is_some() {
            return Err(OptionError::Conflict(["base", "defaultScheme"]));
        }
        Ok(Self::compile(options))
    }

    const fn compile(options: Options) -> Self {
        Self { shortcuts: Shortcuts::of(&options), options }
    }

    /// What it was made from.
    #[inline(always)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The general path. Hands an accepted URL to `then`. The checks come in the order of their refusals.
    pub fn judge<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
        let written = self.trim(text)?;
        let cleaned = input::clean(written);
        let (scheme, rest) = self.split_scheme(&cleaned)?;
        self.check_scheme(scheme)?;
        let url = Url::parse_after_scheme(scheme, rest, self.options.base.as_deref())?;
        if url.has_credentials() && !self.options.credentials {
            return Err(Refusal::Credentials);
        }
        self.check_form(&url.host)?;
        if self.options.strict {
            let had_scheme = rest.len() < cleaned.len();
            let slashes_optional = self.options.default_scheme.is_some() && !had_scheme;
            if cleaned.len() < written.len()
                || !validation::is_valid(&url, rest, had_scheme, slashes_optional)
            {
                return Err(Refusal::NotStrict);
            }
        }
        self.check_destination(&url.host, url.port)?;
        Ok(then(&url))
    }

    /// The checks that come after those of form.
    #[inline(always)]
    fn check_destination(&self, host: &Host, port: u16) -> Result<(), Refusal> {
        self.check_port(port)?;
        match host {
            Host::Domain(domain) => self.check_name(domain.name()).and_then(|()| self.check_looks(domain)),
            Host::Ipv4(address) => self.check_address((*address).into()),
            Host::Ipv6(address) => self.check_address((*address).into()),
        }
    }

    /// Reads a URL as [`Self::judge`] does, with this policy's base or default scheme, but judges nothing.
    pub(crate) fn parse<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
        let cleaned = input::clean(self.trim(text)?);
        let (scheme, rest) = self.split_scheme(&cleaned)?;
        Url::parse_after_scheme(scheme, rest, self.options.base.as_deref()).map(|url| then(&url))
    }

    /// The input that is to be parsed, if it is not too long.
    fn trim<'a>(&self, text: &'a [u8]) -> Result<&'a [u8], Refusal> {
        require(!input::is_too_long(text), Refusal::TooLong)?;
        memory::ensure_room_to_parse(text.len());
        Ok(if self.options.default_scheme.is_some() { typed::trim(text) } else { text })
    }

    /// Whether a bare host has a form that this policy takes.
    pub fn takes_host(&self, text: &[u8]) -> bool {
        Host::parse(text).and_then(|host| self.check_form(&host)).is_ok()
    }

    fn split_scheme<'a>(&self, text: &'a [u8]) -> Result<(Scheme, &'a [u8]), Refusal> {
        match scheme::resolve(text, self.options.base.as_ref().map(|base| base.scheme)) {
            Err(Refusal::UnsupportedScheme)
                if self.options.base.is_none() && typed::is_host_and_port(text) => {}
            Err(Refusal::MissingScheme) => {}
            resolved => return resolved,
        }
        let supplied = self.options.default_scheme.filter(|_| typed::starts_with_host(text));
        Ok((supplied.ok_or(Refusal::MissingScheme)?, text))
    }

    #[inline(always)]
    fn check_scheme(&self, scheme: Scheme) -> Result<(), Refusal> {
        require(self.options.only_scheme.is_none_or(|only| only == scheme), Refusal::UnsupportedScheme)
    }

    fn check_form(&self, host: &Host) -> Result<(), Refusal> {
        match host {
            Host::Domain(domain) if !self.options.any_host => {
                labels::check(domain, |label| self.knows_tld(label))
            }
            _ => Ok(()),
        }
    }

    /// The scheme of a link that was written without one.
    pub(crate) fn default_scheme(&self) -> Scheme {
        self.options.default_scheme.unwrap_or(Scheme::Https)
    }

    /// Whether a lower-case label is one of IANA's TLDs or of `extraTlds`.
    pub(crate) fn knows_tld(&self, label: &[u8]) -> bool {
        tld::contains(label)
            || self.options.extra_tlds.as_ref().is_some_and(|tlds| tlds.has(label, Covers::ITSELF))
    }

    /// [`Self::knows_tld`] for a label as [`tld::contains_short`] takes it.
    #[inline]
    pub(crate) fn knows_short_tld(&self, label: u64) -> bool {
        let bytes = label.to_le_bytes();
        let length = bytes.len() - label.leading_zeros() as usize / 8;
        tld::contains_short(label)
            || self.options.extra_tlds.as_ref().is_some_and(|tlds| tlds.has(&bytes[..length], Covers::ITSELF))
    }

    #[inline(always)]
    fn check_port(&self, port: u16) -> Result<(), Refusal> {
        require(
            self.options.ports.as_ref().is_none_or(|ports| ports.binary_search(&port).is_ok()),
            Refusal::PortNotAllowed,
        )
    }

    fn check_name(&self, name: &[u8]) -> Result<(), Refusal> {
        let name = without_trailing_dots(name);
        let is_under_tld =
            || name.iter().rposition(|&byte| byte == b'.').is_some_and(|dot| tld::contains(&name[dot + 1..]));
        self.check_name_under_tld(name)?;
        require(!self.options.public_network || is_under_tld(), Refusal::NotPublic)
    }

    /// All that is left to check of a name under an IANA TLD. It may be in any case.
    #[inline(always)]
    fn check_name_under_tld(&self, name: &[u8]) -> Result<(), Refusal> {
        require(
            !matches!(&self.options.block_hosts, Some(list) if list.has_name(name)),
            Refusal::HostBlocked,
        )?;
        require(
            !matches!(&self.options.allow_hosts, Some(list) if !list.has_name(name)),
            Refusal::HostNotAllowed,
        )?;
        let is_arpa = || name.last_chunk().is_some_and(|end: &[u8; 5]| end.eq_ignore_ascii_case(b".arpa"));
        require(!self.options.public_network || !is_arpa(), Refusal::NotPublic)
    }

    fn check_looks(&self, domain: &Domain) -> Result<(), Refusal> {
        let name = without_trailing_dots(domain.name());
        let has_lookalike = || {
            lookalike::has_punycode(name)
                && (!domain.is_valid_under_uts46() || lookalike::has_lookalike(name))
        };
        let imitates = self.options.protected_hosts.as_ref().is_some_and(|hosts| hosts.is_imitated_by(name));
        require(!imitates && (self.options.lookalikes || !has_lookalike()), Refusal::LookalikeHost)
    }

    fn check_address(&self, address: IpAddr) -> Result<(), Refusal> {
        let Options { block_hosts, allow_hosts, public_network, allow_addresses, .. } = &self.options;
        check_not_blocked(address, block_hosts)?;
        require(allow_hosts.as_ref().is_none_or(|list| list.has_address(address)), Refusal::HostNotAllowed)?;
        check_network(address, *public_network, allow_addresses)
    }
}

/// `example.com.` is the same host as `example.com`.
fn without_trailing_dots(mut name: &[u8]) -> &[u8] {
    while let [rest @ .., b'.'] = name {
        name = rest;
    }
    name
}

/// A NAT64 gateway forwards `64:ff9b::192.0.2.1` to `192.0.2.1`, so blocking the second blocks the first.
fn check_not_blocked(address: IpAddr, block_hosts: &Option<Shared<HostList>>) -> Result<(), Refusal> {
    let is_blocked = |list: &HostList| {
        list.has_address(address)
            || address::behind_nat64(address).is_some_and(|inner| list.has_address(inner))
    };
    require(!block_hosts.as_deref().is_some_and(is_blocked), Refusal::HostBlocked)
}

fn check_network(
    address: IpAddr,
    must_be_public: bool,
    exempt: &Option<Shared<HostList>>,
) -> Result<(), Refusal> {
    let is_exempt = || exempt.as_ref().is_some_and(|list| list.has_address(address));
    require(!must_be_public || Scope::of(address) == Scope::Public || is_exempt(), Refusal::NotPublic)
}

#[inline(always)]
fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
