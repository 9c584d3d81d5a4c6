//! The checks of where a URL leads, which come after those of its form: ports, host lists, the network, look-alikes.

use std::net::IpAddr;

use super::host_list::{Access, Path, Stated};
use super::host_set::HostKey;
use super::{Policy, require};
use crate::address::{self, Scope};
use crate::host::{Domain, Host};
use crate::{Buffer, Refusal, lookalike, tld};

impl Policy {
    /// If an entry of `trustHosts` matches, how much that entry states besides the host.
    #[inline]
    pub(super) fn trust(&self, host: &Host, access: &Access) -> Option<Stated> {
        self.options.trust_hosts.as_ref()?.stated(key_of(host), access)
    }

    #[inline(always)]
    pub(super) fn check_destination(
        &self,
        host: &Host,
        access: &Access,
        trust: Option<Stated>,
    ) -> Result<(), Refusal> {
        // An entry of `trustHosts` overrides `ports` only if it states a port itself.
        let is_port_trusted = trust >= Some(Stated::Port);
        if !is_port_trusted {
            self.check_port(access.port)?;
        }
        match key_of(host) {
            // A trusted host skips `allowHosts` and the check of its network, but can still be blocked.
            target if trust.is_some() => self.check_not_blocked(target, access)?,
            HostKey::Name(name) => self.check_name(name, access)?,
            HostKey::Address(address) => self.check_address(address, access)?,
        }
        if let Host::Domain(domain) = host { self.check_looks(domain) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn check_port(&self, port: u16) -> Result<(), Refusal> {
        let is_allowed = self.options.ports.as_ref().is_none_or(|ports| ports.binary_search(&port).is_ok());
        require(is_allowed, Refusal::PortNotAllowed)
    }

    fn check_name(&self, name: &[u8], access: &Access) -> Result<(), Refusal> {
        let is_under_tld =
            || name.iter().rposition(|&byte| byte == b'.').is_some_and(|dot| tld::contains(&name[dot + 1..]));
        self.check_name_under_tld(name, access)?;
        require(!self.options.public_network || is_under_tld(), Refusal::NotPublic)
    }

    /// The checks of [`Self::check_name`] that remain for a name known to be under an IANA TLD. It may have capitals.
    #[inline(always)]
    pub(super) fn check_name_under_tld(&self, name: &[u8], access: &Access) -> Result<(), Refusal> {
        self.check_not_blocked(HostKey::Name(name), access)?;
        self.check_allowed(HostKey::Name(name), access)?;
        let is_arpa = || name.last_chunk().is_some_and(|end: &[u8; 5]| end.eq_ignore_ascii_case(b".arpa"));
        require(!self.options.public_network || !is_arpa(), Refusal::NotPublic)
    }

    fn check_address(&self, address: IpAddr, access: &Access) -> Result<(), Refusal> {
        self.check_not_blocked(HostKey::Address(address), access)?;
        self.check_allowed(HostKey::Address(address), access)?;
        self.check_network(address)
    }

    #[inline(always)]
    pub(super) fn check_not_blocked(&self, target: HostKey, access: &Access) -> Result<(), Refusal> {
        let Some(list) = &self.options.block_hosts else { return Ok(()) };
        let is_blocked =
            list.has(target, access) || behind_gateway(target).is_some_and(|inner| list.has(inner, access));
        require(!is_blocked, Refusal::HostBlocked)
    }

    /// Writes the entry of `blockHosts` that refuses the host of a URL, or else an address that it was resolved to.
    pub(super) fn write_blocking_entry(
        &self,
        text: &[u8],
        resolved: Option<IpAddr>,
        out: &mut Buffer,
    ) -> Option<()> {
        let list = self.options.block_hosts.as_ref()?;
        let written = self.parse(text, |url| {
            let access = Access { scheme: url.scheme, port: url.port, path: Path::Unread };
            let target = resolved.map_or(key_of(&url.host), HostKey::Address);
            let mut targets = std::iter::once(target).chain(behind_gateway(target));
            targets.find_map(|target| list.matching_entry(target, &access)).map(|entry| entry.write(out))
        });
        written.ok()?
    }

    #[inline(always)]
    fn check_allowed(&self, target: HostKey, access: &Access) -> Result<(), Refusal> {
        let Some(list) = &self.options.allow_hosts else { return Ok(()) };
        require(list.has(target, access), Refusal::HostNotAllowed)
    }

    pub(super) fn check_network(&self, address: IpAddr) -> Result<(), Refusal> {
        let is_exempt =
            || self.options.allow_addresses.as_ref().is_some_and(|set| set.has(HostKey::Address(address)));
        require(
            !self.options.public_network || Scope::of(address) == Scope::Public || is_exempt(),
            Refusal::NotPublic,
        )
    }

    fn check_looks(&self, domain: &Domain) -> Result<(), Refusal> {
        let name = without_trailing_dots(domain.name());
        let has_lookalike = || {
            lookalike::has_punycode(name)
                && (!domain.is_valid_under_uts46() || lookalike::has_lookalike(name))
        };
        self.check_imitates_none(name)?;
        require(self.options.lookalikes || !has_lookalike(), Refusal::LookalikeHost)
    }

    #[inline(always)]
    pub(super) fn check_imitates_none(&self, name: &[u8]) -> Result<(), Refusal> {
        let Some(hosts) = &self.options.protected_hosts else { return Ok(()) };
        require(hosts.imitated_by(name).is_none(), Refusal::LookalikeHost)
    }

    /// The name in `protectHosts` that the host of a URL imitates.
    pub(super) fn imitated_by(&self, text: &[u8]) -> Option<&[u8]> {
        let hosts = self.options.protected_hosts.as_ref()?;
        let model = self.parse(text, |url| match key_of(&url.host) {
            HostKey::Name(name) => hosts.imitated_by(name),
            HostKey::Address(_) => None,
        });
        model.ok()?
    }
}

/// A NAT64 gateway forwards `64:ff9b::192.0.2.1` to `192.0.2.1`, so blocking the second blocks the first.
#[inline(always)]
fn behind_gateway(target: HostKey) -> Option<HostKey> {
    let HostKey::Address(address) = target else { return None };
    address::behind_nat64(address).map(HostKey::Address)
}

#[inline(always)]
fn key_of<'a>(host: &'a Host) -> HostKey<'a> {
    match *host {
        Host::Domain(ref domain) => HostKey::Name(without_trailing_dots(domain.name())),
        Host::Ipv4(address) => HostKey::Address(address.into()),
        Host::Ipv6(address) => HostKey::Address(address.into()),
    }
}

/// `example.com.` is the same host as `example.com`.
fn without_trailing_dots(mut name: &[u8]) -> &[u8] {
    while let [rest @ .., b'.'] = name {
        name = rest;
    }
    name
}
