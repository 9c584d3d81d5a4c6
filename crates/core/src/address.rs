//! Classifies IP addresses, by IANA's special-purpose registries.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::{Ipv4Net, Ipv6Net};

use crate::host::{Host, ipv6};
use Scope::*;

/// The kind of network that an address belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Globally reachable: `8.8.8.8`.
    Public,
    /// This machine: `127.0.0.1`, `::1`.
    Loopback,
    /// A private network: `10.0.0.1`, `fd00::1`.
    Private,
    /// Carrier-grade NAT: `100.64.0.1`.
    Shared,
    /// The local link only: `169.254.0.1`, `fe80::1`.
    LinkLocal,
    /// A multicast group: `224.0.0.1`, `ff02::1`.
    Multicast,
    /// Set aside for examples: `192.0.2.1`, `2001:db8::1`.
    Documentation,
    /// `0.0.0.0` and `::`.
    Unspecified,
    /// Any other address that is not globally reachable: `240.0.0.1`.
    Reserved,
}

const fn v4([a, b, c, d]: [u8; 4], prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, d), prefix)
}

/// The block `a:b:c::last/prefix`.
const fn v6([a, b, c]: [u16; 3], last: u16, prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, c, 0, 0, 0, 0, last), prefix)
}

/// The first match wins, so a block comes before any that contains it.
pub const IPV4_BLOCKS: &[(Ipv4Net, Scope)] = &[
    (v4([0, 0, 0, 0], 32), Unspecified),
    (v4([0, 0, 0, 0], 8), Reserved),
    (v4([10, 0, 0, 0], 8), Private),
    (v4([100, 64, 0, 0], 10), Shared),
    (v4([127, 0, 0, 0], 8), Loopback),
    // Azure's platform address, which answers only its own virtual machines, as a metadata service does.
    (v4([168, 63, 129, 16], 32), Reserved),
    (v4([169, 254, 0, 0], 16), LinkLocal),
    (v4([172, 16, 0, 0], 12), Private),
    (v4([192, 0, 0, 9], 32), Public),
    (v4([192, 0, 0, 10], 32), Public),
    (v4([192, 0, 0, 0], 24), Reserved),
    (v4([192, 0, 2, 0], 24), Documentation),
    (v4([192, 88, 99, 0], 24), Reserved),
    (v4([192, 168, 0, 0], 16), Private),
    (v4([198, 18, 0, 0], 15), Reserved),
    (v4([198, 51, 100, 0], 24), Documentation),
    (v4([203, 0, 113, 0], 24), Documentation),
    (v4([224, 0, 0, 0], 4), Multicast),
    (v4([240, 0, 0, 0], 4), Reserved),
    (v4([0, 0, 0, 0], 0), Public),
];

/// Ordered as [`IPV4_BLOCKS`] is.
pub const IPV6_BLOCKS: &[(Ipv6Net, Scope)] = &[
    (v6([0, 0, 0], 0, 128), Unspecified),
    (v6([0, 0, 0], 1, 128), Loopback),
    (v6([0x2001, 1, 0], 1, 128), Public),
    (v6([0x2001, 1, 0], 2, 128), Public),
    (v6([0x2001, 1, 0], 3, 128), Public),
    (v6([0x2001, 3, 0], 0, 32), Public),
    (v6([0x2001, 4, 0x112], 0, 48), Public),
    (v6([0x2001, 0x20, 0], 0, 28), Public),
    (v6([0x2001, 0x30, 0], 0, 28), Public),
    (v6([0x2001, 0, 0], 0, 23), Reserved),
    (v6([0x2001, 0xdb8, 0], 0, 32), Documentation),
    (v6([0x2002, 0, 0], 0, 16), Reserved),
    (v6([0x3fff, 0, 0], 0, 20), Documentation),
    (v6([0x2000, 0, 0], 0, 3), Public),
    (v6([0xfc00, 0, 0], 0, 7), Private),
    (v6([0xfe80, 0, 0], 0, 10), LinkLocal),
    (v6([0xff00, 0, 0], 0, 8), Multicast),
    (v6([0, 0, 0], 0, 0), Reserved),
];

const NAT64: Ipv6Net = v6([0x64, 0xff9b, 0], 0, 96);
const IPV4_MAPPED: Ipv6Net = Ipv6Net::new_assert(Ipv4Addr::UNSPECIFIED.to_ipv6_mapped(), 96);
/// The blocks whose addresses end in an IPv4 address.
pub const EMBEDDING_IPV4: [Ipv6Net; 2] = [IPV4_MAPPED, NAT64];

impl Scope {
    /// The names that JavaScript sees, in the order of the variants.
    pub const NAMES: &[&str] = &[
        "public",
        "loopback",
        "private",
        "shared",
        "link-local",
        "multicast",
        "documentation",
        "unspecified",
        "reserved",
    ];

    /// Classifies an address. One that embeds an IPv4 address, as `::ffff:10.0.0.1` and `64:ff9b::10.0.0.1` do, gets
    /// that address's scope.
    pub fn of(address: IpAddr) -> Self {
        match address {
            IpAddr::V4(address) => {
                let row = IPV4_BLOCKS.iter().find(|(block, _)| block.contains(&address));
                row.expect("the last block has every address").1
            }
            IpAddr::V6(address) if EMBEDDING_IPV4.iter().any(|block| block.contains(&address)) => {
                Self::of(last_32_bits(address))
            }
            IpAddr::V6(address) => {
                let row = IPV6_BLOCKS.iter().find(|(block, _)| block.contains(&address));
                row.expect("the last block has every address").1
            }
        }
    }

    /// The name that JavaScript sees, such as `link-local`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The IPv4 address that a NAT64 gateway forwards this one to: `192.0.2.1` for `64:ff9b::192.0.2.1`.
pub(crate) fn behind_nat64(address: IpAddr) -> Option<IpAddr> {
    let IpAddr::V6(address) = address else { return None };
    NAT64.contains(&address).then(|| last_32_bits(address))
}

fn last_32_bits(address: Ipv6Addr) -> IpAddr {
    Ipv4Addr::from(address.to_bits() as u32).into()
}

/// Parses an address in any spelling that the host parser takes, such as `0x7f.1`. IPv6 needs no brackets, and may
/// have a zone, which is dropped: `fe80::1%eth0`.
pub fn parse(text: &[u8]) -> Option<IpAddr> {
    if !text.contains(&b':') {
        return Host::parse(text).ok()?.address();
    }
    let bare = text.strip_prefix(b"[").and_then(|text| text.strip_suffix(b"]")).unwrap_or(text);
    let mut parts = bare.splitn(2, |&byte| byte == b'%');
    let address = ipv6::parse(parts.next()?)?;
    let is_zone =
        |zone: &[u8]| !zone.is_empty() && zone.iter().all(|byte| *byte > b' ' && !b"[]/".contains(byte));
    parts.all(is_zone).then_some(address.into())
}
