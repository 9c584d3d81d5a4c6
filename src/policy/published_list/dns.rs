//! The lines of resolvers' configurations: dnsmasq, Unbound, and response policy zones (RPZ).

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
    /// These names, with slashes between them, are blocked with their subdomains.
    Zones(&'a str),
    /// This name is blocked as it is written, with or without `*.`.
    Record(&'a str),
    /// It only frames the list: `server:`, `$TTL`, SOA and NS records.
    Frame,
    /// It blocks nothing, or not by name.
    Other,
}

/// What earlier lines of a zone file mean for later ones.
#[derive(Default)]
pub(super) struct Zone<'a> {
    /// What `$ORIGIN` has set, which ends each absolute name.
    origin: &'a str,
    /// Whether a record goes on until a `)`, as an SOA record does.
    is_open: bool,
}

/// Whether an address is where a list sends the names that it blocks.
pub(super) fn is_sink(address: &str) -> bool {
    address == "0"
        || address.parse().is_ok_and(|address: IpAddr| address.is_unspecified() || address.is_loopback())
}

/// `None` unless the line is dnsmasq's. It is given with any comment, as `#` is also a value: `address=/a/#`.
pub(super) fn read_dnsmasq(line: &str) -> Option<DnsLine<'_>> {
    let (option, value) = ["address", "local", "server"]
        .into_iter()
        .find_map(|option| Some((option, line.strip_prefix(option)?.strip_prefix("=/")?)))?;
    let names = value.split_whitespace().next().and_then(|value| value.rsplit_once('/'));
    // `server=/a/192.0.2.53` forwards, and `server=/a/#` asks the usual servers.
    Some(
        names
            .filter(|(_, target)| option == "address" || target.is_empty())
            .map_or(DnsLine::Other, |(names, _)| DnsLine::Zones(names)),
    )
}

impl<'a> Zone<'a> {
    /// `None` unless the line, without its comment, is Unbound's or a zone file's.
    pub(super) fn read(&mut self, content: &'a str, has_several_words: bool) -> Option<DnsLine<'a>> {
        if self.is_open {
            // Only numbers such as `1h` are left, so a `(` that is never closed cannot hide the rest of the list.
            let is_rest = !content.contains('.')
                && content.starts_with(|first: char| first == ')' || first.is_ascii_digit());
            self.is_open = is_rest && !content.contains(')');
            if is_rest {
                return Some(DnsLine::Frame);
            }
        }
        if !has_several_words {
            return (content == "server:").then_some(DnsLine::Frame);
        }
        let is_break = |character: char| matches!(character, '"' | '\'' | ' ' | '\t');
        let words: SmallVec<[&str; 8]> =
            content.split(is_break).filter(|word| !word.is_empty()).take(8).collect();
        match words[..] {
            ["local-zone:", name, kind] if BLOCKING_ZONES.contains(&kind) => Some(DnsLine::Zones(name)),
            ["local-zone:", ..] => Some(DnsLine::Other),
            ["local-data:", name, ref rest @ ..] => self.read_record(name, rest),
            [directive, _] if directive.eq_ignore_ascii_case("$TTL") => Some(DnsLine::Frame),
            [directive, origin] if directive.eq_ignore_ascii_case("$ORIGIN") => {
                self.origin = origin;
                Some(DnsLine::Frame)
            }
            [name, ref rest @ ..] if !rest.is_empty() => {
                // A record that has no name of its own has that of the one before: `IN NS localhost.`
                let line = self.read_record(name, rest).or_else(|| self.read_record("", &words));
                self.is_open =
                    matches!(line, Some(DnsLine::Frame)) && content.contains('(') && !content.contains(')');
                line
            }
            _ => None,
        }
    }

    /// `rest` is what follows the name: `3600 IN CNAME .`
    fn read_record(&self, name: &'a str, rest: &[&str]) -> Option<DnsLine<'a>> {
        let is_ttl = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_digit())
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let skipped = rest.iter().take_while(|word| word.eq_ignore_ascii_case("IN") || is_ttl(word)).count();
        let [kind, value, ..] = rest[skipped..] else { return None };
        let is = |known: &str| kind.eq_ignore_ascii_case(known);
        let blocks = match () {
            () if is("SOA") || is("NS") => return Some(DnsLine::Frame),
            () if is("CNAME") => BLOCKING_CNAMES.iter().any(|action| value.eq_ignore_ascii_case(action)),
            () if is("A") || is("AAAA") => is_sink(value),
            () => return None,
        };
        let name = name.strip_suffix(self.origin).and_then(|name| name.strip_suffix('.')).unwrap_or(name);
        // `32.1.2.0.192.rpz-ip` and its like match an answer or a name server, not the name that is asked for.
        let is_trigger = name.rsplit('.').next().is_some_and(|last| last.starts_with("rpz-"));
        Some(if blocks && !is_trigger { DnsLine::Record(name) } else { DnsLine::Other })
    }
}
