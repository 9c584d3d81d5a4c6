//! `parseHostList`: reads a list of hosts as people publish it. A line is one of:
//!
//! ```text
//! example.com                           a host entry of any form
//! 0.0.0.0 a.example.com b.example.com   a hosts file's line
//! ||example.com^                        an ad blocker's rule for a whole host
//! https://example.com/                  a URL with no path
//! # comment   ! comment   ; comment   [Title]
//! ```

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};

use super::host_list::Entry;
use super::name_set::{Covers, NameSet};
use crate::byte_set::ByteSet;
use crate::host::labels;
use crate::url::Url;
use crate::{Buffer, memory};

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

struct Reader {
    list: PublishedList,
    seen: NameSet,
    /// What a name with no `*.` or `.` before it covers.
    plain: Covers,
}

impl PublishedList {
    /// With `subdomains`, `example.com` becomes `.example.com`. Lines end in LF, CRLF or CR.
    pub fn parse(text: &str, subdomains: bool) -> Self {
        let plain = if subdomains { Covers::BOTH } else { Covers::ITSELF };
        let mut reader = Reader { list: Self::default(), seen: NameSet::default(), plain };
        // Growing step by step is slow on WebAssembly, where each step can start a full garbage collection.
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        reader.seen.reserve(lines.min(text.len() / 8), text.len() + lines);
        memory::reserve(&mut reader.list.entries, text.len() + lines + 64);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            memory::ensure_room_to_parse(line.len());
            // Lists that were joined with `cat` have a byte order mark in the middle.
            if reader.read_line(line.trim_matches(super::is_invisible)).is_none() {
                memory::append(&mut reader.list.skipped, &[number]);
            }
        }
        reader.list
    }
}

impl Reader {
    /// `None` if any of the line was not understood.
    fn read_line(&mut self, line: &str) -> Option<()> {
        let content = without_comment(line)?;
        let mut words = content.split_whitespace();
        let Some(first) = words.next() else { return Some(()) };
        let is_title = || content.starts_with('[') && content.ends_with(']') && !content.contains("::");
        if first.len() == content.len() {
            self.read_entry(first).or_else(|| is_title().then_some(()))
        } else if is_hosts_file_address(first) {
            // A bad name does not lose the good ones beside it.
            let bad_names = words.filter(|name| !is_own_name(name) && self.read_name(name).is_none()).count();
            (bad_names == 0).then_some(())
        } else {
            is_title().then_some(())
        }
    }

    fn read_entry(&mut self, word: &str) -> Option<()> {
        if let Some(rule) = word.strip_prefix("||") {
            // Without its `^`, the rule would also match `example.com.evil.org`.
            let host = rule.strip_suffix('^').or_else(|| rule.strip_suffix("^|"))?;
            return self.add(Entry::parse(host, Covers::BOTH).filter(|_| !host.contains('/'))?);
        }
        if word.contains("://") {
            let url = Url::parse(word.as_bytes(), None).ok()?;
            let mut host = Buffer::new();
            url.host.serialize(&mut host);
            // `https://*.example.com/` is how browser extensions write a wildcard.
            let entry = Entry::parse(str::from_utf8(&host).ok()?, self.plain)?;
            return self
                .add(Some(entry).filter(|_| matches!(url.tail, b"" | b"/") && !url.has_credentials())?);
        }
        self.add(Entry::parse(word, self.plain).filter(|_| !is_doubtful_number(word))?)
    }

    fn read_name(&mut self, word: &str) -> Option<()> {
        self.add(Entry::parse(word, self.plain).filter(|entry| matches!(entry, Entry::Name(..)))?)
    }

    fn add(&mut self, entry: Entry) -> Option<()> {
        let mut written = Buffer::new();
        match entry {
            Entry::Name(name, _) if !could_resolve(&name) => return None,
            Entry::Name(name, covers) => {
                written.write_all(covers.prefix().as_bytes()).and(written.write_all(&name))
            }
            Entry::Block(block) if block.prefix_len() == block.max_prefix_len() => {
                write!(written, "{}", block.addr())
            }
            Entry::Block(block) => write!(written, "{block}"),
        }
        .ok()?;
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
    let is_no_comment = is_cosmetic_rule(comment) || content.contains("://");
    (!(touches_content && is_no_comment)).then_some(content.trim_end())
}

/// `##.banner`, `###id` or `#@#div`, but not the comments `## Section` and `########`.
fn is_cosmetic_rule(text: &str) -> bool {
    let selector = text
        .strip_prefix('#')
        .and_then(|rest| rest.trim_start_matches(['@', '?', '$', '%']).strip_prefix('#'));
    selector.is_some_and(|selector| {
        let selector = selector.strip_prefix('#').unwrap_or(selector);
        selector.starts_with(|first: char| first.is_alphanumeric() || ".[+^_/".contains(first))
    })
}

/// Some lists shorten `0.0.0.0` to `0`, and macOS writes `fe80::1%lo0`.
fn is_hosts_file_address(word: &str) -> bool {
    word == "0" || word.split('%').next().is_some_and(|address| address.parse::<IpAddr>().is_ok())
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
