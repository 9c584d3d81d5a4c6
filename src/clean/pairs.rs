//! The `name=value` pairs of a query or a fragment: which are dropped, and their order. A pair is never changed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::LazyLock;

use percent_encoding::percent_decode;
use smallvec::SmallVec;

use super::table::{SIGNATURES, SITE_TRACKERS, TRACKERS};
use crate::Buffer;
use crate::memory::Shared;
use crate::policy::{Options, ParamList};

static ON_ANY_SITE: LazyLock<ParamList> = LazyLock::new(|| {
    let mut list = ParamList::default();
    for name in TRACKERS.iter().flat_map(|(_owner, names)| *names) {
        list.add(name).expect("the table's names are valid");
    }
    list
});

/// One piece of text between `&`s.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) text: &'a [u8],
    name_end: usize,
    has_escaped_name: bool,
}

impl<'a> Pair<'a> {
    /// As a server reads it: `utm%5Fterm` is `utm_term`.
    #[inline]
    pub(super) fn name(&self) -> Cow<'a, [u8]> {
        let name = &self.text[..self.name_end];
        if self.has_escaped_name { percent_decode(name).into() } else { name.into() }
    }

    /// As it was written. `None` if there is no `=`.
    pub(super) fn value(&self) -> Option<&'a [u8]> {
        self.text.get(self.name_end + 1..)
    }
}

/// Every piece, the empty ones too.
#[inline]
pub(super) fn split(pairs: &[u8]) -> impl Iterator<Item = Pair<'_>> {
    let mut start = 0;
    memchr::memchr_iter(b'&', pairs).chain([pairs.len()]).map(move |end| {
        let text = &pairs[start..end];
        start = end + 1;
        let stop = text.iter().position(|&byte| byte == b'=' || byte == b'%').unwrap_or(text.len());
        let has_escaped_name = text.get(stop) == Some(&b'%');
        let name_end = if has_escaped_name { memchr::memchr(b'=', text).unwrap_or(text.len()) } else { stop };
        Pair { text, name_end, has_escaped_name }
    })
}

/// Where the pairs are. `onlyParams` and `sortQuery` are about the server's parameters, so they leave a fragment alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Query,
    Fragment,
}

/// What is done to the pairs of one URL.
pub(super) struct Rules<'a> {
    pub(super) options: &'a Options,
    pub(super) host: &'a [u8],
    /// A key is only compared, so it is cleaned even if it is signed, loses its empty pairs, and is always sorted.
    pub(super) is_for_key: bool,
}

impl Rules<'_> {
    /// Writes `opener` and the pairs that stay. Writes nothing if dropping some left none.
    pub(super) fn push(&self, opener: &[u8], pairs: &[u8], place: Place, out: &mut Buffer) {
        let is_key_query = self.is_for_key && place == Place::Query;
        let mut kept = SmallVec::<[Pair; 16]>::new();
        let mut has_dropped = false;
        for pair in split(pairs) {
            let name = pair.name();
            if !self.is_for_key && is_one_of(&name, SIGNATURES.iter().map(|(_owner, name)| name)) {
                out.extend_from_slice(opener);
                return out.extend_from_slice(pairs);
            }
            if is_key_query && pair.text.is_empty() || self.drops(&name, place) {
                has_dropped = true;
            } else {
                kept.push(pair);
            }
        }
        if has_dropped && matches!(&kept[..], [] | [Pair { text: [], .. }]) {
            return;
        }
        if is_key_query || self.options.sort_query && place == Place::Query {
            sort(&mut kept);
        }
        for (index, pair) in kept.iter().enumerate() {
            out.extend_from_slice(if index == 0 { opener } else { b"&" });
            out.extend_from_slice(pair.text);
        }
    }

    fn drops(&self, name: &[u8], place: Place) -> bool {
        let Options { keep_params, remove_params, only_params, .. } = self.options;
        let has = |list: &Option<Shared<ParamList>>| list.as_ref().is_some_and(|list| list.has(name));
        if has(keep_params) {
            false
        } else if has(remove_params) {
            true
        } else if only_params.is_some() && place == Place::Query {
            !has(only_params)
        } else {
            ON_ANY_SITE.has(name) || self.tracks_on_this_site(name)
        }
    }

    fn tracks_on_this_site(&self, name: &[u8]) -> bool {
        let is_under = |site: &&str| {
            self.host.strip_suffix(site.as_bytes()).is_some_and(|rest| matches!(rest, [] | [.., b'.']))
        };
        SITE_TRACKERS.iter().any(|row| is_one_of(name, row.names) && row.sites.iter().any(is_under))
    }
}

#[inline]
fn is_one_of<'a>(name: &[u8], names: impl IntoIterator<Item = &'a &'a str>) -> bool {
    names.into_iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// By decoded name, so that `a=1&%61=2` keeps its order. Pairs with one name stay as they came, since `a=1&a=2` is often
/// a list.
fn sort(pairs: &mut [Pair]) {
    pairs.sort_by(|a, b| {
        let (first, second) = (&a.text[..a.name_end], &b.text[..b.name_end]);
        if a.has_escaped_name || b.has_escaped_name {
            compare_decoded(first, second)
        } else {
            first.cmp(second)
        }
    });
}

/// Decodes no further than the first difference, so a long name is not read whole for each short one.
#[inline(never)]
fn compare_decoded(first: &[u8], second: &[u8]) -> Ordering {
    percent_decode(first).cmp(percent_decode(second))
}
