//! The grammar of an entry of a host list: `[scheme://]host[:port][/path]`.

use std::borrow::Cow;
use std::net::IpAddr;

use ipnet::IpNet;

use super::{blocked_path, path_set};
use crate::byte_set::ByteSet;
use crate::fast::name::is_canonical_name;
use crate::host::{Host, ipv6};
use crate::name_set::Covers;
use crate::url::{Scheme, authority};
use crate::{Buffer, memory};

const STRAY_PUNCTUATION: ByteSet = ByteSet::of(b"*=,;\"'");

/// What a list is for, which settles what could be read two ways. A doubt must not let a URL in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListUse {
    /// `blockHosts`
    Block,
    /// `allowHosts` or `trustHosts`
    Allow,
}

impl ListUse {
    /// What a plain name covers. A blocked site's subdomains are its own, but an allowed site's may be anybody's.
    pub(super) fn unprefixed(self) -> Covers {
        match self {
            Self::Block => Covers::BOTH_UNPREFIXED,
            Self::Allow => Covers::ITSELF,
        }
    }
}

/// One entry, in canonical form.
pub(super) struct HostEntry<'a> {
    pub(super) hosts: Hosts<'a>,
    pub(super) origin: Origin,
    /// Without a slash at its end. Empty for any path.
    pub(super) path: Vec<u8>,
}

/// The hosts that an entry stands for.
pub(super) enum Hosts<'a> {
    /// `example.com`, `=example.com`, `*.example.com` or `.example.com`.
    Name(Cow<'a, [u8]>, Covers),
    /// `192.0.2.0/24`, or one address as a block of its own.
    Block(IpNet),
}

/// What an entry says of the scheme and the port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Origin {
    pub(super) scheme: Option<Scheme>,
    pub(super) port: Port,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Port {
    #[default]
    Unstated,
    /// `:*`
    Any,
    Is(u16),
}

/// The part of a malformed entry that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Scheme,
    Host,
    Port,
    Path,
}

/// Names what is wrong with an entry that a list has refused. Only `blockHosts` refuses one that parses, for a path
/// such as `/;a`.
pub fn wrong_part_of_entry(text: &str) -> &'static str {
    let rest = split_scheme(text).map_or(text, |(_, rest)| rest);
    let (host, prefix_length) = rest.split_once('/').unwrap_or((rest, ""));
    match HostEntry::parse_parts(text, Covers::ITSELF) {
        Err(Fault::Scheme) => "scheme",
        _ if host.contains('@') => "user name or password",
        Err(Fault::Host | Fault::Port)
            if authority_length(rest) > host.len() && !prefix_length.contains(':') =>
        {
            "CIDR block"
        }
        Err(Fault::Host) => "host",
        Err(Fault::Port) => "port",
        Err(Fault::Path) | Ok(_) => "path",
    }
}

impl<'a> HostEntry<'a> {
    /// `unprefixed` is what a name with no `=`, `*.` or `.` before it covers.
    pub(super) fn parse(text: &'a str, unprefixed: Covers) -> Option<Self> {
        match Hosts::parse_alone(text, unprefixed) {
            Some(hosts) => Some(hosts.into()),
            None => Self::parse_parts(text, unprefixed).ok(),
        }
    }

    pub(super) fn parse_parts(text: &'a str, unprefixed: Covers) -> Result<Self, Fault> {
        let (scheme, rest) = match split_scheme(text) {
            Some((name, rest)) => (Some(Scheme::from_name(name.as_bytes()).ok_or(Fault::Scheme)?), rest),
            None => (None, text),
        };
        let (authority, path) = rest.split_at(authority_length(rest));
        // Try the whole authority as a host before splitting off a port, as an IPv6 address has colons of its own.
        let (hosts, port) = match Hosts::parse_alone(authority, unprefixed) {
            Some(hosts) => (hosts, Port::Unstated),
            None => {
                let (host, port) = authority.rsplit_once(':').ok_or(Fault::Host)?;
                let hosts = Hosts::parse(host, unprefixed).ok_or(Fault::Host)?;
                let port = match port {
                    "" => return Err(Fault::Port),
                    "*" => Port::Any,
                    digits => {
                        Port::Is(authority::parse_port(digits.as_bytes(), Scheme::Https).ok_or(Fault::Port)?)
                    }
                };
                (hosts, port)
            }
        };
        if let Hosts::Block(block) = hosts {
            let written = authority.split(['/', ']']).next().unwrap_or(authority);
            // The host parser reads the `10` of `10:80` or `10/a` as the address 0.0.0.10, which nobody means.
            let is_short =
                block.addr().is_ipv4() && !written.contains("::") && written.split('.').count() != 4;
            // `192.0.2.0/` is a block whose prefix length is missing.
            let is_cut = path == "/" && scheme.is_none() && port == Port::Unstated;
            if is_short || is_cut {
                return Err(Fault::Host);
            }
            // `http://192.0.2.1/1` could be a page, or the block 128.0.0.0/1, which is half the internet. So here a
            // block must be written with its first address.
            if authority.contains('/') {
                let written_address = parse_block(written.trim_start_matches('[')).map(|first| first.addr());
                if written_address != Some(block.addr()) {
                    return Err(Fault::Host);
                }
            }
        }
        let path = if path.is_empty() { Vec::new() } else { path_set::parse(path).ok_or(Fault::Path)? };
        Ok(Self { hosts, origin: Origin { scheme, port }, path })
    }

    /// Makes it say what it means in such a list. To allow, a scheme implies its default port. To block, a scheme says
    /// nothing, as a site that is blocked on one would still be reached on the other.
    /// `None` for a path that cannot be blocked.
    pub(super) fn adapt_to(&mut self, purpose: ListUse) -> Option<()> {
        if self.is_whole() {
            return Some(());
        }
        self.origin = match (purpose, self.origin) {
            (ListUse::Allow, Origin { scheme: Some(scheme), port: Port::Unstated }) => {
                Origin { scheme: Some(scheme), port: Port::Is(scheme.default_port()) }
            }
            (ListUse::Allow, origin) => origin,
            (ListUse::Block, Origin { port: Port::Any, .. }) => Origin::default(),
            (ListUse::Block, Origin { port, .. }) => Origin { scheme: None, port },
        };
        let has_usable_path =
            purpose == ListUse::Allow || self.path.is_empty() || blocked_path::can_block(&self.path);
        has_usable_path.then_some(())
    }

    /// Whether it matches its hosts whatever the scheme, port and path.
    pub(super) fn is_whole(&self) -> bool {
        self.origin == Origin::default() && self.path.is_empty()
    }

    /// Writes what such a list reads as this entry.
    pub(super) fn write(&self, purpose: ListUse, out: &mut Buffer) {
        let Origin { scheme, port } = self.origin;
        out.extend_from_slice(scheme.map_or(b"", Scheme::prefix));
        match &self.hosts {
            Hosts::Name(name, covers) => {
                out.extend_from_slice(match *covers {
                    covers if covers == purpose.unprefixed() => b"",
                    Covers::ITSELF => b"=",
                    Covers::SUBDOMAINS => b"*.",
                    _ => b".",
                });
                out.extend_from_slice(name);
            }
            Hosts::Block(block) => {
                let address = block.addr();
                let is_single = block.prefix_len() == block.max_prefix_len();
                let text = if !is_single {
                    block.to_string()
                } else if address.is_ipv6() && !self.is_whole() {
                    format!("[{address}]")
                } else {
                    address.to_string()
                };
                out.extend_from_slice(text.as_bytes());
            }
        }
        match port {
            Port::Any => out.extend_from_slice(b":*"),
            Port::Is(port) => {
                // A default port is left out only before a path. With no path it is written, as in
                // `https://example.com:443`, since a published list reads `https://example.com` as the whole host.
                let is_default = scheme.is_some_and(|scheme| scheme.default_port() == port);
                if !is_default || self.path.is_empty() {
                    out.push(b':');
                    crate::push_decimal(port, out);
                }
            }
            Port::Unstated => {}
        }
        out.extend_from_slice(&self.path);
        // The address 192.0.2.1 with the path `/24` is written `192.0.2.1/24/`, or it would be read back as a block.
        if matches!(self.hosts, Hosts::Block(_)) && self.path.last().is_some_and(u8::is_ascii_digit) {
            out.push(b'/');
        }
    }
}

/// Splits `https://example.com` into `https` and `example.com`.
pub(super) fn split_scheme(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once(':')?;
    Some((name, rest.strip_prefix("//")?))
}

/// Whether the text surely has a port or a scheme, so that callers need not try to parse it as a host. False where that
/// is unclear, as among the colons of an IPv6 address.
fn has_port_or_scheme(text: &str) -> bool {
    let Some(colon) = memchr::memchr(b':', text.as_bytes()) else { return false };
    let rest = &text[colon + 1..];
    rest.starts_with("//") || !rest.contains(':')
}

/// The length of an entry's authority, which is all that comes before its path.
///
/// A number after an address is a block's prefix length, so `192.0.2.0/24` has no path. One more slash makes it a path:
/// `192.0.2.1/24/`. A netmask such as `/255.0.0.0` also counts as part of the authority, so that the entry is refused
/// and the mask is not taken for a path.
fn authority_length(text: &str) -> usize {
    let Some((host, rest)) = text.split_once('/') else { return text.len() };
    let prefix = rest.split(':').next().unwrap_or(rest);
    let is_number =
        prefix.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_block = is_number && !prefix.is_empty() && parse_block(host).is_some();
    if is_block { text.len() } else { host.len() }
}

impl<'a> From<Hosts<'a>> for HostEntry<'a> {
    fn from(hosts: Hosts<'a>) -> Self {
        Self { hosts, origin: Origin::default(), path: Vec::new() }
    }
}

impl<'a> Hosts<'a> {
    /// [`Self::parse`] for text that may well have a port or a scheme, which it refuses quickly.
    #[inline]
    pub(super) fn parse_alone(text: &'a str, unprefixed: Covers) -> Option<Self> {
        if has_port_or_scheme(text) { None } else { Self::parse(text, unprefixed) }
    }

    /// `unprefixed` is as for [`HostEntry::parse`].
    #[inline]
    pub(super) fn parse(text: &'a str, unprefixed: Covers) -> Option<Self> {
        let (written, covers) = match text.as_bytes() {
            [b'*', b'.', ..] => return Some(Self::Name(parse_name(&text[2..])?, Covers::SUBDOMAINS)),
            [b'.', ..] => return Some(Self::Name(parse_name(&text[1..])?, Covers::BOTH)),
            [b'=', ..] => (&text[1..], Covers::ITSELF),
            _ => (text, unprefixed),
        };
        match parse_name(written) {
            Some(name) => Some(Self::Name(name, covers)),
            None => parse_block(text).map(Self::Block),
        }
    }
}

/// A listed name in canonical form. The Standard would take `*x.com`, `..x.com` or `a.com,b.com` as a host, but as an
/// entry it would silently match nothing that its author meant.
#[inline]
pub(super) fn parse_name(entry: &str) -> Option<Cow<'_, [u8]>> {
    // Nearly every name of a long list takes this shortcut.
    if is_canonical_name(entry.as_bytes()) { Some(entry.as_bytes().into()) } else { parse_any_name(entry) }
}

#[inline(never)]
fn parse_any_name(entry: &str) -> Option<Cow<'_, [u8]>> {
    let Host::Domain(domain) = Host::parse(entry.as_bytes()).ok()? else { return None };
    let name = domain.name().strip_suffix(b".").unwrap_or(domain.name());
    let is_plain_label =
        |label: &[u8]| !label.is_empty() && !label.iter().any(|&byte| STRAY_PUNCTUATION.contains(byte));
    if !name.split(|&byte| byte == b'.').all(is_plain_label) {
        return None;
    }
    let is_already_canonical = name == entry.as_bytes();
    Some(if is_already_canonical { Cow::Borrowed(entry.as_bytes()) } else { Cow::Owned(memory::copy(name)) })
}

/// Parses a CIDR block such as `192.0.2.0/24`, or one address as a block of its own.
pub(super) fn parse_block(entry: &str) -> Option<IpNet> {
    let (written, prefix) = match entry.split_once('/') {
        Some((written, prefix)) => (written, Some(prefix)),
        None => (entry, None),
    };
    let address = ipv6::parse(written.as_bytes())
        .map(IpAddr::V6)
        .or_else(|| Host::parse(written.as_bytes()).ok()?.address())?;
    let Some(prefix) = prefix else { return Some(address.to_canonical().into()) };
    // To the host parser `10/8` starts at 0.0.0.10, which nobody means.
    let is_short = address.is_ipv4() && written.split_terminator('.').count() != 4;
    if is_short || prefix.starts_with('+') {
        return None;
    }
    let length: u8 = prefix.parse().ok()?;
    let block = match length.checked_sub(96) {
        // A block of IPv4-mapped addresses is stored as IPv4: `::ffff:192.0.2.0/120` is `192.0.2.0/24`.
        Some(ipv4_length) if address.to_canonical() != address => {
            IpNet::new(address.to_canonical(), ipv4_length)
        }
        _ => IpNet::new(address, length),
    };
    Some(block.ok()?.trunc())
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::{is_canonical_name, parse_any_name};
    use crate::seeded::seeded_runner;

    #[test]
    fn the_shortcut_for_a_canonical_name_agrees_with_the_parser_and_is_reached() {
        let label = "([a-z]{1,3}|[a-z0-9]{1,4}|[a-z]{25,32}|[a1A_*:/é -]{0,3}|xn--a|0x1)";
        let entries = format!(r"({label}\.){{0,3}}{label}");
        let reached = Cell::new(0);
        let check = |text: String| {
            if is_canonical_name(text.as_bytes()) {
                assert_eq!(parse_any_name(&text).as_deref(), Some(text.as_bytes()), "{text}");
                reached.set(reached.get() + 1);
            }
            Ok(())
        };
        seeded_runner(5000, 1).run(&entries.as_str(), check).unwrap();
        assert!(reached.get() > 1500, "{reached:?}");
    }
}
