//! The checks of where a URL leads: host lists, ports, the network and look-alikes.

use super::entry::ListUse;
use super::host_list::{Access, HostList, Stated, access_to};
use super::host_set::HostKey;
use super::shortcuts::Shortcuts;
use super::{Options, Policy, require, typed};
use crate::address::{self, Scope};
use crate::host::Host;
use crate::url::validation;
use crate::{Buffer, Refusal, lookalike, tld};

impl Policy {
    /// If an entry of `trustHosts` matches, how much that entry states besides the host.
    pub(super) fn trust(&self, host: &Host, access: &Access) -> Option<Stated> {
        self.options.trust_hosts.as_ref()?.stated(key_of(host), access)
    }

    /// All but [`Self::check_not_blocked`], which comes before the checks of a URL's form.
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
        // A trusted host skips `allowHosts` and the check of its network.
        if trust.is_none() {
            self.check_allowed(key_of(host), access)?;
            self.check_network(key_of(host))?;
        }
        self.check_looks(host)
    }

    #[inline(always)]
    pub(super) fn check_port(&self, port: u16) -> Result<(), Refusal> {
        let is_allowed = self.options.ports.as_ref().is_none_or(|ports| ports.has(port));
        require(is_allowed, Refusal::PortNotAllowed)
    }

    /// The checks of `allowHosts` and `network` for a name that is known to be under an IANA TLD. It may have capitals.
    #[inline(always)]
    pub(super) fn check_name_under_tld(&self, name: &[u8], access: &Access) -> Result<(), Refusal> {
        self.check_allowed(HostKey::Name(name), access)?;
        require(!self.options.public_network || !is_under_arpa(name), Refusal::NotPublic)
    }

    #[inline(always)]
    pub(super) fn check_not_blocked(&self, target: HostKey, access: &Access) -> Result<(), Refusal> {
        let Some(list) = &self.options.block_hosts else { return Ok(()) };
        let is_blocked =
            list.has(target, access) || behind_gateway(target).is_some_and(|inner| list.has(inner, access));
        require(!is_blocked, Refusal::HostBlocked)
    }

    /// Writes the entry of `blockHosts` that refuses a URL.
    pub(super) fn write_entry_that_blocks(&self, text: &[u8], out: &mut Buffer) -> Option<()> {
        let written = self.parse(text, |url| {
            let mut own_tail = Buffer::new();
            let access = access_to(url, self.path_of(url, &mut own_tail));
            self.write_matching_block(key_of(&url.host), &access, out)
        });
        written.ok()?
    }

    pub(super) fn write_matching_block(
        &self,
        target: HostKey,
        access: &Access,
        out: &mut Buffer,
    ) -> Option<()> {
        let list = self.options.block_hosts.as_ref()?;
        let mut targets = std::iter::once(target).chain(behind_gateway(target));
        let entry = targets.find_map(|target| list.matching_block(target, access))?;
        entry.write(ListUse::Block, out);
        Some(())
    }

    #[inline(always)]
    pub(super) fn check_allowed(&self, target: HostKey, access: &Access) -> Result<(), Refusal> {
        let Some(list) = &self.options.allow_hosts else { return Ok(()) };
        require(list.has(target, access), Refusal::HostNotAllowed)
    }

    pub(super) fn check_network(&self, target: HostKey) -> Result<(), Refusal> {
        let is_public = || match target {
            HostKey::Name(name) => {
                let last_dot = name.iter().rposition(|&byte| byte == b'.');
                last_dot.is_some_and(|dot| tld::contains(&name[dot + 1..])) && !is_under_arpa(name)
            }
            HostKey::Address(address) => {
                Scope::of(address) == Scope::Public
                    || self.options.allow_addresses.as_ref().is_some_and(|set| set.has(target))
            }
        };
        require(!self.options.public_network || is_public(), Refusal::NotPublic)
    }

    /// Whether some URL with this bare host would pass. So a block on one port or path does not refuse the host, and
    /// an entry that allows or trusts one admits it.
    pub fn takes_host(&self, text: &[u8]) -> bool {
        let Options { default_scheme, strict, allow_hosts, block_hosts, trust_hosts, .. } = &self.options;
        let Ok(host) = Host::parse_within(text, self.host_limit()) else { return false };
        let is_typed = default_scheme.is_some();
        if (is_typed && typed::is_odd_ipv4(text)) || (*strict && !validation::is_valid_host(&host, text)) {
            return false;
        }
        let is_trusted = trust_hosts.as_ref().is_some_and(|list| list.has_any_part(key_of(&host)));
        let is_within_limits = || {
            let target = key_of(&host);
            let is_blocked = |list: &HostList| {
                list.has_whole(target) || behind_gateway(target).is_some_and(|inner| list.has_whole(inner))
            };
            let is_allowed = allow_hosts.as_ref().is_none_or(|list| list.has_any_part(target));
            !block_hosts.as_deref().is_some_and(is_blocked)
                && (is_trusted || (is_allowed && self.check_network(target).is_ok()))
                && self.check_looks(&host).is_ok()
        };
        (is_trusted || self.check_form(&host, is_typed).is_ok())
            && (self.shortcuts.allow(Shortcuts::SKIP_LIMITS) || is_within_limits())
    }

    fn check_looks(&self, host: &Host) -> Result<(), Refusal> {
        let Host::Domain(domain) = host else { return Ok(()) };
        let name = without_trailing_dots(domain.name());
        let has_lookalike = || {
            lookalike::has_punycode(name)
                && (!domain.is_valid_under_uts46() || lookalike::has_lookalike(name))
        };
        self.check_imitates_none(name)?;
        require(self.options.lookalikes || !has_lookalike(), Refusal::LookalikeHost)
    }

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

fn is_under_arpa(name: &[u8]) -> bool {
    name.last_chunk().is_some_and(|end: &[u8; 5]| end.eq_ignore_ascii_case(b".arpa"))
}

/// A NAT64 gateway forwards `64:ff9b::192.0.2.1` to `192.0.2.1`, so blocking the second blocks the first.
fn behind_gateway(target: HostKey) -> Option<HostKey> {
    let HostKey::Address(address) = target else { return None };
    address::behind_nat64(address).map(HostKey::Address)
}

#[inline(always)]
pub(super) fn key_of<'a>(host: &'a Host) -> HostKey<'a> {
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
