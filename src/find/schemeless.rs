//! Links with no scheme, which must look more like a link than like a word, a number or a file.

use std::net::Ipv4Addr;

use super::name::{Name, label_start};
use super::text::is_alphanumeric;
use super::unicode::InLabel;
use super::{Finder, Outcome, tail};
use crate::Buffer;

/// TLDs that more often end the name of a file.
const FILE_EXTENSIONS: [&str; 21] = [
    "cab",
    "cc",
    "java",
    "map",
    "md",
    "mk",
    "ml",
    "mm",
    "mo",
    "mov",
    "pl",
    "pm",
    "properties",
    "ps",
    "pub",
    "py",
    "rs",
    "sh",
    "so",
    "tf",
    "zip",
];

/// Labels that mark a country's domain, as in `example.edu.pl`.
const SECOND_LEVELS: [&str; 7] = [".ac.", ".co.", ".com.", ".edu.", ".gov.", ".net.", ".org."];

/// What a host needs after it to count as a link.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    PortOrPath,
}

impl Finder<'_> {
    /// `dot` is the first one of its name.
    #[inline]
    pub(super) fn at_dot(&mut self, dot: usize) -> Outcome {
        let text = self.text;
        let (mut name, read_to) = Name::read_on(text, dot);
        if name.dots == 0 {
            return Outcome::Skip(text.run_end(read_to, |dot| dot == '.'));
        }
        let mut is_domain = name.is_under_tld(text, self.policy);
        if text.in_label(name.end) == InLabel::Unspaced {
            // Not text that touches the name, but more of a label, if a dot and a TLD follow.
            let rest = Name::read(text, name.end);
            if rest.is_under_tld(text, self.policy) {
                (name, is_domain) = (name.joined(rest), true);
            }
        }
        if !is_domain && !name.is_dotted_quad(text) {
            return Outcome::Skip(name.end);
        }
        match label_start(text, dot, self.floor) {
            start if start == dot => Outcome::Skip(name.end),
            start if is_domain && !self.is_file_name(start, name) => {
                self.after_host(start, name.end, Needs::Nothing)
            }
            start if is_domain || self.is_ipv4_address(start, name.end) => {
                self.after_host(start, name.end, Needs::PortOrPath)
            }
            _ => Outcome::Skip(name.end),
        }
    }

    /// The hosts that have no dot: `localhost` before its port, and an IPv6 address from its first colon.
    pub(super) fn at_dotless_host(&mut self, colon: usize) -> Option<Outcome> {
        let text = self.text;
        let start = text.run_start(colon, is_alphanumeric).max(self.floor);
        if text.is(start..colon, "localhost") && label_start(text, colon, self.floor) == start {
            return Some(self.after_host(start, colon, Needs::PortOrPath));
        }
        let bracket = start.checked_sub(1).filter(|&bracket| bracket >= self.floor)?;
        let end = self.ipv6_end(bracket).filter(|_| !text.before(bracket).is_alphanumeric())?;
        Some(self.after_host(bracket, end, Needs::PortOrPath))
    }

    fn after_host(&mut self, host_start: usize, host_end: usize, needs: Needs) -> Outcome {
        let text = self.text;
        let has_slashes = host_start >= self.floor + 2
            && text.has(host_start - 2, "//")
            && matches!(text.before(host_start - 2), '\0'..=' ' | '"' | '\'' | '`' | '(' | '<' | '=');
        let start = if has_slashes { host_start - 2 } else { host_start };
        let lead = text.run_start(start, |joiner| matches!(joiner, '-' | '_'));
        let is_piece = match text.before(lead) {
            '/' | '\\' | '%' | '$' => true,
            '.' => lead < 3 || !text.has(lead - 3, "..."),
            _ => false,
        };
        if is_piece {
            return Outcome::Skip(host_end);
        }
        if let Some(at_sign) = self.local_part_end(host_end) {
            return Outcome::Skip(at_sign);
        }
        let Some(port_end) = self.port_end(host_end) else {
            return Outcome::Skip(host_end);
        };
        let is_line_and_column = text.at(port_end) == ':' && text.at(port_end + 1).is_ascii_digit();
        let has_port_or_path = text.at(port_end) == '/' || port_end > host_end && !is_line_and_column;
        if needs == Needs::PortOrPath && !has_port_or_path {
            return Outcome::Skip(host_end);
        }
        self.marks.start_link(start);
        let end = tail::end_after_authority(text, port_end, &mut self.marks);
        // An underscore with no partner is part of the name, as in `_dmarc.example.com`.
        if text.before(lead) == '@' || text.before(start) == '_' && text.at(end) != '_' {
            return Outcome::Skip(end);
        }
        let prefix = self.policy.default_scheme().prefix();
        self.judge(if has_slashes { &prefix[..prefix.len() - 2] } else { prefix }, start..end)
    }

    fn is_file_name(&self, start: usize, name: Name) -> bool {
        let text = self.text;
        let follows = |label: &&str| {
            name.last_label > start + label.len() && text.has(name.last_label - label.len(), label)
        };
        FILE_EXTENSIONS.iter().any(|extension| text.is(name.tld(), extension))
            && !(name.dots > 1 && text.has(start, "www."))
            && !SECOND_LEVELS.iter().any(follows)
    }

    /// In its usual spelling, and not as the start of a block such as `10.0.0.0/8`.
    fn is_ipv4_address(&self, start: usize, end: usize) -> bool {
        let text = self.text;
        let digits_end = text.run_end(end + 1, |character| character.is_ascii_digit());
        let is_block = text.at(end) == '/'
            && matches!(digits_end - end, 2 | 3)
            && text.at(digits_end) != '/'
            && Name::read(text, end + 1).end == digits_end;
        let mut address = Buffer::new();
        text.push_utf8(start..end, &mut address);
        !is_block && str::from_utf8(&address).is_ok_and(|address| address.parse::<Ipv4Addr>().is_ok())
    }

    /// The `@` that makes an e-mail address or credentials of what ends here.
    fn local_part_end(&mut self, mut at: usize) -> Option<usize> {
        let text = self.text;
        // Names in one run share its end, so it is read once.
        if at < self.no_at_sign_before {
            return None;
        }
        loop {
            let (class, next) = text.step(at);
            match (text.at(at), class.in_label) {
                ('@', _) => return Some(at),
                ('"', _) if text.at(next) == '@' => {}
                ('.' | '+' | '=' | '%' | '!' | '$' | '&' | '*' | '\'' | '^' | '~' | ':', _) => {}
                (_, InLabel::Never | InLabel::Unspaced) => break,
                _ => {}
            }
            at = next;
        }
        self.no_at_sign_before = at;
        None
    }
}
