//! Links that start with a scheme, found from its colon.

use super::text::is_alphanumeric;
use super::{Finder, Outcome, tail};

/// Schemes whose URLs have no `//` to tell them from a word before a colon.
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

impl Finder<'_> {
    /// `None` if no URL of any scheme has its colon here.
    pub(super) fn at_scheme(&mut self, colon: usize) -> Option<Outcome> {
        let text = self.text;
        let start = self.scheme_start(colon);
        let has_slashes = text.has(colon, "://");
        if !has_slashes && !OPAQUE_SCHEMES.iter().any(|scheme| text.is(start..colon, scheme)) {
            return None;
        }
        self.marks.start_link(start);
        let mut read_to = colon + 1;
        if text.is(start..colon, "https") || text.is(start..colon, "http") {
            let (host_end, is_whole) = self.host_after_scheme(text.run_end(colon + 1, |slash| slash == '/'));
            read_to = host_end;
            if let Some(port_end) = self.port_end(host_end) {
                let end = tail::end_after_authority(text, port_end, &mut self.marks);
                match self.judge(b"", start..end) {
                    Outcome::Skip(_) if !is_whole && end == port_end => {}
                    outcome => return Some(outcome),
                }
            }
        }
        // No piece of it is a link either.
        Some(Outcome::Skip(tail::end(text, read_to, &mut self.marks)))
    }

    /// A scheme starts with a letter. A dot before it more likely ends a sentence than belongs to it.
    fn scheme_start(&self, colon: usize) -> usize {
        let text = self.text;
        let run =
            text.run_start(colon, |character| is_alphanumeric(character) || matches!(character, '+' | '-'));
        let is_escape = text.before(run) == '\\' && matches!(text.at(run), 'n' | 'r' | 't');
        let first = (run + usize::from(is_escape)).max(self.floor);
        (first..colon).find(|&at| text.at(at).is_ascii_alphabetic()).unwrap_or(colon)
    }
}
