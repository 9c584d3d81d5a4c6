//! The links of a text, as an iterator.

use std::ops::Range;

use super::text::Text;
use super::{Refused, find};
use crate::policy::Policy;
use crate::vector::{Lanes, WIDTH};
use crate::{Refusal, memory};

/// Holds what [`Policy::links`] has found. Using one for many searches spares allocations.
#[derive(Default)]
pub struct LinkBuffer {
    #[doc(hidden)]
    pub rows: Vec<Row>,
    /// Each link's text and then its detail, with nothing between them.
    #[doc(hidden)]
    pub strings: Vec<u8>,
}

/// A link's range in the text, and how much of [`LinkBuffer::strings`] is its own.
#[derive(Clone)]
pub struct Row {
    pub range: Range<usize>,
    /// 0 for a text that is left out, as it is not ASCII.
    pub text_length: usize,
    /// Of the `href`, which is left out if it equals the text, or of the entry that blocks the link.
    pub detail_length: usize,
    pub refusal: Option<Refusal>,
}

/// One link.
#[derive(Debug, PartialEq, Eq)]
pub struct Link<'a> {
    /// Where it is in the text.
    pub range: Range<usize>,
    /// Only the option `refused` gives links that have none.
    pub href: Result<&'a [u8], Refused<'a>>,
}

impl Policy {
    /// Finds the links in a text. It is in UTF-16, so that their ranges are those of a JavaScript string.
    ///
    /// ```
    /// # use is_url_http_core::{DEFAULT, Link, LinkBuffer};
    /// let text: Vec<u16> = "See é.fr, not main.rs, or https://example.com/a.".encode_utf16().collect();
    /// let mut buffer = LinkBuffer::default();
    /// let mut links = DEFAULT.links(&text, &mut buffer);
    /// assert_eq!(links.next(), Some(Link { range: 4..8, href: Ok(b"https://xn--9ca.fr/") }));
    /// assert_eq!(links.next(), Some(Link { range: 26..47, href: Ok(b"https://example.com/a") }));
    /// assert_eq!(links.next(), None);
    /// ```
    pub fn links<'a>(
        &self,
        text: &[u16],
        buffer: &'a mut LinkBuffer,
    ) -> impl Iterator<Item = Link<'a>> + use<'a> {
        buffer.search(self, text);
        let mut rest = &buffer.strings[..];
        buffer.rows.iter().map(move |row| {
            let (text, detail) = rest[..row.bytes()].split_at(row.text_length);
            rest = &rest[row.bytes()..];
            let href = match row.refusal {
                Some(refusal) => Err(Refused { refusal, entry: detail }),
                None => Ok(if detail.is_empty() { text } else { detail }),
            };
            Link { range: row.range.clone(), href }
        })
    }
}

impl Row {
    pub fn bytes(&self) -> usize {
        self.text_length + self.detail_length
    }
}

impl LinkBuffer {
    #[doc(hidden)]
    pub fn search(&mut self, policy: &Policy, text: &[u16]) {
        self.rows.clear();
        self.strings.clear();
        find(text, policy, |range, verdict| {
            let text_length = self.add_text(Text(text), range.clone(), verdict == Ok(None));
            let detail = verdict.map_or_else(|refused| refused.entry, Option::unwrap_or_default);
            if !detail.is_empty() {
                memory::append(&mut self.strings, detail);
            }
            memory::reserve(&mut self.rows, 1);
            let refusal = verdict.err().map(|refused| refused.refusal);
            self.rows.push(Row { range, text_length, detail_length: detail.len(), refusal });
        });
    }

    /// Adds a link's text to the strings, if it is all ASCII, as one that equals its `href` is. Gives the bytes added.
    fn add_text(&mut self, text: Text, range: Range<usize>, is_href: bool) -> usize {
        if !is_href && text.0[range.clone()].iter().fold(0, |bits, unit| bits | unit) > 0x7F {
            return 0;
        }
        let end = self.strings.len() + range.len();
        let mut at = range.start;
        // Copying whole blocks and truncating is faster than a copy of variable length.
        while at < range.end {
            memory::append(&mut self.strings, &text.block::<Lanes>(at));
            at += WIDTH;
        }
        self.strings.truncate(end);
        range.len()
    }
}
