//! Links with no scheme. `example.com` is one, but `README.md`, `3.14/2` and `me@example.com` are not.

use std::net::Ipv4Addr;

use super::name::{Name, Scanned, label_start};
use super::text::{Step, is_alphanumeric};
use super::unicode::InLabel;
use super::{Finder, Outcome, tail};
use crate::Buffer;

/// TLDs that are more often file extensions. `main.rs` is no link, but `example.rs/` and `example.rs:8080` are.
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

/// Second-level labels which show that `example.edu.pl` is a domain, although `.pl` is a file extension.
const SECOND_LEVELS: [&str; 7] = [".ac.", ".co.", ".com.", ".edu.", ".gov.", ".net.", ".org."];

/// What a host needs after it to count as a link.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    PortOrPath,
}

impl Finder<'_> {
    /// Looks for a link around `dot`, which must be the first dot of its name.
    #[inline]
    pub(super) fn at_dot(&mut self, dot: usize) -> Outcome {
        let text = self.text;
        let Scanned { mut name, read_to } = Name::scan(text, dot);
        if name.dots == 0 {
            return Outcome::Skip(text.run_end(read_to, |dot| dot == '.'));
        }
        let mut is_domain = name.is_under_tld(text, self.policy);
        if text.in_label(name.end) == InLabel::Unspaced {
            // Unspaced text after a name is usually prose, as in `example.com获取`. It continues the label if a dot
            // and a TLD follow, as in `www.my中文.com`.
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

    /// Looks for a host with no dot around `colon`: `localhost:3000`, or `[::1]:80` from its first colon.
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

    /// Given a possible host, checks the text around it, finds the link's end and asks the policy.
    fn after_host(&mut self, host_start: usize, host_end: usize, needs: Needs) -> Outcome {
        let text = self.text;
        let has_slashes = host_start >= self.floor + 2
            && text.has(host_start - 2, "//")
            && matches!(text.before(host_start - 2), '\0'..=' ' | '"' | '\'' | '`' | '(' | '<' | '=');
        let start = if has_slashes { host_start - 2 } else { host_start };
        let lead = text.run_start(start, |joiner| matches!(joiner, '-' | '_'));
        // The end of a path, an escape, a variable or a longer name: `src/example.com`, `%20example.com`,
        // `*.example.com`. After an ellipsis it is a link: `wait...example.com`.
        let is_inside_other_token = match text.before(lead) {
            '/' | '\\' | '%' | '$' => true,
            '.' => lead < 3 || !text.has(lead - 3, "..."),
            _ => false,
        };
        if is_inside_other_token {
            return Outcome::Skip(host_end);
        }
        if let Some(at_sign) = self.local_part_end(host_end) {
            return Outcome::Skip(at_sign);
        }
        let Some(port_end) = self.port_end(host_end) else {
            return Outcome::Skip(host_end);
        };
        // As in `main.rs:12:5`.
        let is_line_and_column = text.at(port_end) == ':' && text.at(port_end + 1).is_ascii_digit();
        let has_port_or_path = text.at(port_end) == '/' || port_end > host_end && !is_line_and_column;
        if needs == Needs::PortOrPath && !has_port_or_path {
            return Outcome::Skip(host_end);
        }
        self.marks.start_link(start);
        let end = tail::end_after_authority(text, port_end, &mut self.marks);
        // `me@example.com` is an e-mail address. An unpaired underscore is part of the name, as in
        // `_dmarc.example.com`, and a pair is Markdown emphasis, as in `_example.com_`.
        if text.before(lead) == '@' || text.before(start) == '_' && text.at(end) != '_' {
            return Outcome::Skip(end);
        }
        let prefix = self.policy.default_scheme().prefix();
        self.judge(if has_slashes { &prefix[..prefix.len() - 2] } else { prefix }, start..end)
    }

    /// True for `README.md`, and false for `www.example.md` and `example.edu.pl`.
    fn is_file_name(&self, start: usize, name: Name) -> bool {
        let text = self.text;
        let follows = |label: &&str| {
            name.last_label > start + label.len() && text.has(name.last_label - label.len(), label)
        };
        FILE_EXTENSIONS.iter().any(|extension| text.is(name.tld(), extension))
            && !(name.dots > 1 && text.has(start, "www."))
            && !SECOND_LEVELS.iter().any(follows)
    }

    /// Whether this is strict dotted decimal, and not the start of a CIDR block such as `10.0.0.0/8`.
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

    /// The position of a following `@`, which shows that the name is part of an e-mail address or of credentials:
    /// `first.name+a@example.com`.
    fn local_part_end(&mut self, mut at: usize) -> Option<usize> {
        let text = self.text;
        // In `a.com+a.com+a.com` each name would search to the same end, which is quadratic.
        if at < self.no_at_sign_before {
            return None;
        }
        loop {
            let Step { class, next } = text.step(at);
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
