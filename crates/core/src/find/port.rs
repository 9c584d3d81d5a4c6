//! Finds where a link's port ends. If the port is bad, the host before it must not become a link by itself:
//! `http://2001:db8::1/` would give `http://2001`, which is the address 0.0.7.209.

use super::Finder;
use super::unicode::{InLabel, is_in_word};

/// The most symbols that may stand before a placeholder's name, as two do in `:${PORT}`.
const MAX_SYMBOLS: usize = 4;

impl Finder<'_> {
    /// The end of the port after a host, or of the host if it has none. `None` if the authority goes on with something
    /// that is not a port.
    pub(super) fn port_end(&mut self, host_end: usize) -> Option<usize> {
        let text = self.text;
        // A host may have a trailing dot before its port or path: `example.com.:80`.
        let colon = if text.at(host_end) == '.' { host_end + 1 } else { host_end };
        match text.at(colon) {
            '/' => Some(colon),
            ':' => self.end_after_colon(host_end, colon),
            // In `https://example.com-/a` the hyphen is part of the host, so `example.com` must not be linked.
            '-' | '_' if text.at(colon + 1) == '/' && !self.delimiters.closes(colon) => None,
            // A word goes on after an IPv6 address: `http://[::1]a`, `http://[::1].example.com`.
            _ if text.before(host_end) == ']' && self.starts_word(colon) => None,
            _ => Some(host_end),
        }
    }

    /// [`Self::port_end`] for a host that a colon follows.
    fn end_after_colon(&mut self, host_end: usize, colon: usize) -> Option<usize> {
        let text = self.text;
        let end = text.run_end(colon + 1, |character| character.is_ascii_digit());
        if end > colon + 1 {
            // The digits are not a port if the authority goes on after them: `:80a`, `:80:90`, `:80-90`,
            // `:80.example.org`, `2001:0::1`.
            let is_joined = matches!(text.at(end), ':' | '.' | '-' | '_');
            let after_joiner = if is_joined { end + 1 } else { end };
            let goes_on = self.starts_word(after_joiner) || text.has(end, "::");
            return (!goes_on).then_some(end);
        }
        if self.follows_empty_port(end) {
            return Some(end);
        }
        // `2001::` starts an address, but `example.com::` ends a sentence.
        let is_address = text.at(end) == ':' && text.before(host_end).is_ascii_digit();
        if is_address || self.is_false_port(end) {
            return None;
        }
        // The colon is punctuation: `see http://example.com: it works`.
        Some(host_end)
    }

    /// Whether a path, query or fragment starts at `at`, straight after a host's colon: `:/a`, `:?a=1`, `:#top`,
    /// `:#/inbox`. False for punctuation and placeholders: `:?`, `:#{port}`, `:####`.
    fn follows_empty_port(&self, at: usize) -> bool {
        let text = self.text;
        match (text.at(at), text.at(at + 1)) {
            ('/', next) => next != '/',
            ('#', '/') => true,
            ('#', '!') => text.at(at + 2) == '/' || self.starts_word(at + 2),
            ('?' | '#', next) => is_in_word(next) && !text.starts_url(at + 1),
            _ => false,
        }
    }

    /// Whether something stands in for a port at `start`: `:port`, `:${PORT}`, `:<port>`, `:%d`, `:-1`, `:*/a`.
    fn is_false_port(&mut self, start: usize) -> bool {
        let text = self.text;
        let is_symbol = |at: &usize| ":$%#{}[(<*+-_".contains(text.at(*at));
        let end = start + (start..start + MAX_SYMBOLS).take_while(is_symbol).count();
        // A tag after the colon is not a placeholder: `http://example.com:<br>`.
        let is_markup = ["</", "[/", "<br"].iter().any(|tag| text.has(start, tag));
        let has_symbols = end > start;
        let is_placeholder = self.starts_word(end) || (has_symbols && text.at(end) == '/');
        is_placeholder && !is_markup && !self.delimiters.closes(start)
    }

    /// Whether a letter or digit is at `at`, and does not start the next URL.
    fn starts_word(&self, at: usize) -> bool {
        self.text.in_label(at) == InLabel::Spaced && !self.text.starts_url(at)
    }
}
