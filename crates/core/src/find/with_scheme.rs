//! Links that start with a scheme, found from its colon.

use super::text::is_alphanumeric;
use super::unicode::{InLabel, class_of};
use super::{Finder, Outcome, cut_host};
use crate::Refusal;

/// Schemes that need no `//`. They are listed to tell `mailto:example.com`, which holds no link, from
/// `Site:example.com`, which does.
const OPAQUE_SCHEMES: [&str; 15] = [
    "blob",
    "data",
    "file",
    "jar",
    "javascript",
    "jdbc",
    "magnet",
    "mailto",
    "sip",
    "sips",
    "sms",
    "urn",
    "vbscript",
    "view-source",
    "xmpp",
];

/// The last two letters of each of [`OPAQUE_SCHEMES`].
const OPAQUE_ENDINGS: [u16; OPAQUE_SCHEMES.len()] = {
    let mut endings = [0; OPAQUE_SCHEMES.len()];
    let mut index = 0;
    while index < endings.len() {
        endings[index] = u16::from_le_bytes(*OPAQUE_SCHEMES[index].as_bytes().last_chunk().unwrap());
        index += 1;
    }
    endings
};

impl Finder<'_> {
    /// Looks for a URL whose scheme ends at `colon`. `None` if there is none, of any scheme.
    pub(super) fn at_scheme(&mut self, colon: usize) -> Option<Outcome> {
        let text = self.text;
        let has_slashes = text.has(colon, "://");
        if has_slashes && let Some(start) = self.http_start(colon) {
            return Some(self.at_http(start, colon));
        }
        if !has_slashes && !self.follows_opaque_scheme(colon) {
            return None;
        }
        self.delimiters.start_link(self.scheme_start(colon));
        // Skip the whole URL, so that nothing inside it is found: `ftp://example.com/?a=https://example.org`.
        Some(Outcome::Skip(self.tail_end(colon + 1)))
    }

    /// Whether one of [`OPAQUE_SCHEMES`] ends at `colon`.
    fn follows_opaque_scheme(&self, colon: usize) -> bool {
        let text = self.text;
        // The last two letters, in lower case, rule out nearly every word. `fold` compares them with all the endings
        // at once, where `any` would loop and branch.
        let last_two =
            [text.before(colon.wrapping_sub(1)), text.before(colon)].map(|letter| letter as u8 | 0x20);
        let ending = u16::from_le_bytes(last_two);
        let has_opaque_ending = OPAQUE_ENDINGS.iter().fold(false, |any, &known| any | (known == ending));
        if !has_opaque_ending {
            return false;
        }
        let start = self.scheme_start(colon);
        OPAQUE_SCHEMES.iter().any(|scheme| text.is(start..colon, scheme))
    }

    /// Where `http` or `https` starts, if it ends at `colon`. A word may touch it, as in `herehttps:` and
    /// `Slides-https:`, but `git+https:` is another scheme.
    fn http_start(&self, colon: usize) -> Option<usize> {
        let is_https = self.text.has_before(colon, "s");
        // Subtracting the flag takes no branch.
        let http_end = colon - usize::from(is_https);
        if !self.text.has_before(http_end, "http") {
            return None;
        }
        let start = http_end - "http".len();
        let is_other_scheme = self.text.before(start) == '+' && self.scheme_start(colon) < start;
        (start >= self.floor && !is_other_scheme).then_some(start)
    }

    /// Reads and judges the http(s) URL at `start`.
    fn at_http(&mut self, start: usize, colon: usize) -> Outcome {
        let text = self.text;
        self.delimiters.start_link(start);
        let host_start = text.run_end(colon + 1, |slash| slash == '/');
        let host = self.host_after_scheme(host_start);
        // The host is cut, as in `https://example[.]org/a`. Refuse the whole URL, so that no piece is a link.
        if let Some(rest) = cut_host::rest_after(text, host.end) {
            let end = if rest == host.end { rest } else { self.tail_end(rest) };
            return if end > host_start {
                Outcome::Refused(start..end, Refusal::InvalidHost)
            } else {
                Outcome::Skip(end)
            };
        }
        // The next URL touches this one's host: `https://example.comhttps://example.org`.
        if text.has(host.end, "://")
            && let Some(next) = self.http_start(host.end)
        {
            let end = text.run_start(next, |joiner| {
                joiner == '.' || class_of(joiner.into()).in_label == InLabel::Joiner
            });
            return if end > host_start { self.judge(b"", start..end) } else { Outcome::Skip(next) };
        }
        let refusal = match self.port_end(host.end) {
            None => Refusal::InvalidPort,
            Some(port_end) => {
                let end = self.end_after_authority(port_end);
                match self.judge(b"", start..end) {
                    // The host may go on past where reading stopped, as it does after the `a` of `https://a!b.com`.
                    Outcome::Refused(_, refusal) if !host.is_complete && end == port_end => refusal,
                    outcome => return outcome,
                }
            }
        };
        // The authority is broken, so its end is unknown. The refusal takes in all that may be the URL, so that no
        // piece of it is a link: `https://a!example.com`, `http://example.com:port/?to=example.org`.
        let end = self.tail_end(host.end);
        if end == host_start {
            // Prose about a scheme: `starts with https://.`
            return Outcome::Skip(end);
        }
        if self.reports_refused {
            // If the policy refuses this longer text too, report its reason.
            let outcome = self.judge(b"", start..end);
            if matches!(outcome, Outcome::Refused(..)) {
                return outcome;
            }
        }
        Outcome::Refused(start..end, refusal)
    }

    /// Where the scheme before `colon` starts. That is at a letter, so `1ftp:` gives `ftp`. It leaves out a dot
    /// (`done.mailto:`), though schemes may hold one, and the letter of a string escape (`\nmailto:`).
    fn scheme_start(&self, colon: usize) -> usize {
        let text = self.text;
        let run =
            text.run_start(colon, |character| is_alphanumeric(character) || matches!(character, '+' | '-'));
        let is_escape = text.before(run) == '\\' && matches!(text.at(run), 'n' | 'r' | 't');
        let after_escape = if is_escape { run + 1 } else { run };
        let first = after_escape.max(self.floor);
        (first..colon).find(|&at| text.at(at).is_ascii_alphabetic()).unwrap_or(colon)
    }
}
