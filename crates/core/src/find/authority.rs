//! Finds where the credentials and host of a link end.
//!
//! A truncated host is a different host: linking only `https://example.com` out of
//! `https://example.com!.example.org` would hide where a browser goes. So a link takes in all that continues its
//! authority, even if the parser then refuses it.

use super::Finder;
use super::name::{DottedName, is_wide_dot};
use super::stops::{is_box_drawing, is_cjk_pause, is_entity, is_full_width};
use super::text::{Step, is_alphanumeric};
use super::unicode::{InLabel, Term};

/// The longest spelling of an IPv6 address, with its brackets.
const MAX_IPV6: usize = 47;

/// What stands between two names that have no space between them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    /// Nothing but a change of script: `example.comです`.
    Script,
    /// One dot that [`DottedName`] does not read across: `example.com。org`, `example.com.☃a`.
    Dot,
    /// Emoji, dashes and other symbols: `example.com—example.org`.
    Symbols,
    /// Sentence punctuation, brackets or several dots: `example.com,example.org`.
    Punctuation,
}

/// A name that follows another with no space between them.
struct NextName {
    separator: Separator,
    start: usize,
}

/// Where the host after a scheme ends.
pub(super) struct HostEnd {
    pub(super) end: usize,
    /// Whether the host surely ends there: it is an IP address, `localhost`, a name under a known TLD, or an ASCII name
    /// before a slash. `intranet` alone is none of these.
    pub(super) is_complete: bool,
}

impl Finder<'_> {
    /// Reads the host after `https://`, skipping any credentials such as `user:pw@`.
    pub(super) fn host_after_scheme(&mut self, mut start: usize) -> HostEnd {
        if let Some(end) = self.ascii_host_end(start) {
            return HostEnd { end, is_complete: true };
        }
        loop {
            let host = match self.ipv6_end(start) {
                Some(end) => HostEnd { end, is_complete: true },
                None => self.name_after_scheme(start),
            };
            match self.at_sign_after(host.end) {
                Some(at_sign) => start = at_sign + 1,
                None => return host,
            }
        }
    }

    /// The end of the commonest host: ASCII labels and then a slash, as in `example.com/`.
    fn ascii_host_end(&self, start: usize) -> Option<usize> {
        let text = self.text;
        let mut end = text.run_end(start, is_alphanumeric);
        while matches!(text.at(end), '.' | '-') && is_alphanumeric(text.at(end + 1)) {
            end = text.run_end(end + 2, is_alphanumeric);
        }
        (text.at(end) == '/').then_some(end)
    }

    /// The end of a bracketed run of hex digits, colons and dots, such as `[::1]`. The parser validates it later.
    pub(super) fn ipv6_end(&self, start: usize) -> Option<usize> {
        let text = self.text;
        if text.at(start) != '[' {
            return None;
        }
        let is_inside = |at: &usize| matches!(text.at(*at), ':' | '.') || text.at(*at).is_ascii_hexdigit();
        let close = (start + 1..start + MAX_IPV6).find(|at| !is_inside(at))?;
        (text.at(close) == ']').then_some(close + 1)
    }

    /// Reads a name, and joins to it each following name that continues the same host.
    fn name_after_scheme(&mut self, start: usize) -> HostEnd {
        let first = DottedName::read(self.text, start);
        let mut name = first;
        let mut is_complete = self.is_complete(start, name);
        while let Some(NextName { separator, start: rest_start }) = self.next_name(name.end) {
            let rest = DottedName::read(self.text, rest_start);
            let separator_dots = if separator == Separator::Dot { 1 } else { 0 };
            let joined = name.joined(DottedName { dots: rest.dots + separator_dots, ..rest });
            let opens_with_dot = self.text.at(rest_start) == '.';
            let continues = match separator {
                _ if rest.end == rest_start => false,
                // `example.com!.example.org` is one (invalid) host, but `example.com,example.org` is two.
                Separator::Punctuation => opens_with_dot && rest.dots > 1,
                // A name with no TLD yet goes on, so `https://中文abc.com` does not end after `中文`.
                _ if !is_complete => true,
                // An emoji or a dash separates two links, as in `example.com—example.org`. These ASCII symbols do
                // not separate words in prose, so `example.com=example.org` is one (invalid) host.
                Separator::Symbols => opens_with_dot || "$%&*+=`~".contains(self.text.at(name.end)),
                // `example.comです.example.org` is one host, but `example.comです` is a host and a word.
                Separator::Script => rest.dots > 0,
                // In `example.com。Google` the last word starts a sentence, although it is also a TLD. It joins the
                // host only with a further label or a path: `example.com。example.org`, `example.com。org/a`.
                Separator::Dot => rest.dots > 0 || self.text.at(rest.end) == '/',
            };
            if !continues {
                break;
            }
            let is_joined_complete = joined.dots > name.dots && self.is_complete(start, joined);
            // A complete host grows only into another complete host, so `https://example.comです.txt` ends after `com`.
            if is_complete && !is_joined_complete {
                break;
            }
            name = joined;
            is_complete = is_joined_complete;
        }
        // If joining never gave a complete host, the host is the first name alone: `intranet` in `https://intranet—a`.
        let end = if is_complete { name.end } else { first.end };
        HostEnd { end, is_complete }
    }

    /// See [`HostEnd::is_complete`].
    fn is_complete(&self, start: usize, name: DottedName) -> bool {
        name.is_under_tld(self.text, self.policy)
            || name.is_dotted_quad(self.text)
            || self.text.is(start..name.end, "localhost")
    }

    /// The next name after `end` that a browser would still read as part of the same host, if there is one.
    fn next_name(&mut self, end: usize) -> Option<NextName> {
        let is_letter = |in_label| matches!(in_label, InLabel::Spaced | InLabel::Unspaced);
        let mut at = end;
        let mut separator = Separator::Script;
        loop {
            let Step { class, next } = self.text.step(at);
            match (self.text.at(at), class.term, class.in_label) {
                ('/' | '\\' | '?' | '#' | ':' | '@', ..) | (_, Term::Hard, _) => return None,
                (.., InLabel::Spaced | InLabel::Unspaced) => return Some(NextName { separator, start: at }),
                ('.', ..) if is_letter(self.text.in_label(next)) => {
                    return Some(NextName { separator, start: at });
                }
                (dot, ..) if dot == '.' || is_wide_dot(dot) => {
                    separator = match separator {
                        Separator::Script => Separator::Dot,
                        _ => Separator::Punctuation,
                    };
                }
                _ if self.ends_authority(at, class.term) => return None,
                (.., InLabel::Mark | InLabel::Joiner) => {}
                (_, Term::Include, _) if separator == Separator::Script => separator = Separator::Symbols,
                (_, Term::Include, _) => {}
                _ => separator = Separator::Punctuation,
            }
            at = next;
        }
    }

    /// The next `@` in this authority, which turns all before it into credentials: `https://a.com,b@example.org`.
    fn at_sign_after(&mut self, mut at: usize) -> Option<usize> {
        loop {
            let Step { class, next } = self.text.step(at);
            match self.text.at(at) {
                '@' => return Some(at),
                '/' | '\\' | '?' | '#' => return None,
                _ if self.ends_authority(at, class.term) => return None,
                _ => at = next,
            }
        }
    }

    /// Whether the surrounding text resumes here: at white space, a tag, an entity, CJK punctuation, a panel's
    /// border, or the quote or bracket that encloses the link.
    fn ends_authority(&mut self, at: usize, term: Term) -> bool {
        let character = self.text.at(at);
        match term {
            Term::Hard => true,
            Term::Open | Term::Close => {
                character == '<' || is_full_width(character) || self.delimiters.closes_bracket(at)
            }
            _ => {
                is_cjk_pause(self.text, at)
                    || is_box_drawing(character)
                    || is_entity(self.text, at)
                    || self.delimiters.closes(at)
            }
        }
    }
}
