//! The guard's two verdicts: on where a client asks to connect, and on each address that the lookup gives.

use std::net::IpAddr;

use super::{Options, Policy, check_network, check_not_blocked};
use crate::byte_set::ByteSet;
use crate::url::authority::TERMINATORS;
use crate::{Buffer, Refusal};

/// Written into a URL, these would end the host or be dropped from it, and some other host would be judged.
const OUTSIDE_HOST: ByteSet = TERMINATORS.with(b"@");

impl Policy {
    /// Judges a host and port as a client gives them, so an IPv6 address may lack its brackets. `protocol` is `http:`
    /// or `https:`. Writes the host to connect to, without brackets, and gives the effective port.
    pub fn check_target(
        &self,
        protocol: &str,
        host: &str,
        port: &str,
        out: &mut Buffer,
    ) -> Result<u16, Refusal> {
        if host.bytes().any(|byte| byte <= b' ' || OUTSIDE_HOST.contains(byte)) {
            return Err(Refusal::InvalidHost);
        }
        if !ByteSet::DIGITS.contains_all(port.as_bytes()) {
            return Err(Refusal::InvalidPort);
        }
        let [open, close] = if host.contains(':') && !host.starts_with('[') { ["[", "]"] } else { ["", ""] };
        let url = [protocol, "//", open, host, close, ":", port].concat();
        self.judge(url.as_bytes(), |url| {
            url.host.serialize(out);
            out.retain(|byte| !b"[]".contains(byte));
            url.port
        })
    }

    /// Judges an address that a lookup gave for a host that passed. It must be in the usual notation, as the socket
    /// may read `0x7f.1` another way. A zone, as in `fe80::1%eth0`, is ignored.
    pub fn check_resolved(&self, address: &str) -> Result<(), Refusal> {
        // No `..` here: a new option does not compile until it has a place in one of these groups.
        let Options {
            // These apply to the addresses behind a name.
            block_hosts,
            public_network,
            allow_addresses,
            // `check_target` has applied these. `allow_hosts` names what may be asked for, not where that leads.
            only_scheme: _,
            any_host: _,
            extra_tlds: _,
            strict: _,
            ports: _,
            allow_hosts: _,
            lookalikes: _,
            protected_hosts: _,
            // These are about text that never reaches a socket.
            base: _,
            default_scheme: _,
            credentials: _,
            schemeless: _,
            find_refused: _,
            remove_params: _,
            keep_params: _,
            only_params: _,
            sort_query: _,
            strip_fragment: _,
            strip_trailing_slash: _,
            unwrap: _,
        } = &self.options;
        let parsed = match address.split_once('%') {
            Some((ipv6, _zone)) => ipv6.parse().map(IpAddr::V6),
            None => address.parse(),
        };
        let address = parsed.or(Err(Refusal::InvalidHost))?;
        check_not_blocked(address, block_hosts)?;
        check_network(address, *public_network, allow_addresses)
    }
}
