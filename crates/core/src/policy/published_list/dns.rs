//! The lines of resolvers' configurations: dnsmasq's and Unbound's, and the records of a zone.

use std::net::IpAddr;

use smallvec::SmallVec;

/// Unbound's types of zone that answer for every name in it, and never ask upstream.
#[rustfmt::skip]
const BLOCKING_ZONES: [&str; 11] = [
    "always_deny", "always_nodata", "always_null", "always_nxdomain", "always_refuse",
    "deny", "inform_deny", "inform_redirect", "redirect", "refuse", "static",
];
/// An RPZ's actions for "no such name", "no data" and "no answer".
const BLOCKING_CNAMES: [&str; 3] = [".", "*.", "rpz-drop."];

/// What a line of such a file says.
pub(super) enum DnsLine<'a> {
    /// These names, with slashes between them, are blocked or passed with their subdomains.
    Zones(&'a str, Action),
    /// This name is blocked or passed as it is written, with or without `*.`.
    Rule(&'a str, Action),
    /// It only frames the list: `server:`, `$TTL`, SOA and NS records.
    Frame,
    /// It blocks nothing, or not by name.
    Other,
}

/// What a rule does with its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Block,
    /// It is an exception to the rules that block: `rpz-passthru.`, `always_transparent`, or an ad blocker's `@@`.
    Pass,
}

/// What a DNS record says of its owner.
pub(super) enum Record {
    Soa,
    NameServer,
    Rule(Action),
    /// It neither blocks nor passes: `A 192.0.2.1`, `TXT "note"`.
    Other,
}

/// Whether an address is where a list sends the names that it blocks.
#[inline(never)]
pub(super) fn is_sink(address: &str) -> bool {
    address == "0"
        || address.parse().is_ok_and(|address: IpAddr| address.is_unspecified() || address.is_loopback())
}

/// Reads a line of dnsmasq's configuration. `None` for any other line. The line must still have its comment, because
/// here `#` can also be a value: `address=/a/#`.
pub(super) fn read_dnsmasq(line: &str) -> Option<DnsLine<'_>> {
    let (option, value) = ["address", "local", "server"]
        .into_iter()
        .find_map(|option| Some((option, line.strip_prefix(option)?.strip_prefix("=/")?)))?;
    let names = value.split_whitespace().next().and_then(|value| value.rsplit_once('/'));
    match names {
        // `address=` blocks whatever its target. The other options block only if they have none:
        // `server=/a/192.0.2.53` forwards the query, and `server=/a/#` asks the usual servers.
        Some((names, target)) if option == "address" || target.is_empty() => {
            Some(DnsLine::Zones(names, Action::Block))
        }
        Some((names, "#")) => Some(DnsLine::Zones(names, Action::Pass)),
        _ => Some(DnsLine::Other),
    }
}

/// Reads a line of Unbound's configuration, given without its comment. `None` for any other line.
pub(super) fn read_unbound(content: &str) -> Option<DnsLine<'_>> {
    if content == "server:" {
        return Some(DnsLine::Frame);
    }
    if !content.starts_with("local-") {
        return None;
    }
    match first_words(content)[..] {
        ["local-zone:", name, kind] if BLOCKING_ZONES.contains(&kind) => {
            Some(DnsLine::Zones(name, Action::Block))
        }
        ["local-zone:", name, "always_transparent"] => Some(DnsLine::Zones(name, Action::Pass)),
        ["local-zone:", ..] => Some(DnsLine::Other),
        ["local-data:", name, ref rest @ ..] => Some(match Record::read(rest) {
            Some(Record::Soa | Record::NameServer) => DnsLine::Frame,
            Some(Record::Rule(Action::Block)) => DnsLine::Rule(name, Action::Block),
            _ => DnsLine::Other,
        }),
        _ => None,
    }
}

/// As many of a line's words as a rule can need, without their quotes.
#[inline(never)]
pub(super) fn first_words(content: &str) -> SmallVec<[&str; 8]> {
    let is_break = |character: char| matches!(character, '"' | '\'') || character.is_whitespace();
    content.split(is_break).filter(|word| !word.is_empty()).take(8).collect()
}

impl Record {
    /// Reads what follows the owner, such as `3600 IN CNAME .`. `None` if it is no record.
    pub(super) fn read(words: &[&str]) -> Option<Self> {
        let is_ttl = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_digit())
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let skipped = words.iter().take_while(|word| word.eq_ignore_ascii_case("IN") || is_ttl(word)).count();
        let [kind, value, ..] = words[skipped..] else { return None };
        let is = |known: &str| kind.eq_ignore_ascii_case(known);
        let has_value = |known: &str| value.eq_ignore_ascii_case(known);
        let is_alias = is("CNAME");
        let is_address = is("A") || is("AAAA");
        // Servers write every type in capitals. In `RRSIG SOA 13 2 …`, the first word is the type and not an owner.
        let is_other_type = kind.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        if is("SOA") {
            Some(Self::Soa)
        } else if is("NS") {
            Some(Self::NameServer)
        } else if (is_alias && BLOCKING_CNAMES.into_iter().any(has_value)) || (is_address && is_sink(value)) {
            Some(Self::Rule(Action::Block))
        } else if is_alias && has_value("rpz-passthru.") {
            Some(Self::Rule(Action::Pass))
        } else {
            (is_alias || is_address || is_other_type).then_some(Self::Other)
        }
    }
}
