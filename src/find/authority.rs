//! Where the credentials, host and port of a link end.
//!
//! A host that is cut short is another host, so a link takes in whatever plainly goes on with its authority, and
//! leaves the parser to refuse it.

use super::Finder;
use super::name::{Name, is_wide_dot};
use super::tail::{is_cjk_pause, is_full_width};
use super::unicode::{InLabel, Term};

/// The longest spelling of an IPv6 address, with its brackets.
const MAX_IPV6: usize = 47;

/// What stands between two names that touch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seam {
    /// Nothing: only the script changes.
    Script,
    /// A dot of CJK text, or any dot with symbols after it.
    Dot,
    Symbols,
    Punctuation,
}

impl Finder<'_> {
    /// The end of the host that follows a scheme and any credentials, and whether it looks like a whole one.
    pub(super) fn host_after_scheme(&mut self, mut start: usize) -> (usize, bool) {
        loop {
            let host = self.ipv6_end(start).map_or_else(|| self.name_after_scheme(start), |end| (end, true));
            match self.at_sign_after(host.0) {
                Some(at_sign) => start = at_sign + 1,
                None => return host,
            }
        }
    }

    pub(super) fn ipv6_end(&self, start: usize) -> Option<usize> {
        let text = self.text;
        let is_inside = |at: &usize| matches!(text.at(*at), ':' | '.') || text.at(*at).is_ascii_hexdigit();
        let close =
            (start + 1..start + MAX_IPV6).take_while(|_| text.at(start) == '[').find(|at| !is_inside(at))?;
        (text.at(close) == ']').then_some(close + 1)
    }

    /// The end of the port after a host, or of the host if it has none. `None` if digits run into a word.
    pub(super) fn port_end(&self, host_end: usize) -> Option<usize> {
        let text = self.text;
        let colon = host_end + usize::from(text.at(host_end) == '.');
        if text.at(colon) != ':' {
            return Some(if text.at(colon) == '/' { colon } else { host_end });
        }
        let end = text.run_end(colon + 1, |character| character.is_ascii_digit());
        if end == colon + 1 {
            return Some(if text.at(end) == '/' && text.at(end + 1) != '/' { end } else { host_end });
        }
        (text.in_label(end) != InLabel::Spaced).then_some(end)
    }

    fn name_after_scheme(&mut self, start: usize) -> (usize, bool) {
        let first = Name::read(self.text, start);
        let mut name = first;
        let mut is_whole = self.is_whole(start, name);
        while let Some((seam, rest_start)) = self.seam_after(name.end) {
            let rest = Name::read(self.text, rest_start);
            let is_dot = seam == Seam::Dot;
            let joined = name.joined(Name { dots: rest.dots + usize::from(is_dot), ..rest });
            let opens_with_dot = self.text.at(rest_start) == '.';
            let goes_on = match seam {
                _ if rest.end == rest_start => false,
                Seam::Punctuation => opens_with_dot && rest.dots > 1,
                _ if !is_whole => true,
                // An emoji or a dash parts two names, but these part no words.
                Seam::Symbols => opens_with_dot || "$%&*+=`~".contains(self.text.at(name.end)),
                Seam::Script => rest.dots > 0,
                // One word after a full stop is more likely the next sentence, though it be `Google` or `Java`.
                Seam::Dot => rest.dots > 0 || self.text.at(rest.end) == '/',
            };
            let is_joined_whole = goes_on && joined.dots > name.dots && self.is_whole(start, joined);
            if !goes_on || is_whole && !is_joined_whole {
                break;
            }
            (name, is_whole) = (joined, is_joined_whole);
        }
        (if is_whole { name.end } else { first.end }, is_whole)
    }

    fn is_whole(&self, start: usize, name: Name) -> bool {
        name.is_under_tld(self.text, self.policy)
            || name.is_dotted_quad(self.text)
            || self.text.is(start..name.end, "localhost")
    }

    /// What follows a name inside what a browser would take for the host, and where that ends.
    fn seam_after(&mut self, end: usize) -> Option<(Seam, usize)> {
        let is_letter = |in_label| matches!(in_label, InLabel::Spaced | InLabel::Unspaced);
        let (mut at, mut seam) = (end, Seam::Script);
        loop {
            let (class, next) = self.text.step(at);
            match (self.text.at(at), class.term, class.in_label) {
                ('/' | '\\' | '?' | '#' | ':' | '@', ..) | (_, Term::Hard, _) => return None,
                (.., InLabel::Spaced | InLabel::Unspaced) => return Some((seam, at)),
                ('.', ..) if is_letter(self.text.in_label(next)) => return Some((seam, at)),
                (dot, ..) if dot == '.' || is_wide_dot(dot) => {
                    seam = if seam == Seam::Script { Seam::Dot } else { Seam::Punctuation };
                }
                _ if self.ends_authority(at, class.term) => return None,
                (.., InLabel::Mark | InLabel::Joiner) => {}
                (_, Term::Include, _) if seam == Seam::Script => seam = Seam::Symbols,
                (_, Term::Include, _) => {}
                _ => seam = Seam::Punctuation,
            }
            at = next;
        }
    }

    /// The next `@` that would make credentials of all before it.
    fn at_sign_after(&mut self, mut at: usize) -> Option<usize> {
        loop {
            let (class, next) = self.text.step(at);
            match self.text.at(at) {
                '@' => return Some(at),
                '/' | '\\' | '?' | '#' => return None,
                _ if self.ends_authority(at, class.term) => return None,
                _ => at = next,
            }
        }
    }

    fn ends_authority(&mut self, at: usize, term: Term) -> bool {
        let character = self.text.at(at);
        match term {
            Term::Hard => true,
            Term::Open | Term::Close => {
                character == '<' || is_full_width(character) || self.marks.closes_bracket(at)
            }
            _ => is_cjk_pause(character) || self.marks.closes(at),
        }
    }
}
