//! `parseHostList`: reads a list of hosts as people publish it. A line is one of:
//!
//! ```text
//! example.com                           a host entry of any form
//! 0.0.0.0 a.example.com b.example.com   a hosts file's line
//! ||example.com^                        an ad blocker's rule for a whole host
//! https://example.com/                  a URL
//! local=/example.com/                   a resolver's configuration: see `dns.rs`
//! # comment   ! comment   ; comment   [Title]
//! ```

mod adblock;
mod dns;

use std::net::{IpAddr, Ipv4Addr};

use super::entry::{self, HostEntry, Hosts, Origin};
use super::name_set::{Covers, NameSet};
use crate::byte_set::ByteSet;
use crate::host::labels;
use crate::url::{Authority, Url, scheme};
use crate::{Buffer, memory, tld};
use dns::{DnsLine, Zone};

/// What every hosts file says about its own machine. So too any one label that starts with `ip6-`.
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

/// What the entries are for, which settles the lines that could be read two ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListUse {
    /// The caller did not say.
    Unstated,
    /// `blockHosts`
    Block,
    /// `allowHosts`
    Allow,
}

struct ListReader<'a> {
    list: PublishedList,
    seen: NameSet,
    purpose: ListUse,
    /// What a name with no `*.` or `.` before it covers.
    unprefixed: Covers,
    zone: Zone<'a>,
}

impl PublishedList {
    /// With `subdomains`, `example.com` becomes `.example.com`. Lines end in LF, CRLF or CR.
    pub fn parse(text: &str, purpose: ListUse, subdomains: bool) -> Self {
        let unprefixed = if subdomains { Covers::BOTH } else { Covers::ITSELF };
        let mut reader = ListReader {
            list: Self::default(),
            seen: NameSet::default(),
            purpose,
            unprefixed,
            zone: Zone::default(),
        };
        // Growing step by step is slow on WebAssembly, where each step can start a full garbage collection.
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        reader.seen.reserve(lines.min(text.len() / 8), text.len() + lines);
        memory::reserve(&mut reader.list.entries, text.len() + lines + 64);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            // Lists that were joined with `cat` have a byte order mark in the middle.
            if reader.read_line(line.trim_matches(super::is_invisible)).is_none() {
                memory::append(&mut reader.list.skipped, &[number]);
            }
        }
        reader.list
    }
}

impl<'a> ListReader<'a> {
    /// `None` if any of the line was not understood.
    fn read_line(&mut self, line: &'a str) -> Option<()> {
        if let Some(line) = dns::read_dnsmasq(line) {
            return self.read_dns(line);
        }
        let content = without_comment(line)?;
        let Some(first) = content.split_whitespace().next() else { return Some(()) };
        let rest = &content[first.len()..];
        let is_title = || content.starts_with('[') && content.ends_with(']') && !content.contains("::");
        if !rest.is_empty() && is_address(first) {
            self.read_hosts_line(first, rest)
        } else if let Some(line) = self.zone.read(content, !rest.is_empty()) {
            self.read_dns(line)
        } else {
            rest.is_empty().then(|| self.read_word(first)).flatten().or_else(|| is_title().then_some(()))
        }
    }

    fn read_hosts_line(&mut self, address: &str, rest: &str) -> Option<()> {
        let mut names = rest.split_whitespace().filter(|name| !is_own_name(name)).peekable();
        // `203.0.113.7 CN` is an address with a remark.
        if self.purpose == ListUse::Block
            && names.peek().is_some()
            && !rest.contains('.')
            && !dns::is_sink(address)
        {
            return self.read_word(address);
        }
        // A bad name does not lose the good ones beside it.
        let names = Some(names).filter(|_| !address.contains('/'))?;
        (names.filter(|name| self.read_name(name).is_none()).count() == 0).then_some(())
    }

    fn read_dns(&mut self, line: DnsLine) -> Option<()> {
        match line {
            DnsLine::Zones(names) => {
                let mut read = |name| self.add_name(Hosts::parse(name, Covers::BOTH)?);
                (names.split('/').filter(|name| read(name).is_none()).count() == 0).then_some(())
            }
            DnsLine::Record(name) => self.add_name(Hosts::parse(name, Covers::ITSELF)?),
            DnsLine::Frame => Some(()),
            DnsLine::Other => None,
        }
    }

    fn read_word(&mut self, word: &str) -> Option<()> {
        if let Some(rule) = word.strip_prefix("||") {
            return self.add(Hosts::parse(adblock::blocked_host(rule)?, Covers::BOTH)?.into());
        }
        if entry::split_scheme(word).is_some() {
            return self.read_url(word);
        }
        let mut entry = HostEntry::parse(word, self.unprefixed).filter(|_| !is_doubtful_number(word))?;
        if word.ends_with('/') && entry.is_whole() {
            // An ad blocker's pattern, such as `.ads.js/`.
            return None;
        }
        match self.purpose {
            _ if entry.is_whole() => {}
            // `and/or` and `12:30` are prose.
            _ if !word.contains('.') && !word.starts_with('[') && !word.starts_with("localhost") => {
                return None;
            }
            ListUse::Allow => {}
            ListUse::Block if entry.path.is_empty() => entry.origin = Origin::default(),
            _ => return None,
        }
        self.add_as_listed(entry, word)
    }

    fn read_url(&mut self, word: &str) -> Option<()> {
        let authority = Authority::split(scheme::split(word.as_bytes())?.1.strip_prefix(b"//")?);
        let has_path = !matches!(authority.tail, b"" | b"/");
        if self.purpose == ListUse::Allow && (has_path || !authority.port.is_empty()) {
            return self.add(HostEntry::parse(word, self.unprefixed)?);
        }
        let url = Url::parse(word.as_bytes(), None).ok().filter(|url| !has_path && !url.has_credentials())?;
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

    /// For a syntax that does not say by itself whether subdomains count.
    fn add_as_listed(&mut self, mut entry: HostEntry, written: &str) -> Option<()> {
        if let Hosts::Name(name, covers) = &mut entry.hosts {
            // The heading `Site` must not block all of `.site`.
            if *covers == Covers::BOTH && !written.starts_with('.') && tld::contains(name) {
                return None;
            }
            // Wildcard lists mean the name itself too.
            if self.purpose == ListUse::Block && *covers == Covers::SUBDOMAINS {
                *covers = Covers::BOTH;
            }
        }
        self.add(entry)
    }

    fn add_name(&mut self, hosts: Hosts) -> Option<()> {
        self.add(Some(hosts).filter(|hosts| matches!(hosts, Hosts::Name(..)))?.into())
    }

    fn add(&mut self, entry: HostEntry) -> Option<()> {
        if matches!(&entry.hosts, Hosts::Name(name, _) if !could_resolve(name)) {
            return None;
        }
        let mut written = Buffer::new();
        entry.write(&mut written);
        if self.seen.insert(&written, Covers::ITSELF) {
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
        // In `a.com;b.com` this starts no comment.
        _ => at == 0 || line[..at].ends_with(char::is_whitespace),
    };
    let Some(at) = memchr::memchr3_iter(b'#', b'!', b';', line.as_bytes()).find(|&at| starts_comment(at))
    else {
        return Some(line);
    };
    let (content, comment) = line.split_at(at);
    let touches_content = content.len() == content.trim_end().len();
    // `https://example.com/#/page` is a page, too.
    let is_no_comment = adblock::is_cosmetic(comment, !content.is_empty()) || content.contains("://");
    (!(touches_content && is_no_comment)).then_some(content.trim_end())
}

/// Some lists shorten `0.0.0.0` to `0`, macOS writes `fe80::1%lo0`, and a list of addresses may have blocks.
fn is_address(word: &str) -> bool {
    word == "0" || word.split(['%', '/']).next().is_some_and(|address| address.parse::<IpAddr>().is_ok())
}

fn is_own_name(name: &str) -> bool {
    OWN_NAMES.iter().any(|own| name.eq_ignore_ascii_case(own))
        || name.starts_with("ip6-") && !name.contains('.')
}

/// The host parser reads `2024` as `0.0.7.232` and `010.0.0.1` as `8.0.0.1`, which no list means.
fn is_doubtful_number(word: &str) -> bool {
    let address = word.split('/').next().unwrap_or(word);
    address.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && address.parse::<Ipv4Addr>().is_err()
}

/// The host parser also takes patterns such as `example.com$script` and `-ad-banner.`, which are no names.
fn could_resolve(name: &[u8]) -> bool {
    let mut labels = name.rsplit(|&byte| byte == b'.');
    name.len() <= labels::MAX_NAME
        && NAME_BYTES.contains_all(name)
        && labels.next().is_some_and(labels::is_well_formed)
}
