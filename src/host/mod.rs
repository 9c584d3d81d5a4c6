//! The URL Standard's [host parser](https://url.spec.whatwg.org/#concept-host-parser) and serialiser.

pub mod domain;
pub mod ipv4;
pub mod ipv6;
pub mod labels;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

pub use domain::Domain;

use crate::{Buffer, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host<'a> {
    Domain(Domain<'a>),
    Ipv4(Ipv4Addr),
    Ipv6(Ipv6Addr),
}

impl<'a> Host<'a> {
    pub fn parse(input: &'a [u8]) -> Result<Self, Refusal> {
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
    pub fn serialize(&self, out: &mut Buffer) {
        match self {
            Self::Domain(domain) => out.extend_from_slice(domain.name()),
            Self::Ipv4(address) => ipv4::serialize(*address, out),
            Self::Ipv6(address) => ipv6::serialize(*address, out),
        }
    }

    pub fn address(&self) -> Option<IpAddr> {
        match *self {
            Self::Domain(_) => None,
            Self::Ipv4(address) => Some(address.into()),
            Self::Ipv6(address) => Some(address.into()),
        }
    }

    pub fn borrowed(&self) -> Host<'_> {
        match self {
            Self::Domain(domain) => Host::Domain(domain.borrowed()),
            Self::Ipv4(address) => Host::Ipv4(*address),
            Self::Ipv6(address) => Host::Ipv6(*address),
        }
    }

    pub fn into_owned(self) -> Host<'static> {
        match self {
            Self::Domain(domain) => Host::Domain(domain.into_owned()),
            Self::Ipv4(address) => Host::Ipv4(address),
            Self::Ipv6(address) => Host::Ipv6(address),
        }
    }
}
