//! The guard's verdicts: on where a client asks to connect, on each address that the lookup gives, and on each request.

use std::net::IpAddr;

use super::destination::key_of;
use super::host_list::{Path, access_to};
use super::host_set::HostKey;
use super::{Options, Policy, require};
use crate::byte_set::ByteSet;
use crate::url::Url;
use crate::url::authority::TERMINATORS;
use crate::{Buffer, Refusal};

/// An endpoint is judged by writing it as a URL. With one of these in its host, as in `example.com/@10.0.0.1`, the
/// parser would find another host than the one that the client asked for.
const OUTSIDE_HOST: ByteSet = TERMINATORS.with(b"@");

/// Where a client asks to connect, in its own words.
#[derive(Clone, Copy)]
pub struct Endpoint<'a> {
    /// `http:` or `https:`.
    pub protocol: &'a str,
    /// An IPv6 address may lack its brackets.
    pub host: &'a str,
    /// Empty for the default.
    pub port: &'a str,
}

impl Endpoint<'_> {
    fn to_url(self) -> Result<Buffer, Refusal> {
        let Self { protocol, host, port } = self;
        // The parser would drop a tab or a line break from a host, and the socket would not.
        let is_only_a_host = host.bytes().all(|byte| byte > b' ' && !OUTSIDE_HOST.contains(byte));
        require(is_only_a_host, Refusal::InvalidHost)?;
        require(ByteSet::DIGITS.contains_all(port.as_bytes()), Refusal::InvalidPort)?;
        let is_bare_ipv6 = host.contains(':') && !host.starts_with('[');
        let [open, close] = if is_bare_ipv6 { ["[", "]"] } else { ["", ""] };
        let mut url = Buffer::new();
        for part in [protocol, "//", open, host, close, ":", port] {
            url.extend_from_slice(part.as_bytes());
        }
        Ok(url)
    }
}

impl Policy {
    /// Writes the host to connect to, without brackets, and gives the effective port.
    pub fn check_endpoint(&self, endpoint: Endpoint, out: &mut Buffer) -> Result<u16, Refusal> {
        self.judge_endpoint(endpoint, Path::Any, |url| {
            let mut host = Buffer::new();
            url.host.serialize(&mut host);
            out.extend_from_slice(match &host[..] {
                [b'[', address @ .., b']'] => address,
                host => host,
            });
            Ok(url.port)
        })
    }

    /// Judges an address that a lookup gave for an endpoint that passed.
    pub fn check_resolved(&self, endpoint: Endpoint, address: &str) -> Result<(), Refusal> {
        // Name a new option in one of these groups, and write no `..`. If it is about addresses, apply it below.
        let Options {
            // These apply to the addresses behind a name.
            block_hosts: _,
            public_network: _,
            allow_addresses: _,
            // The addresses of a trusted name need not be public. If `billing` resolves to 10.0.0.5, another name that
            // resolves to 10.0.0.5 is still refused.
            trust_hosts: _,
            // `check_endpoint` has applied these. `allow_hosts` names what may be asked for, not where that leads.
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
            spaces: _,
            // A client that follows a redirect link asks for its target, which is judged then.
            unwrap: _,
            find: _,
            clean: _,
        } = &self.options;
        let address = parse_resolved(address).ok_or(Refusal::InvalidHost)?;
        self.judge_endpoint(endpoint, Path::Any, |url| {
            self.check_not_blocked(HostKey::Address(address), &access_to(url, Path::Any))?;
            if self.is_trusted(url, Path::Any) {
                Ok(())
            } else {
                self.check_network(HostKey::Address(address))
            }
        })
    }

    /// `target` is as the request line will have it. Its dot segments are not resolved, since a server may take
    /// `/admin/../team` for a page under `/admin`.
    pub fn check_request(&self, endpoint: Endpoint, target: &str) -> Result<(), Refusal> {
        let path = path_in(target);
        self.judge_endpoint(endpoint, path, |url| {
            // Under `trustHosts: ['example.com/team']`, a socket to that host may lead to a private address. A request
            // for `/admin` could reuse that socket, so it is refused.
            let borrows_trust = self.is_trusted(url, Path::Any) && !self.is_trusted(url, path);
            require(!borrows_trust || !self.options.public_network, Refusal::NotPublic)
        })
    }

    /// Judges the name in a request's `Host` header, by which a shared server chooses the site. `named` has that name,
    /// with the scheme and port of the connection. Nothing connects to the name, so only the host lists apply.
    pub fn check_host_header(&self, named: Endpoint, target: &str) -> Result<(), Refusal> {
        if self.options.allow_hosts.is_none() && self.options.block_hosts.is_none() {
            return Ok(());
        }
        let path = path_in(target);
        self.parse(&named.to_url()?, |url| {
            let (host, access) = (key_of(&url.host), access_to(url, path));
            self.check_not_blocked(host, &access)?;
            if self.is_trusted(url, path) { Ok(()) } else { self.check_allowed(host, &access) }
        })?
    }

    /// Whether an entry of `trustHosts` covers a request.
    pub fn trusts_request(&self, endpoint: Endpoint, target: &str) -> bool {
        let is_trusted = |url: &Url| self.is_trusted(url, path_in(target));
        endpoint.to_url().and_then(|url| self.parse(&url, is_trusted)).unwrap_or(false)
    }

    /// Writes the entry of `blockHosts` that refused an endpoint, the address that a lookup gave for it, or else the
    /// request for `target`.
    pub fn explain_block(
        &self,
        endpoint: Endpoint,
        target: &str,
        address: Option<&str>,
        out: &mut Buffer,
    ) -> Option<()> {
        let written = self.parse(&endpoint.to_url().ok()?, |url| {
            let host = address.and_then(parse_resolved).map_or(key_of(&url.host), HostKey::Address);
            [Path::Any, path_in(target)]
                .into_iter()
                .find_map(|path| self.write_matching_block(host, &access_to(url, path), out))
        });
        written.ok()?
    }

    fn is_trusted(&self, url: &Url, path: Path) -> bool {
        self.trust(&url.host, &access_to(url, path)).is_some()
    }

    fn judge_endpoint<T>(
        &self,
        endpoint: Endpoint,
        path: Path,
        mut then: impl FnMut(&Url) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut result = Err(Refusal::InvalidHost);
        self.judge_with_path(&endpoint.to_url()?, Some(path), &mut |url| result = then(url))?;
        result
    }
}

fn path_in(target: &str) -> Path<'_> {
    let path = target.split('?').next().unwrap_or(target);
    // Some servers end a path at `#` and others do not, so `/team/..#` may or may not be under `/team`. And any path
    // may go through a tunnel, whose target has none.
    if path.contains('#') || !path.starts_with('/') { Path::Unread } else { Path::Is(path.as_bytes()) }
}

/// `None` for a notation such as `0x7f.1`, as the socket may read that as another address. A zone, as in
/// `fe80::1%eth0`, is ignored.
fn parse_resolved(address: &str) -> Option<IpAddr> {
    match address.split_once('%') {
        Some((ipv6, _zone)) => ipv6.parse().ok().map(IpAddr::V6),
        None => address.parse().ok(),
    }
}
