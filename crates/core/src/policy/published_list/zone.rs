//! Response policy zones (RPZ), in the zone file format of RFC 1035, section 5.
//!
//! A rule's name is its owner without the zone's name. In the zone `rpz.local`, each of these blocks `bad.example.com`:
//!
//! ```text
//! bad.example.com             CNAME .
//! bad.example.com.rpz.local.  CNAME .
//! $ORIGIN example.com.rpz.local.
//! bad                         CNAME .
//! ```

use std::mem;

use super::dns::{self, DnsLine, Record};
use crate::Buffer;
use crate::host::labels::MAX_NAME;

/// Stands for the origin that a server takes from its configuration, until the file states one.
const UNKNOWN_ORIGIN: &[u8] = b"@";
/// Stands for a name that is too long for the DNS. No host ends in it, so the rules under it are skipped.
const OVERLONG: &[u8] = b"?";

/// What the earlier lines of a zone file mean for the later ones.
///
/// Each name is kept absolute, with a dot after each label: `rpz.local.`. The root is empty.
pub(super) struct Zone {
    origin: Vec<u8>,
    name: Vec<u8>,
    source: NameSource,
    /// The owner of the last record. A record that leaves its owner out has this one.
    owner: Vec<u8>,
    /// Whether an SOA record or a directive has shown that this list is a zone.
    has_begun: bool,
    /// Whether an earlier line opened a `(` that is not yet closed, as an SOA record of several lines does.
    is_open: bool,
}

/// Where the zone's name comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameSource {
    /// Nowhere. Most published zones leave their name to the server, and start with `@ SOA`.
    Unknown,
    /// The first `$ORIGIN`, which is only a guess.
    Origin,
    /// The owner of the SOA record.
    Soa,
}

impl Zone {
    pub(super) fn new() -> Self {
        Self {
            origin: UNKNOWN_ORIGIN.to_vec(),
            name: UNKNOWN_ORIGIN.to_vec(),
            source: NameSource::Unknown,
            owner: Vec::new(),
            has_begun: false,
            is_open: false,
        }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Reads a line that belongs to the record before it, because that opened a `(`. `None` for any other line.
    pub(super) fn read_continuation(&mut self, content: &str, is_indented: bool) -> Option<DnsLine<'static>> {
        if !self.is_open {
            return None;
        }
        // The rest of an SOA record is only numbers, such as `1h`, and the `)`. Any other line is reported, or ends the
        // record, so that a `(` that is never closed cannot hide the rest of the list.
        let is_numbers = content.starts_with(|first: char| first == ')' || first.is_ascii_digit())
            && !content.contains(['.', ':']);
        let continues_record = is_numbers || is_indented;
        self.is_open = continues_record && !content.contains(')');
        continues_record.then_some(if is_numbers { DnsLine::Frame } else { DnsLine::Other })
    }

    /// Reads a directive or a record, given without its comment. `None` for any other line. A rule's name is written to
    /// `rule_name`, which must be empty. It stays empty if the rule is not about a host's name.
    pub(super) fn read<'a>(
        &mut self,
        content: &str,
        is_indented: bool,
        rule_name: &'a mut Buffer,
    ) -> Option<DnsLine<'a>> {
        let words = dns::first_words(content);
        let (&first, rest) = words.split_first()?;
        if first.starts_with('$') {
            return Some(self.read_directive(first, rest));
        }
        let record = self.read_owner_and_record(&words, is_indented)?;
        self.is_open = content.contains('(') && !content.contains(')');
        Some(match record {
            Record::Soa => {
                self.begin_at_soa();
                DnsLine::Frame
            }
            Record::NameServer => DnsLine::Frame,
            Record::Rule(action) => {
                rule_name.extend_from_slice(self.rule_name().unwrap_or_default());
                DnsLine::Rule(str::from_utf8(rule_name).ok()?, action)
            }
            Record::Other => DnsLine::Other,
        })
    }

    fn read_owner_and_record(&mut self, words: &[&str], is_indented: bool) -> Option<Record> {
        let (&first, rest) = words.split_first()?;
        // An indented record leaves its owner out: `    IN AAAA ::`. People also indent whole lists, so if the words
        // are no record by themselves, the first is the owner after all.
        if (is_indented || first == "IN")
            && let Some(record) = Record::read(words)
        {
            return Some(record);
        }
        let record = Record::read(rest);
        // A zone's first lines may have lost their indent: `NS localhost.`.
        if record.is_none()
            && let Some(frame @ (Record::Soa | Record::NameServer)) = Record::read(words)
        {
            return Some(frame);
        }
        // Even a line that cannot be read sets the owner, or the next record would get an earlier one.
        make_absolute(first, &self.origin, &mut self.owner);
        record
    }

    fn read_directive(&mut self, directive: &str, values: &[&str]) -> DnsLine<'static> {
        match values {
            [_] if directive.eq_ignore_ascii_case("$TTL") => {}
            [origin] if directive.eq_ignore_ascii_case("$ORIGIN") => self.set_origin(origin),
            _ => return DnsLine::Other,
        }
        self.has_begun = true;
        DnsLine::Frame
    }

    fn set_origin(&mut self, written: &str) {
        let previous = mem::take(&mut self.origin);
        make_absolute(written, &previous, &mut self.origin);
        // `$ORIGIN example.com`, with no dot at its end, is below the zone's name, and so is not that name.
        if self.source == NameSource::Unknown && written.ends_with('.') {
            replace(&mut self.name, &self.origin);
            self.source = NameSource::Origin;
        }
    }

    fn begin_at_soa(&mut self) {
        self.has_begun = true;
        // An SOA record with no owner at all is at the origin.
        if self.owner.is_empty() {
            replace(&mut self.owner, &self.origin);
        }
        if *self.owner == *UNKNOWN_ORIGIN {
            return;
        }
        replace(&mut self.name, &self.owner);
        self.source = NameSource::Soa;
        // A server starts a file with the zone's name as its origin.
        if *self.origin == *UNKNOWN_ORIGIN {
            replace(&mut self.origin, &self.owner);
        }
    }

    /// The owner without the zone's name. `None` if that is not a name that the zone has a rule for.
    fn rule_name(&self) -> Option<&[u8]> {
        // An owner outside the zone, as `bad.example.com.` with its stray dot is, can only mean itself.
        let labels = without_suffix(&self.owner, &self.name).unwrap_or(&self.owner);
        let name = labels.strip_suffix(b".")?;
        // `32.1.2.0.192.rpz-ip` and its like match an answer or a name server, not the name that is asked for.
        let last_label = name.rsplit(|&byte| byte == b'.').next()?;
        let is_trigger =
            last_label.get(.."rpz-".len()).is_some_and(|start| start.eq_ignore_ascii_case(b"rpz-"));
        // The guess may be wrong. After `$ORIGIN example.com.rpz.local.`, `*.app` does not mean a whole TLD.
        let is_whole_tld = name.strip_prefix(b"*.").is_some_and(|parent| parent == last_label);
        let is_in_doubt = is_whole_tld && self.source == NameSource::Origin;
        (!is_trigger && !is_in_doubt).then_some(name)
    }
}

/// Sets `name` to a name as it is written in the file, made absolute: `bad` becomes `bad.rpz.local.`.
#[inline(never)]
fn make_absolute(written: &str, origin: &[u8], name: &mut Vec<u8>) {
    let parts: [&[u8]; 3] = match written {
        "@" => [origin, b"", b""],
        "." => [b"", b"", b""],
        _ if written.ends_with('.') => [written.as_bytes(), b"", b""],
        _ => [written.as_bytes(), b".", origin],
    };
    // Each later line may copy this name, so its length is limited to keep the time linear.
    if parts.iter().map(|part| part.len()).sum::<usize>() > 2 * MAX_NAME {
        return replace(name, OVERLONG);
    }
    name.clear();
    for part in parts {
        name.extend_from_slice(part);
    }
}

/// The labels of `name` before `suffix`, ignoring case: `bad.` for `bad.rpz.local.` and `RPZ.local.`.
fn without_suffix<'a>(name: &'a [u8], suffix: &[u8]) -> Option<&'a [u8]> {
    let (labels, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    let starts_label = labels.is_empty() || labels.ends_with(b".");
    (starts_label && end.eq_ignore_ascii_case(suffix)).then_some(labels)
}

#[inline(never)]
fn replace(name: &mut Vec<u8>, new_name: &[u8]) {
    name.clear();
    name.extend_from_slice(new_name);
}
