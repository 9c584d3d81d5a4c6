//! `displayUrl`: a URL as an address bar would show it. Normalising the result gives the `href` again.

use crate::host::Host;
use crate::policy::Policy;
use crate::url::escapes::escaped_byte;
use crate::url::href::HrefParts;
use crate::{Buffer, lookalike};

include!(concat!(env!("OUT_DIR"), "/unseen_edges.rs"));

impl Policy {
    /// The URL as an address bar would show it, in UTF-8. `out` must be empty. `None` for a refusal.
    ///
    /// ```
    /// # use is_url_http_core::{Buffer, DEFAULT};
    /// let mut out = Buffer::new();
    /// let shown = DEFAULT.display(b"https://xn--bcher-kva.de/%C3%BC", &mut out);
    /// assert_eq!(shown.unwrap(), "https://bücher.de/ü".as_bytes());
    /// ```
    pub fn display<'a>(&self, text: &'a [u8], out: &'a mut Buffer) -> Option<&'a [u8]> {
        let mut written = Buffer::new();
        let href = self.check_bytes(text, &mut written)?.href;
        display_href(href.read(text, &written), out);
        Some(out)
    }
}

/// [`Policy::display`] for an `href` that has been judged.
pub fn display_href(href: &[u8], out: &mut Buffer) {
    let link = HrefParts::of(href);
    // Credentials stay escaped. `%E2%88%95` is `∕`, which looks like a slash, so once it was decoded
    // `https://example.com%E2%88%95@example.org` would seem to lead to `example.com`.
    out.extend_from_slice(link.scheme);
    out.extend_from_slice(link.credentials);
    push_host(link.host, out);
    out.extend_from_slice(link.port);
    for part in [link.path, link.query, link.fragment] {
        push_decoded(part, out);
    }
}

/// Writes the host with its punycode labels decoded. A label that is a look-alike stays in punycode.
fn push_host(host: &[u8], out: &mut Buffer) {
    if !lookalike::has_punycode(host) {
        return out.extend_from_slice(host);
    }
    let start = out.len();
    for (label, characters) in lookalike::readable_labels(host) {
        match characters {
            Some(characters) => out.extend_from_slice(String::from_iter(characters).as_bytes()),
            None => out.extend_from_slice(label),
        }
        out.push(b'.');
    }
    out.pop();
    // `hosts: 'any'` lets in punycode that UTS #46 would refuse or change once it is decoded. If the decoded name does
    // not parse back to the same host, show the punycode.
    let is_same_host = matches!(Host::parse(&out[start..]), Ok(Host::Domain(shown)) if shown.name() == host);
    if !is_same_host {
        out.truncate(start);
        out.extend_from_slice(host);
    }
}

/// Writes `text` with the escapes of visible non-ASCII characters decoded: `/%C3%BC%20` becomes `/ü%20`.
fn push_decoded(mut text: &[u8], out: &mut Buffer) {
    while let Some(percent) = memchr::memchr(b'%', text) {
        out.extend_from_slice(&text[..percent]);
        text = &text[percent..];
        match escaped_character(text).filter(|&character| !character.is_ascii() && !is_unseen(character)) {
            Some(character) => {
                out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                text = &text["%00".len() * character.len_utf8()..];
            }
            None => {
                out.push(b'%');
                text = &text[1..];
            }
        }
    }
    out.extend_from_slice(text);
}

/// The character whose escaped UTF-8 starts `text`: `ü` for `%C3%BC`.
fn escaped_character(text: &[u8]) -> Option<char> {
    let mut bytes = [0; 4];
    for (byte, escaped) in bytes.iter_mut().zip(text.chunks("%00".len()).map_while(escaped_byte)) {
        *byte = escaped;
    }
    bytes.utf8_chunks().next()?.valid().chars().next()
}

/// Controls, white space, direction marks and other invisible characters, padlocks, and unassigned code points.
fn is_unseen(character: char) -> bool {
    // U+0000 is unseen, and each edge flips that. So a character is unseen after an even number of edges.
    UNSEEN_EDGES.partition_point(|&edge| edge <= u32::from(character)) % 2 == 0
}
