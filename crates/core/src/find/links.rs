//! The links of a text, as an iterator.

use std::ops::Range;

use super::find;
use crate::policy::Policy;
use crate::{Refusal, memory};

/// Holds what [`Policy::links`] has found. Using one for many searches spares allocations.
#[derive(Default)]
pub struct LinkBuffer {
    found: Vec<Found>,
    hrefs: Vec<u8>,
}

/// A link's range in the text, with the range of its `href` in `hrefs`.
type Found = (Range<usize>, Result<Range<usize>, Refusal>);

/// One link.
pub struct Link<'a> {
    range: Range<usize>,
    href: Result<&'a [u8], Refusal>,
}

impl Policy {
    /// Finds the links in a text. It is in UTF-16, so that their ranges are those of a JavaScript string.
    ///
    /// ```
    /// # use is_url_http_core::{DEFAULT, LinkBuffer};
    /// let text: Vec<u16> = "See example.com/a, not main.rs.".encode_utf16().collect();
    /// let mut buffer = LinkBuffer::default();
    /// let found: Vec<_> = DEFAULT.links(&text, &mut buffer).map(|link| (link.range(), link.rewritten())).collect();
    /// assert_eq!(found, [(4..17, Some(&b"https://example.com/a"[..]))]);
    /// ```
    pub fn links<'a>(
        &self,
        text: &[u16],
        buffer: &'a mut LinkBuffer,
    ) -> impl Iterator<Item = Link<'a>> + use<'a> {
        let LinkBuffer { found, hrefs } = buffer;
        found.clear();
        hrefs.clear();
        find(text, self, |range, verdict| {
            let start = hrefs.len();
            if let Ok(Some(href)) = verdict {
                memory::append(hrefs, href);
            }
            memory::reserve(found, 1);
            found.push((range, verdict.map(|_| start..hrefs.len())));
        });
        let hrefs = &hrefs[..];
        found.iter().cloned().map(|(range, href)| Link { range, href: href.map(|href| &hrefs[href]) })
    }
}

impl<'a> Link<'a> {
    /// Where it is in the text.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The `href` of an accepted link, unless that is the link's own text, as for `https://example.com/`.
    pub fn rewritten(&self) -> Option<&'a [u8]> {
        self.href.ok().filter(|href| !href.is_empty())
    }

    /// Why it is refused. Only the option `refused` gives such links.
    pub fn refusal(&self) -> Option<Refusal> {
        self.href.err()
    }
}
