//! Links that start with a scheme, found from its colon.

use super::text::is_alphanumeric;
use super::{Finder, Outcome, tail};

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

impl Finder<'_> {
    /// Looks for a URL whose scheme ends at `colon`. `None` if there is none, of any scheme.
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
            let host = self.host_after_scheme(text.run_end(colon + 1, |slash| slash == '/'));
            read_to = host.end;
            if let Some(port_end) = self.port_end(host.end) {
                let end = tail::end_after_authority(text, port_end, &mut self.marks);
                match self.judge(b"", start..end) {
                    Outcome::Skip(_) if !host.is_complete && end == port_end => {}
                    outcome => return Some(outcome),
                }
            }
        }
        // Skip the whole URL, so that nothing inside it is found: `ftp://example.com/?a=https://example.org`.
        Some(Outcome::Skip(tail::end(text, read_to, &mut self.marks)))
    }

    /// Where the scheme before `colon` starts. That is at a letter, so `1https:` gives `https`. It leaves out a dot
    /// (`done.https:`), though schemes may hold one, and the letter of a string escape (`\nhttps:`).
    fn scheme_start(&self, colon: usize) -> usize {
        let text = self.text;
        let run =
            text.run_start(colon, |character| is_alphanumeric(character) || matches!(character, '+' | '-'));
        let is_escape = text.before(run) == '\\' && matches!(text.at(run), 'n' | 'r' | 't');
        let first = (run + usize::from(is_escape)).max(self.floor);
        (first..colon).find(|&at| text.at(at).is_ascii_alphabetic()).unwrap_or(colon)
    }
}
