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
    /// The value of `$ORIGIN`. An absolute name ends in it, and it is removed to give the name that is blocked.
    origin: &'a str,
    /// Whether an earlier line opened a `(` that is not yet closed, as an SOA record of several lines does.
    is_open: bool,
}

/// Whether an address is where a list sends the names that it blocks.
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
        Some((names, target)) if option == "address" || target.is_empty() => Some(DnsLine::Zones(names)),
        _ => Some(DnsLine::Other),
    }
}

impl<'a> Zone<'a> {
    /// Reads a line of Unbound's configuration or of a zone file, given without its comment. `None` for any other line.
    pub(super) fn read(&mut self, content: &'a str, has_several_words: bool) -> Option<DnsLine<'a>> {
        if self.is_open {
            // The rest of an SOA record is only numbers, such as `1h`, and the `)`. Any other line ends the record, so
            // that a `(` that is never closed cannot hide the rest of the list.
            let continues_record = !content.contains('.')
                && content.starts_with(|first: char| first == ')' || first.is_ascii_digit());
            self.is_open = continues_record && !content.contains(')');
            if continues_record {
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
                // A record may leave out its name, as `IN NS localhost.` does. So if the line does not read as a name
                // and a record, try all its words as the record.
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
        if is("SOA") || is("NS") {
            return Some(DnsLine::Frame);
        }
        let blocks = if is("CNAME") {
            BLOCKING_CNAMES.iter().any(|action| value.eq_ignore_ascii_case(action))
        } else if is("A") || is("AAAA") {
            is_sink(value)
        } else {
            return None;
        };
        let name = name.strip_suffix(self.origin).and_then(|name| name.strip_suffix('.')).unwrap_or(name);
        // `32.1.2.0.192.rpz-ip` and its like match an answer or a name server, not the name that is asked for.
        let is_trigger = name.rsplit('.').next().is_some_and(|last| last.starts_with("rpz-"));
        Some(if blocks && !is_trigger { DnsLine::Record(name) } else { DnsLine::Other })
    }
}
