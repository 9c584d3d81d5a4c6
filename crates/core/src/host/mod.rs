//! The URL Standard's [host parser](https://url.spec.whatwg.org/#concept-host-parser) and serialiser.

mod domain;
mod huge;
pub(crate) mod ipv4;
pub(crate) mod ipv6;
pub(crate) mod labels;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

pub use domain::Domain;
pub(crate) use huge::{HostLimit, MOST_BYTES_READ_WHOLE};

use crate::{Buffer, Refusal};

/// A parsed host, in canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host<'a> {
    /// A name, such as `example.com` or `localhost`.
    Domain(Domain<'a>),
    /// An IPv4 address, however it was spelt.
    Ipv4(Ipv4Addr),
    /// An IPv6 address.
    Ipv6(Ipv6Addr),
}

impl<'a> Host<'a> {
    /// Parses a host with no port. A name that ends in a number must be an IPv4 address, so `foo.123` fails.
    pub(crate) fn parse(input: &'a [u8]) -> Result<Self, Refusal> {
        Self::parse_within(input, HostLimit::Widest)
    }

    /// [`Self::parse`] for a caller that may have a lower limit on a name's length.
    pub(crate) fn parse_within(input: &'a [u8], limit: HostLimit) -> Result<Self, Refusal> {
        limit.check(input)?;
        if let Some(bracketed) = input.strip_prefix(b"[") {
            let address = bracketed.strip_suffix(b"]").and_then(ipv6::parse);
            return address.map(Self::Ipv6).ok_or(Refusal::InvalidIpv6);
        }
        let domain = Domain::parse(input).ok_or(Refusal::InvalidHost)?;
        if ipv4::ends_in_a_number(domain.name()) {
            return ipv4::parse(domain.name()).map(Self::Ipv4).ok_or(Refusal::InvalidIpv4);
        }
        Ok(Self::Domain(domain))
    }

    /// <https://url.spec.whatwg.org/#concept-host-serializer>
    pub(crate) fn serialize(&self, out: &mut Buffer) {
        match self {
            Self::Domain(domain) => out.extend_from_slice(domain.name()),
            Self::Ipv4(address) => ipv4::serialize(*address, out),
            Self::Ipv6(address) => ipv6::serialize(*address, out),
        }
    }

    /// The IP address, or `None` for a domain.
    pub(crate) fn address(&self) -> Option<IpAddr> {
        match *self {
            Self::Domain(_) => None,
            Self::Ipv4(address) => Some(address.into()),
            Self::Ipv6(address) => Some(address.into()),
        }
    }
}
