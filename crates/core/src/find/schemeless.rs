//! Links with no scheme. `example.com` is one, but `README.md`, `3.14/2` and `me@example.com` are not.

use super::bare_name::{Needs, is_ipv4_address};
use super::name::{DottedName, Scanned, label_start};
use super::text::{Step, is_alphanumeric};
use super::unicode::{InLabel, is_in_word};
use super::{Finder, Outcome, cut_host, sequences};
use crate::policy::Schemeless;
use crate::url::Scheme;

impl Finder<'_> {
    /// Looks for a link around `dot`, which must be the first dot of its name.
    pub(super) fn at_dot(&mut self, dot: usize) -> Outcome {
        let text = self.text;
        let Scanned { name, read_to } = DottedName::scan(text, dot);
        if name.dots == 0 {
            return Outcome::Skip(text.run_end(read_to, |dot| dot == '.'));
        }
        self.at_host(dot, name)
    }

    /// Looks for a link whose host is `name`, which was read from `dot`.
    pub(super) fn at_host(&mut self, dot: usize, mut name: DottedName) -> Outcome {
        let text = self.text;
        let mut is_domain = name.is_under_tld(text, self.policy);
        if text.in_label(name.end) == InLabel::Unspaced {
            // Unspaced text after a name is usually prose, as in `example.com获取`. It continues the label if a dot
            // and a TLD follow, as in `www.my中文.com`.
            let rest = DottedName::read(text, name.end);
            if rest.is_under_tld(text, self.policy) {
                name = name.joined(rest);
                is_domain = true;
            }
        }
        // A list may block a name under any ending but a number. `3.14` must not be judged as the address 3.0.0.14.
        let may_be_blocked = self.seeks_blocked && !text.at(name.last_label).is_ascii_digit();
        if !is_domain && !may_be_blocked && !name.is_dotted_quad(text) {
            return Outcome::Skip(name.end);
        }
        let start = self.host_start(dot);
        let needs = match self.schemeless {
            // No label stands before the first dot of `.example.com`. Resume at the first letter, so that the next dot
            // finds `example.com`.
            Schemeless::All if start == dot => {
                let is_letter =
                    |at: &usize| matches!(text.in_label(*at), InLabel::Spaced | InLabel::Unspaced);
                return Outcome::Skip((dot..name.end).find(is_letter).unwrap_or(name.end));
            }
            Schemeless::All => Needs::Nothing,
            Schemeless::Www if is_domain && text.has(start, "www.") => Needs::Nothing,
            Schemeless::Likely if is_domain && start < dot => Needs::of_name(text, start, name),
            Schemeless::Likely if is_ipv4_address(text, start, name.end) => Needs::PortOrPath,
            _ => return Outcome::Skip(name.end),
        };
        self.after_host(start, name.end, needs)
    }

    /// Looks for a host with no dot around `colon`: `localhost:3000`, or `[::1]:80` from its first colon.
    pub(super) fn at_dotless_host(&mut self, colon: usize) -> Option<Outcome> {
        let text = self.text;
        if self.schemeless == Schemeless::Www {
            return None;
        }
        if text.has_before(colon, "localhost") {
            let start = self.host_start(colon);
            if !text.is(start..colon, "localhost") {
                return None;
            }
            return Some(self.after_host(start, colon, Needs::PortOrPath));
        }
        // Look for an IPv6 address. Most colons are ruled out by the one character after them, which is quicker than
        // searching backwards for a `[`.
        let next = text.at(colon + 1);
        let may_continue_address = matches!(next, ':' | '.' | ']') || next.is_ascii_hexdigit();
        if !may_continue_address {
            return None;
        }
        let start = text.run_start(colon, is_alphanumeric).max(self.floor);
        if start == self.floor {
            return None;
        }
        let bracket = start - 1;
        let end = self.ipv6_end(bracket)?;
        // After a word the brackets are an index, as in `list[::2]`.
        if is_in_word(text.before(bracket)) {
            return None;
        }
        Some(self.after_host(bracket, end, Needs::PortOrPath))
    }

    /// Where a host starts whose first label ends at `end`. It leaves out the letters and digits of an escape.
    fn host_start(&mut self, end: usize) -> usize {
        let text = self.text;
        let start = label_start(text, end, self.floor);
        let escape_end = match text.before(start) {
            // The `n` of a string's `\n`: `"hi\nwww.example.com"`.
            '\\' => self.delimiters.is_written_space(start - 1).then_some(start + 1),
            // The `4m` of a colour code: `\x1b[4mexample.com`.
            '[' | ';' => sequences::written_colour_end(text, start),
            // The `20` of a percent-encoded byte: `%20example.com`.
            '%' if self.takes_all() => {
                (start..start + 2).all(|at| text.at(at).is_ascii_hexdigit()).then_some(start + 2)
            }
            _ => None,
        };
        escape_end.map_or(start, |floor| label_start(text, end, floor))
    }

    /// Given a possible host, checks the text around it, finds the link's end and asks the policy.
    fn after_host(&mut self, host_start: usize, host_end: usize, needs: Needs) -> Outcome {
        if self.seeks_blocked {
            return self.blocked_link(host_start, host_end);
        }
        let text = self.text;
        let takes_all = self.takes_all();
        // A protocol-relative link keeps its slashes: `src="//example.com/a"`.
        let has_slashes = host_start >= self.floor + 2
            && text.has(host_start - 2, "//")
            && matches!(text.before(host_start - 2), '\0'..=' ' | '"' | '\'' | '`' | '(' | '<' | '=');
        let start = if has_slashes { host_start - 2 } else { host_start };
        // Look past hyphens and underscores for what stands before the name: the `/` of `src/-example.com`.
        let lead = text.run_start(start, |joiner| matches!(joiner, '-' | '_'));
        if !takes_all && self.is_inside_other_token(lead) {
            return Outcome::Skip(host_end);
        }
        if cut_host::is_rest(text, lead) || cut_host::rest_after(text, host_end).is_some() {
            return Outcome::Skip(host_end);
        }
        if let Some(at_sign) = self.local_part_end(host_end) {
            return Outcome::Skip(at_sign);
        }
        self.delimiters.start_link(start);
        let port_end = match self.port_end(host_end) {
            Some(port_end) => port_end,
            // `'all'` is for filters, which must see the name in `example.com:buy` although `buy` is not a port.
            None if takes_all => host_end,
            None => return Outcome::Skip(host_end),
        };
        if !needs.is_met(text, host_end, port_end) {
            return Outcome::Skip(host_end);
        }
        let end = self.end_after_authority(port_end);
        if text.before(lead) == '@' {
            // `me@example.com` is an e-mail address, and is skipped. `@example.com` is not one, so `'all'` takes it.
            let is_taken = takes_all && text.before(lead - 1) <= ' ';
            if !is_taken {
                return Outcome::Skip(end);
            }
        }
        // An unpaired underscore is part of the name, as in `_dmarc.example.com`, and a pair is Markdown emphasis, as
        // in `_example.com_`.
        if !takes_all && text.before(start) == '_' && text.at(end) != '_' {
            return Outcome::Skip(end);
        }
        self.judge(self.missing_scheme(start, port_end), start..end)
    }

    /// What a schemeless link lacks: `https://` for `example.com`, and `https:` for `//example.com`.
    pub(super) fn missing_scheme(&self, start: usize, port_end: usize) -> &'static [u8] {
        let text = self.text;
        let slashes = if text.has(start, "//") { "//".len() } else { 0 };
        let host = start + slashes;
        let is_localhost = text.has(host, "localhost:") || text.is(host..port_end, "localhost");
        let is_http = is_localhost || text.has_before(port_end, ":80");
        let likely = if is_http { Scheme::Http } else { Scheme::Https };
        let prefix = self.policy.options().default_scheme.unwrap_or(likely).prefix();
        &prefix[..prefix.len() - slashes]
    }

    /// Whether the option `schemeless` is `'all'`.
    fn takes_all(&self) -> bool {
        self.schemeless == Schemeless::All
    }

    /// Whether a name at `start` is the end of a path, an escape, a variable or a longer name: `src/example.com`,
    /// `%20example.com`, `*.example.com`.
    fn is_inside_other_token(&self, start: usize) -> bool {
        match self.text.before(start) {
            '/' | '\\' | '%' | '$' => true,
            // After an ellipsis it is a link: `wait...example.com`.
            '.' => !self.text.has_before(start, "..."),
            // The rest of a path that a colour code cut: `example.org/exa␛[1mmple.com`.
            previous => start == self.floor && self.gaps.has(start) && previous.is_ascii_alphanumeric(),
        }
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
                // `example.com@ ` is not an e-mail address, so `'all'` takes its name.
                ('@', _) if self.takes_all() && text.at(next) <= ' ' => break,
                ('@', _) => return Some(at),
                // The end of a quoted local part: `"first.name"@example.com`.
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
