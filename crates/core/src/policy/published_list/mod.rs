//! `parseHostList`: reads a list of hosts as people publish it. A line is one of:
//!
//! ```text
//! example.com                           a host entry of any form
//! 0.0.0.0 a.example.com b.example.com   a hosts file's line
//! ||example.com^                        an ad blocker's rule for a whole host
//! @@||example.com^                      its exception for one
//! https://example.com/page              a URL
//! local=/example.com/                   a resolver's configuration: see `dns.rs`
//! example.com CNAME .                   a response policy zone: see `zone.rs`
//! # comment   ! comment   ; comment   [Title]
//! ```

mod adblock;
mod dns;
mod zone;

use std::net::{IpAddr, Ipv4Addr};

use super::entry::{self, HostEntry, Hosts, ListUse, Origin};
use crate::byte_set::ByteSet;
use crate::host::labels;
use crate::name_set::{Covers, NameSet};
use crate::url::{Authority, Url, scheme};
use crate::{Buffer, memory, tld};
use dns::{Action, DnsLine};
use zone::Zone;

/// The names that a hosts file gives its own machine, which are not entries of the list. [`is_own_name`] adds any
/// single label that starts with `ip6-`.
const OWN_NAMES: [&str; 5] = ["localhost", "localhost.localdomain", "local", "broadcasthost", "0.0.0.0"];

const NAME_BYTES: ByteSet = ByteSet::ALPHANUMERIC.with(b"-_.");

/// What a list holds.
#[derive(Default)]
pub struct PublishedList {
    /// Canonical entries for `allowHosts` or `blockHosts`, in order and without repeats. Each ends in a line feed.
    pub entries: Vec<u8>,
    /// The numbers of the lines that held something else, from 1.
    pub skipped: Vec<u32>,
}

struct ListReader {
    list: PublishedList,
    seen: NameSet,
    purpose: ListUse,
    /// What a name with no `=`, `*.` or `.` before it covers.
    unprefixed: Covers,
    zone: Zone,
    /// Whether the list is read to allow, and has an exception such as `@@||good.example.com^`. Its rules that block
    /// then mean what they say, and give no entry. With no exception, `||good.example.com^` is only a way to name a
    /// host.
    allows_only_exceptions: bool,
}

impl PublishedList {
    /// With `subdomains`, `example.com` becomes `.example.com`. Lines end in LF, CRLF or CR.
    pub fn parse(text: &str, purpose: ListUse, subdomains: bool) -> Self {
        let unprefixed = if subdomains { Covers::BOTH } else { Covers::ITSELF };
        let mut allows_only_exceptions = false;
        loop {
            let mut reader = ListReader {
                list: Self::default(),
                seen: NameSet::case_sensitive(),
                purpose,
                unprefixed,
                zone: Zone::new(),
                allows_only_exceptions,
            };
            reader.read_lines(text);
            if reader.allows_only_exceptions == allows_only_exceptions {
                return reader.list;
            }
            // The first exception changes the meaning of the lines before it, so start again.
            allows_only_exceptions = true;
        }
    }

    /// The number of the first line that has a NUL outside its comment.
    pub fn first_line_with_nul(text: &str) -> Option<u32> {
        if !text.contains('\0') {
            return None;
        }
        let has_nul = |line| without_comment(line).unwrap_or(line).contains('\0');
        numbered_lines(text).find(|&(line, _)| has_nul(line)).map(|(_, number)| number)
    }
}

fn numbered_lines(text: &str) -> impl Iterator<Item = (&str, u32)> {
    text.lines().flat_map(|line| line.split('\r')).zip(1..)
}

impl ListReader {
    /// Reads to the end of the text, or to the line that turns on `allows_only_exceptions`.
    fn read_lines(&mut self, text: &str) {
        // Growing step by step is slow on WebAssembly, where each step can start a full garbage collection.
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        self.seen.reserve(lines.min(text.len() / 8), text.len() + lines);
        memory::reserve(&mut self.list.entries, text.len() + lines + 64);
        let allowed_only_exceptions = self.allows_only_exceptions;
        for (line, number) in numbered_lines(text) {
            let is_indented = line.starts_with(char::is_whitespace);
            // Lists that were joined with `cat` have a byte order mark in the middle.
            let outcome = self.read_line(line.trim_matches(super::is_invisible), is_indented);
            if outcome.is_none() {
                memory::append(&mut self.list.skipped, &[number]);
            }
            if self.allows_only_exceptions != allowed_only_exceptions {
                return;
            }
        }
    }

    /// Adds a line's entries to the list. Like the methods below, it returns `None` if any part of its input was not
    /// understood, and the line is then reported as skipped.
    fn read_line(&mut self, line: &str, is_indented: bool) -> Option<()> {
        if let Some(line) = dns::read_dnsmasq(line) {
            return self.read_dns(line);
        }
        let content = without_comment(line)?;
        let Some(first) = content.split_whitespace().next() else { return Some(()) };
        // In a zone, a `;` starts a comment even with no space before it: RFC 1035, section 5.1.
        let record = &content[..memchr::memchr(b';', content.as_bytes()).unwrap_or(content.len())];
        if let Some(line) =
            self.zone.read_continuation(record, is_indented).or_else(|| dns::read_unbound(content))
        {
            return self.read_dns(line);
        }
        let rest = &content[first.len()..];
        // A title adds no entry, but is not reported as skipped.
        let as_title = || is_title(content).then_some(());
        if rest.is_empty() {
            return self.read_word(first).or_else(as_title);
        }
        let starts_with_address = is_address(first);
        // In a zone, an owner may look like an address: `32.1.2.0 CNAME .`, under `$ORIGIN 192.rpz-ip.rpz.local.`.
        let may_be_record = self.zone.has_begun() || !starts_with_address;
        let mut rule_name = Buffer::new();
        if may_be_record
            && !content.starts_with('[')
            && let Some(line) = self.zone.read(record, is_indented, &mut rule_name)
        {
            return self.read_dns(line);
        }
        if starts_with_address { self.read_hosts_line(first, rest) } else { as_title() }
    }

    /// Notes what a rule does. `None` if a rule that does this gives no entry.
    fn admit(&mut self, action: Action) -> Option<()> {
        if action == Action::Pass && self.purpose == ListUse::Allow {
            self.allows_only_exceptions = true;
        }
        let wanted = if self.allows_only_exceptions { Action::Pass } else { Action::Block };
        (action == wanted).then_some(())
    }

    /// Reads a line that starts with an address and has more words, as `0.0.0.0 a.example.com b.example.com` does.
    fn read_hosts_line(&mut self, address: &str, rest: &str) -> Option<()> {
        let mut names = rest.split_whitespace().filter(|name| !is_own_name(name)).peekable();
        let is_sink = || dns::is_sink(address);
        // `203.0.113.7 CN` is an address and a remark, not a host named `CN`. A remark may end in a full stop.
        let has_dotted_name = rest.trim_end_matches('.').contains('.');
        let is_address_with_remark = names.peek().is_some() && !has_dotted_name && !is_sink();
        if is_address_with_remark {
            return self.read_word(address);
        }
        // A hosts file gives names to one address, never to a block such as `192.0.2.0/24`.
        if address.contains('/') {
            return None;
        }
        if names.peek().is_some() && self.allows_only_exceptions && is_sink() {
            return None;
        }
        // Go on after a bad name, so that the good ones beside it are still added.
        let mut has_bad_name = false;
        for name in names {
            // Lists that are made by a script put `0.0.0.0` before their addresses too.
            let is_listed_address = || is_sink() && name.parse::<IpAddr>().is_ok();
            let outcome =
                self.read_name(name).or_else(|| is_listed_address().then(|| self.read_word(name))?);
            has_bad_name |= outcome.is_none();
        }
        if has_bad_name { None } else { Some(()) }
    }

    fn read_dns(&mut self, line: DnsLine) -> Option<()> {
        match line {
            DnsLine::Zones(names, action) => {
                self.admit(action)?;
                let mut has_bad_name = false;
                for name in names.split('/') {
                    let outcome = match Hosts::parse(name, Covers::BOTH) {
                        Some(hosts) => self.add_name(hosts),
                        None => None,
                    };
                    has_bad_name |= outcome.is_none();
                }
                if has_bad_name { None } else { Some(()) }
            }
            DnsLine::Rule(name, action) => {
                self.admit(action)?;
                self.add_name(Hosts::parse(name, Covers::ITSELF)?)
            }
            DnsLine::Frame => Some(()),
            DnsLine::Other => None,
        }
    }

    fn read_word(&mut self, word: &str) -> Option<()> {
        if let Some(rule) = word.strip_prefix("@@") {
            return self.read_adblock_rule(rule, Action::Pass);
        }
        if word.starts_with("||") {
            return self.read_adblock_rule(word, Action::Block);
        }
        if entry::split_scheme(word).is_some() {
            return self.read_url(word);
        }
        let entry = HostEntry::parse(word, self.unprefixed)?;
        if is_doubtful_number(word) {
            return None;
        }
        // An ad blocker's pattern, such as `.ads.js/` or `.shop.`.
        let is_pattern = word.ends_with('/') || (word.starts_with('.') && adblock::is_start_of_name(word));
        if is_pattern && entry.is_whole() {
            return None;
        }
        // Among exceptions, `.doubleclick.net/$image` and `-tracker.js` are an ad blocker's rules that block.
        if self.allows_only_exceptions && !is_plain_host(word, &entry) {
            return None;
        }
        // `Forbidden` is a failed download, or a heading. A list that means a whole TLD writes `.zip`.
        let is_word = matches!(&entry.hosts, Hosts::Name(name, _) if !name.contains(&b'.'));
        if self.purpose == ListUse::Block && is_word && !word.starts_with(['.', '*', '=']) {
            return None;
        }
        if entry.is_whole() {
            return self.add_as_listed(entry, word);
        }
        // The entry has a port or a path. `and/or` and `12:30` have that form too, but are prose.
        let looks_like_host = word.contains('.') || word.starts_with('[') || word.starts_with("localhost");
        // `.com/ads`, `example.com/ads^` and `example.com/$image` are an ad blocker's patterns.
        let is_pattern = self.purpose == ListUse::Block && (is_word || word.contains(['^', '$', '|']));
        if looks_like_host && !is_pattern { self.add_as_listed(entry, word) } else { None }
    }

    fn read_adblock_rule(&mut self, rule: &str, action: Action) -> Option<()> {
        self.admit(action)?;
        self.add(adblock::hosts_of(rule)?.into())
    }

    fn read_url(&mut self, word: &str) -> Option<()> {
        let (_, after_scheme) = scheme::split(word.as_bytes())?;
        let authority = Authority::split(after_scheme.strip_prefix(b"//")?);
        let has_path = !matches!(authority.tail, b"" | b"/");
        if has_path || (self.purpose == ListUse::Allow && !authority.port.is_empty()) {
            return self.add_as_listed(HostEntry::parse(word, self.unprefixed)?, word);
        }
        let url = Url::parse(word.as_bytes(), None).ok()?;
        if url.has_credentials() {
            return None;
        }
        let mut host = Buffer::new();
        url.host.serialize(&mut host);
        // `https://*.example.com/` is how browser extensions write a wildcard.
        let host = str::from_utf8(&host).ok()?;
        self.add_as_listed(Hosts::parse(host, self.unprefixed)?.into(), host)
    }

    fn read_name(&mut self, word: &str) -> Option<()> {
        let hosts = Hosts::parse(word, self.unprefixed).filter(|hosts| matches!(hosts, Hosts::Name(..)))?;
        self.add_as_listed(hosts.into(), word)
    }

    /// Adds an entry from a plain name, a hosts file's line or a URL. Unlike `||example.com^`, those forms do not say
    /// whether subdomains count, so that depends on the caller's options. `written` is the text that was parsed.
    fn add_as_listed(&mut self, mut entry: HostEntry, written: &str) -> Option<()> {
        if let Hosts::Name(name, covers) = &mut entry.hosts {
            // With `subdomains`, a heading such as `Site` would cover the whole TLD `site`. A list that means that must
            // write `.site`.
            if *covers == Covers::BOTH && !written.starts_with('.') && tld::contains(name) {
                return None;
            }
            // A blocklist that has `*.example.com` means to block `example.com` too.
            if self.purpose == ListUse::Block && *covers == Covers::SUBDOMAINS {
                *covers = Covers::BOTH;
            }
        }
        // In a blocklist, `example.com:8080` blocks the host on every port.
        if self.purpose == ListUse::Block {
            entry.origin = Origin::default();
        }
        entry.adapt_to(self.purpose)?;
        self.add(entry)
    }

    fn add_name(&mut self, hosts: Hosts) -> Option<()> {
        match hosts {
            Hosts::Name(..) => self.add(hosts.into()),
            Hosts::Block(_) => None,
        }
    }

    fn add(&mut self, entry: HostEntry) -> Option<()> {
        if matches!(&entry.hosts, Hosts::Name(name, _) if !could_resolve(name)) {
            return None;
        }
        let mut written = Buffer::new();
        entry.write(self.purpose, &mut written);
        if self.seen.insert(&written, Covers::ITSELF).is_new {
            written.push(b'\n');
            memory::append(&mut self.list.entries, &written);
        }
        Some(())
    }
}

/// The line up to any comment. `None` for an ad blocker's cosmetic rule, such as `example.org##.banner`.
fn without_comment(line: &str) -> Option<&str> {
    let starts_comment = |at: usize| match line.as_bytes()[at] {
        b'#' => true,
        // `!` and `;` start a comment only at the line's start or after white space, so not in `a.com;b.com`.
        _ => at == 0 || line[..at].ends_with(char::is_whitespace),
    };
    let Some(at) = memchr::memchr3_iter(b'#', b'!', b';', line.as_bytes()).find(|&at| starts_comment(at))
    else {
        return Some(line);
    };
    let (content, comment) = line.split_at(at);
    let touches_content = content.len() == content.trim_end().len();
    // The `#` of `https://example.com/#/page` starts a fragment. Like a cosmetic rule, that line is not about a whole
    // host, so it must not be cut down to one.
    let is_rule_or_fragment = adblock::is_cosmetic(comment, !content.is_empty()) || content.contains("://");
    if touches_content && is_rule_or_fragment {
        return None;
    }
    Some(content.trim_end())
}

/// True for `[Adblock Plus 2.0]`, but not for a bad IPv6 address, for JSON such as `[]` and `["example.com"]`, or for
/// `[object Promise]`, which is the text of a download that was not awaited.
fn is_title(content: &str) -> bool {
    let title = content.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_data = |title: &str| title.contains("::") || title.contains('"') || title.starts_with("object ");
    title.is_some_and(|title| !title.trim().is_empty() && !is_data(title))
}

/// Some lists shorten `0.0.0.0` to `0`, macOS writes `fe80::1%lo0`, and a list of addresses may have blocks.
fn is_address(word: &str) -> bool {
    word == "0" || word.split(['%', '/']).next().is_some_and(|address| address.parse::<IpAddr>().is_ok())
}

fn is_own_name(name: &str) -> bool {
    OWN_NAMES.iter().any(|own| name.eq_ignore_ascii_case(own))
        || (name.starts_with("ip6-") && !name.contains('.'))
}

/// Whether a word is an address, or a name under a TLD, with no wildcard before it and no path after it.
fn is_plain_host(word: &str, entry: &HostEntry) -> bool {
    let is_host = match &entry.hosts {
        Hosts::Name(name, _) => name.rsplit(|&byte| byte == b'.').next().is_some_and(tld::contains),
        Hosts::Block(_) => true,
    };
    is_host && entry.path.is_empty() && !word.starts_with(['*', '.', '-', '_'])
}

/// Whether a word is digits and dots, but not an IPv4 address in its usual notation.
///
/// The host parser reads `2024` as `0.0.7.232` and `010.0.0.1` as `8.0.0.1`, which no list means.
fn is_doubtful_number(word: &str) -> bool {
    let address = word.split('/').next().unwrap_or(word);
    address.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && address.parse::<Ipv4Addr>().is_err()
}

/// Whether a name could be in the DNS. The host parser also accepts ad blockers' patterns, such as `example.com$script`
/// and `-ad-banner.`, which could not.
fn could_resolve(name: &[u8]) -> bool {
    let mut labels = name.rsplit(|&byte| byte == b'.');
    name.len() <= labels::MAX_NAME
        && NAME_BYTES.contains_all(name)
        && labels.next().is_some_and(labels::is_well_formed)
}
