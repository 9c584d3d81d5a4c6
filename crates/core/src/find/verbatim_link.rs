//! [`Shortcut::VerbatimLink`]: a link so plain that no rule is needed to find its end, and that its `href` is its text,
//! or that and a slash.
//!
//! ```text
//! link   http(s):// host [/ rest]                https://example.com/a_b?c=d#e
//! host   small letters and digits, with single dots or hyphens between them, under a short TLD
//! rest   letters, digits and #$%&+-./:=?@_~
//! ```
//!
//! None of those characters can end a link or needs percent-encoding. An entity such as `&gt;` does end a link, but its
//! `;` is not one of those characters, so such a link is left to the general rules.

use std::ops::Range;

use super::shortcuts::Shortcut;
use super::text::Text;
use super::{Finder, Found, arrows};
use crate::byte_set::ByteSet;
use crate::fast::name::{NameBytes, NameMasks};
use crate::url::Scheme;
use crate::vector::{Vector, WIDTH};
use crate::{Buffer, tld};

/// A link is left to the general rules if this much follows its scheme.
const MAX_LENGTH: usize = 4 * WIDTH;

impl Finder<'_> {
    /// Reports the verbatim link whose scheme ends at `colon`, if the policy accepts it, and gives its end.
    #[inline(always)]
    pub(super) fn take_verbatim_link<V: Vector>(&mut self, colon: usize, found: Found) -> Option<usize> {
        let text = self.text;
        let (scheme, start) = self.plain_scheme(colon)?;
        let host_start = colon + "://".len();
        let block = text.block::<V>(host_start);
        let host = plain_host::<V>(&block)?;
        let host_length = host.length;
        let has_path = block[host_length] == b'/';
        let end = if has_path { run_end::<V>(text, host_start, block)? } else { host_start + host_length };
        let is_whole = if has_path { self.ends_path(start..end) } else { ends_host(text, start..end) };
        let passes = is_whole
            && (self.policy.passes_every_known_name()
                || self.policy.passes_known_name(scheme, &block[..host_length], host.last_label_start())
                || self.passes_whole(start..end));
        if !passes || !self.permissions.may_use(Shortcut::VerbatimLink) {
            return None;
        }
        self.floor = end;
        if has_path {
            found(start..end, Ok(None));
        } else {
            // The scheme and a host of half a block fit in one block.
            let mut href = text.block::<V>(start);
            href[end - start] = b'/';
            found(start..end, Ok(Some(&href[..=end - start])));
        }
        Some(end)
    }

    /// The scheme and its start, if `colon` is that of `http://` or `https://` in lower case.
    fn plain_scheme(&self, colon: usize) -> Option<(Scheme, usize)> {
        /// `git+https:` is another scheme, and Markdown may close inside the run: `_https://example.com/a_`.
        static CHANGES_LINK: ByteSet = ByteSet::of(b"+_~");
        let text = self.text;
        let is_https = text.is_exactly(colon.wrapping_sub(1), b"s");
        let start = colon.checked_sub("http".len() + usize::from(is_https))?;
        let is_plain = text.is_exactly(colon, b"://")
            && text.is_exactly(start, b"http")
            && start >= self.floor
            && !text.is_in(start.wrapping_sub(1), &CHANGES_LINK);
        is_plain.then_some((if is_https { Scheme::Https } else { Scheme::Http }, start))
    }

    /// For a policy that reads more than the host, as `strict` does.
    #[cold]
    fn passes_whole(&self, link: Range<usize>) -> bool {
        let mut utf8 = Buffer::new();
        self.text.push_utf8(link, &mut utf8);
        self.policy.check_bytes(&utf8, &mut Buffer::new()).is_some()
    }

    /// Whether the link surely ends where the run does. The run holds no bracket or quote, so a closing bracket after
    /// it cannot be part of the link.
    fn ends_path(&mut self, run: Range<usize>) -> bool {
        static TRAILING: ByteSet = ByteSet::of(b".:?");
        static CLOSERS: ByteSet = ByteSet::range(0, b' ').with(b")]}");
        let text = self.text;
        // The last dot of `/a.` is usually left off, but is kept in `<https://example.com/a.>`.
        if text.is_in(run.end - 1, &TRAILING) {
            return false;
        }
        if text.is_in(run.end, &CLOSERS) {
            return true;
        }
        self.delimiters.start_link(run.start);
        match text.at(run.end) {
            // The run may end in the first half of an arrow: `/old->`.
            '>' => !arrows::is_shaft(text.before(run.end)),
            '"' | '\'' | '`' => self.delimiters.closes(run.end),
            _ => false,
        }
    }
}

/// The host that starts the block, if it is under a TLD and the `href` would spell it the same way.
#[inline(always)]
fn plain_host<V: Vector>(block: &[u8; WIDTH]) -> Option<NameMasks> {
    let host = NameMasks::at_start_of(NameBytes::in_first_half::<V>(block).without_loose_punctuation());
    let capitals_and_underscores = V::mask(
        block,
        #[inline(always)]
        |lanes| lanes.within(b'A', b'_'),
    );
    let last_label = host.last_label_start();
    let tld_length = host.length - last_label;
    let is_plain = host.may_be_known()
        & (capitals_and_underscores.trailing_zeros() as usize >= host.length)
        & (tld_length <= tld::SHORT);
    let tld = tld::pack_start(&block[last_label..], tld_length);
    (is_plain && tld::contains_short(tld)).then_some(host)
}

/// Whether a link with no path surely ends with its host. It may not at any other bracket: `https://a.com)@b.com`.
fn ends_host(text: Text, link: Range<usize>) -> bool {
    matches!(
        (text.before(link.start), text.at(link.end)),
        (_, '\0'..=' ') | ('(', ')') | ('[', ']') | ('<', '>') | ('"', '"') | ('`', '`')
    )
}

/// The end of the run of a verbatim link's characters that starts with `block`. `None` if it is too long, or if a path
/// segment starts with `.` or `%`. That may be a dot segment, which the parser removes from the `href`: `/a/../b`.
#[inline(always)]
fn run_end<V: Vector>(text: Text, start: usize, mut block: [u8; WIDTH]) -> Option<usize> {
    let mut end = start;
    let mut follows_slash = false;
    while end < start + MAX_LENGTH {
        let allowed = V::mask(
            &block,
            #[inline(always)]
            |lanes| {
                let letters = lanes.within(b'?', b'Z').or(lanes.within(b'a', b'z'));
                letters.or(lanes.within(b'#', b'&')).or(lanes.within(b'-', b':')).or(lanes.is_any_of(b"+=_~"))
            },
        );
        let slashes = V::mask(
            &block,
            #[inline(always)]
            |lanes| lanes.equals(b'/'),
        );
        let dots_and_percents = V::mask(
            &block,
            #[inline(always)]
            |lanes| lanes.is_any_of(b".%"),
        );
        let segment_starts = (slashes << 1) | u64::from(follows_slash);
        let in_run = allowed & !allowed.wrapping_add(1);
        if dots_and_percents & segment_starts & in_run != 0 {
            return None;
        }
        end += allowed.trailing_ones() as usize;
        if allowed != u64::MAX {
            return Some(end);
        }
        follows_slash = (slashes >> (WIDTH - 1)) != 0;
        block = text.block::<V>(end);
    }
    None
}
