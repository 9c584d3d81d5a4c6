//! The grammar of an entry of a host list: `[scheme://]host[:port][/path]`.

use std::borrow::Cow;
use std::net::IpAddr;

use ipnet::IpNet;

use super::name_set::Covers;
use super::path_set;
use crate::byte_set::ByteSet;
use crate::host::{Host, ipv6};
use crate::url::{Scheme, authority};
use crate::{Buffer, memory};

const STRAY_PUNCTUATION: ByteSet = ByteSet::of(b"*,;\"'");

/// One entry, in canonical form.
pub(super) struct HostEntry<'a> {
    pub(super) hosts: Hosts<'a>,
    pub(super) origin: Origin,
    /// Without a slash at its end. Empty for any path.
    pub(super) path: Vec<u8>,
}

/// The hosts that an entry stands for.
pub(super) enum Hosts<'a> {
    /// `example.com`, `*.example.com` or `.example.com`.
    Name(Cow<'a, [u8]>, Covers),
    /// `192.0.2.0/24`, or one address as a block of its own.
    Block(IpNet),
}

/// What an entry says of the scheme and the port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) scheme: Option<Scheme>,
    pub(super) port: Port,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Port {
    #[default]
    Unstated,
    /// `:*`
    Any,
    /// As written, or the default of the entry's scheme.
    Is(u16),
}

impl<'a> HostEntry<'a> {
    /// `unprefixed` is what a name with no `*.` or `.` before it covers.
    #[inline]
    pub(super) fn parse(text: &'a str, unprefixed: Covers) -> Option<Self> {
        let whole = || Hosts::parse(text, unprefixed).map(Self::from);
        (!has_port_or_scheme(text)).then(whole).flatten().or_else(|| Self::parse_parts(text, unprefixed))
    }

    fn parse_parts(text: &'a str, unprefixed: Covers) -> Option<Self> {
        let (scheme, rest) = match split_scheme(text) {
            Some((name, rest)) => (Some(Scheme::from_name(name.as_bytes())?), rest),
            None => (None, text),
        };
        let (authority, path) = rest.split_at(authority_length(rest));
        // The whole comes first, as an IPv6 address has colons of its own.
        let (hosts, port) = match Some(authority)
            .filter(|text| !has_port_or_scheme(text))
            .and_then(|text| Hosts::parse(text, unprefixed))
        {
            Some(hosts) => (hosts, scheme.map_or(Port::Unstated, |scheme| Port::Is(scheme.default_port()))),
            None => {
                let (host, port) = authority.rsplit_once(':').filter(|(_, port)| !port.is_empty())?;
                let number = || authority::parse_port(port.as_bytes(), Scheme::Https).map(Port::Is);
                (Hosts::parse(host, unprefixed)?, if port == "*" { Port::Any } else { number()? })
            }
        };
        if let Hosts::Block(block) = hosts {
            // Nobody means an address by `10:80` or `10/a`. Nor is `http://192.0.2.1/1` surely half the internet.
            let written = authority.split(['/', ']']).next()?;
            let is_short =
                block.addr().is_ipv4() && !written.contains("::") && written.split('.').count() != 4;
            // `192.0.2.0/` has lost its length.
            let is_cut = path == "/" && (scheme, port) == (None, Port::Unstated);
            if is_short
                || is_cut
                || authority.contains('/')
                    && parse_block(written.trim_start_matches('['))?.addr() != block.addr()
            {
                return None;
            }
        }
        Some(Self {
            hosts,
            origin: Origin { scheme, port },
            path: if path.is_empty() { Vec::new() } else { path_set::parse(path)? },
        })
    }

    /// Whether it matches its hosts whatever the scheme, port and path.
    pub(super) fn is_whole(&self) -> bool {
        self.origin == Origin::default() && self.path.is_empty()
    }

    /// Writes what [`Self::parse`] reads as this entry.
    pub(super) fn write(&self, out: &mut Buffer) {
        let Origin { scheme, port } = self.origin;
        out.extend_from_slice(scheme.map_or(b"", Scheme::prefix));
        match &self.hosts {
            Hosts::Name(name, covers) => {
                out.extend_from_slice(covers.prefix().as_bytes());
                out.extend_from_slice(name);
            }
            Hosts::Block(block) => {
                let (address, is_single) = (block.addr(), block.prefix_len() == block.max_prefix_len());
                let text = match address {
                    _ if !is_single => block.to_string(),
                    IpAddr::V6(_) if !self.is_whole() => format!("[{address}]"),
                    _ => address.to_string(),
                };
                out.extend_from_slice(text.as_bytes());
            }
        }
        match port {
            Port::Any => out.extend_from_slice(b":*"),
            // In a published list, `https://example.com` with no port or path stands for its host.
            Port::Is(port)
                if self.path.is_empty() || scheme.is_none_or(|scheme| scheme.default_port() != port) =>
            {
                out.push(b':');
                crate::push_decimal(port, out);
            }
            _ => {}
        }
        out.extend_from_slice(&self.path);
        // `192.0.2.1/24` would be a block.
        if matches!(self.hosts, Hosts::Block(_)) && self.path.last().is_some_and(u8::is_ascii_digit) {
            out.push(b'/');
        }
    }
}

/// Splits `https://example.com` into `https` and `example.com`.
#[inline]
pub(super) fn split_scheme(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once(':')?;
    Some((name, rest.strip_prefix("//")?))
}

/// False where it is in doubt, as in an IPv6 address. It only spares the attempt to read the text as a host.
#[inline]
fn has_port_or_scheme(text: &str) -> bool {
    text.split_once(':').is_some_and(|(_, rest)| rest.starts_with("//") || !rest.contains(':'))
}

/// Up to the path. After an address, `/24` belongs to a block, unless a slash follows: `192.0.2.1/24/` is a path.
/// So does a netmask, `/255.0.0.0`, which is then refused and not taken for a path.
fn authority_length(text: &str) -> usize {
    let Some((host, rest)) = text.split_once('/') else { return text.len() };
    let prefix = rest.split(':').next().unwrap_or(rest);
    let is_number =
        prefix.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_number && !prefix.is_empty() && parse_block(host).is_some() { text.len() } else { host.len() }
}

impl<'a> From<Hosts<'a>> for HostEntry<'a> {
    fn from(hosts: Hosts<'a>) -> Self {
        Self { hosts, origin: Origin::default(), path: Vec::new() }
    }
}

impl<'a> Hosts<'a> {
    /// `unprefixed` is as for [`HostEntry::parse`].
    pub(super) fn parse(text: &'a str, unprefixed: Covers) -> Option<Self> {
        for covers in [Covers::SUBDOMAINS, Covers::BOTH] {
            if let Some(name) = text.strip_prefix(covers.prefix()) {
                return Some(Self::Name(parse_name(name)?, covers));
            }
        }
        parse_name(text)
            .map(|name| Self::Name(name, unprefixed))
            .or_else(|| parse_block(text).map(Self::Block))
    }
}

/// A listed name in canonical form. The Standard would take `*x.com`, `..x.com` or `a.com,b.com` as a host, but as an
/// entry it would silently match nothing that its author meant.
pub(super) fn parse_name(entry: &str) -> Option<Cow<'_, [u8]>> {
    let Host::Domain(domain) = Host::parse(entry.as_bytes()).ok()? else { return None };
    let name = domain.name().strip_suffix(b".").unwrap_or(domain.name());
    let is_meant =
        |label: &[u8]| !label.is_empty() && !label.iter().any(|&byte| STRAY_PUNCTUATION.contains(byte));
    let canonical =
        || if name == entry.as_bytes() { entry.as_bytes().into() } else { memory::copy(name).into() };
    name.split(|&byte| byte == b'.').all(is_meant).then(canonical)
}

pub(super) fn parse_block(entry: &str) -> Option<IpNet> {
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
