//! Which pairs of a URL's query and fragment stay.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::pairs::{self, Pair};
use super::site::{Rows, Site};
use super::trackers::{EXEMPTIONS, SESSION_IDS, SIGNATURES, TRACKERS};
use super::{matches_name, places_of};
use crate::memory::{self, Shared};
use crate::policy::{CleanOptions, ParamList};
use crate::url::href::HrefParts;
use crate::{Buffer, percent_decoded};

static ON_ANY_SITE: LazyLock<ParamList> = LazyLock::new(|| names_in(TRACKERS));
static SIGNING: LazyLock<ParamList> = LazyLock::new(|| names_in(SIGNATURES));

fn names_in(table: &[(&str, &[&str])]) -> ParamList {
    ParamList::of(table.iter().flat_map(|(_owner, names)| names.iter().copied()))
}

pub(super) fn is_signed(query: &[u8]) -> bool {
    pairs::split(query.get(1..).unwrap_or_default()).any(|pair| SIGNING.has(&pair.name()))
}

/// Where the pairs are. `onlyParams` and `sortQuery` are about the server's parameters, so they leave a fragment alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Query,
    Fragment,
}

/// What is done to the pairs of one URL.
pub(super) struct Rules<'a> {
    options: &'a CleanOptions,
    site: Site,
    /// A key is only compared, so it is cleaned even if it is signed, loses its empty pairs, and is always sorted.
    is_for_key: bool,
    /// Whether the pairs at hand have a `;` or a `?`.
    may_hide_pairs: bool,
    /// The exemptions that would have kept a tracker that was dropped.
    claimed: Rows,
    /// Those that are known to hold for this page.
    granted: Rows,
}

impl<'a> Rules<'a> {
    /// Appends the query and the fragment to `out`, which holds the rest of the URL.
    pub(super) fn apply(
        options: &'a CleanOptions,
        link: &HrefParts,
        site: Site,
        is_for_key: bool,
        out: &mut Buffer,
    ) {
        let mut rules = Self { options, site, is_for_key, may_hide_pairs: false, claimed: 0, granted: 0 };
        let start = out.len();
        rules.push_query_and_fragment(link, out);
        // Marks are sought in what is left, or `?utm_source=unsubscribe&mkt_tok=1` would lose more at a second cleaning.
        if rules.claimed != 0 {
            rules.granted = rows_marked_in(out, rules.claimed);
            if rules.granted != 0 {
                out.truncate(start);
                rules.push_query_and_fragment(link, out);
            }
        }
    }

    fn push_query_and_fragment(&mut self, link: &HrefParts, out: &mut Buffer) {
        if let Some(pairs) = link.query.strip_prefix(b"?") {
            self.push_pairs(b"?", pairs, Place::Query, out);
        }
        if let Some(content) = link.fragment.strip_prefix(b"#").filter(|_| !self.options.strip_fragment) {
            let start = out.len();
            self.push_fragment(content, out);
            // `#/inbox` and `#!inbox` name a page of an app, and any other fragment a place in the page.
            if self.is_for_key && !matches!(out[start..], [b'#', b'/' | b'!', ..]) {
                out.truncate(start);
            }
        }
    }

    /// Cleans `#a=1&b=2`, and what follows the `?` of `#/page?a=1`. Any other fragment, such as `#a&utm_b=1`, is an anchor.
    fn push_fragment(&mut self, content: &[u8], out: &mut Buffer) {
        let (head, query) = content.split_at(memchr::memchr(b'?', content).unwrap_or(content.len()));
        out.push(b'#');
        let start = out.len();
        if pairs::split(head).all(|pair| pair.text.is_empty() || pair.value().is_some()) {
            self.push_pairs(b"", head, Place::Fragment, out);
        } else {
            out.extend_from_slice(head);
        }
        if let Some(pairs) = query.strip_prefix(b"?") {
            self.push_pairs(b"?", pairs, Place::Fragment, out);
        }
        if out.len() == start && !content.is_empty() {
            out.pop();
        }
    }

    /// Writes `opener` and the pairs that stay. Writes nothing if dropping some left none.
    fn push_pairs(&mut self, opener: &[u8], pairs: &[u8], place: Place, out: &mut Buffer) {
        let is_key_query = self.is_for_key && place == Place::Query;
        let sorts = is_key_query || self.options.sort_query && place == Place::Query;
        let mut kept = SmallVec::<[Pair; 16]>::new();
        let (mut has_dropped, mut is_signed) = (false, false);
        self.may_hide_pairs = memchr::memchr2(b';', b'?', pairs).is_some();
        for pair in pairs::split(pairs) {
            let name = &*pair.name();
            is_signed |= !self.is_for_key && SIGNING.has(name);
            if is_key_query && pair.text.is_empty() || self.drops(&pair, name, place) {
                has_dropped = true;
            } else {
                memory::or_unwind(kept.try_reserve(1));
                kept.push(pair);
            }
        }
        if !has_dropped && !sorts || is_signed {
            out.extend_from_slice(opener);
            return out.extend_from_slice(pairs);
        }
        if has_dropped && matches!(&kept[..], [] | [Pair { text: [], .. }]) {
            return;
        }
        if sorts {
            pairs::sort(&mut kept, self.is_for_key);
        }
        for (index, pair) in kept.iter().enumerate() {
            out.extend_from_slice(if index == 0 { opener } else { b"&" });
            if is_key_query { pair.push_with_plus_for_space(out) } else { out.extend_from_slice(pair.text) }
        }
    }

    fn drops(&mut self, pair: &Pair, name: &[u8], place: Place) -> bool {
        let CleanOptions { keep_params, remove_params, only_params, .. } = self.options;
        let has = |list: &Option<Shared<ParamList>>| list.as_ref().is_some_and(|list| list.has(name));
        if has(keep_params) {
            false
        } else if has(remove_params) {
            true
        } else if only_params.is_some() && place == Place::Query {
            !has(only_params)
        } else {
            self.is_needless(name) && !(self.may_hide_pairs && self.hides_needed_pair(pair))
        }
    }

    #[cold]
    fn hides_needed_pair(&mut self, pair: &Pair) -> bool {
        let kept = self.options.keep_params.as_ref();
        pair.hidden_pairs()
            .map(|hidden| hidden.name())
            .any(|name| !self.is_needless(&name) || kept.is_some_and(|list| list.has(&name)))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_needless(&mut self, name: &[u8]) -> bool {
        let is_tracker = ON_ANY_SITE.has(name)
            || pairs::is_one_of(name, self.site.trackers)
            || self.is_for_key && pairs::is_one_of(name, SESSION_IDS);
        is_tracker && !self.is_exempt(name)
    }

    #[inline]
    fn is_exempt(&mut self, name: &[u8]) -> bool {
        let claims = filter(self.site.exemptions, |index| {
            EXEMPTIONS[index].names.iter().any(|known| matches_name(name, known))
        });
        self.claimed |= claims;
        claims & self.granted != 0
    }
}

fn rows_marked_in(url: &[u8], rows: Rows) -> Rows {
    let mut text = Buffer::new();
    text.extend_from_slice(&percent_decoded(url));
    text.make_ascii_lowercase();
    filter(rows, |index| {
        let marks = EXEMPTIONS[index].marks;
        marks.is_empty() || marks.iter().any(|mark| places_of(mark.as_bytes(), &text).next().is_some())
    })
}

fn filter(rows: Rows, holds: impl Fn(usize) -> bool) -> Rows {
    let (mut left, mut kept) = (rows, 0);
    while left != 0 {
        let index = left.trailing_zeros() as usize;
        kept |= Rows::from(holds(index)) << index;
        left &= left - 1;
    }
    kept
}
