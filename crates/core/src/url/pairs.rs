//! The `name=value` pairs of a query or a fragment: how they are read, and their order.

use std::borrow::Cow;
use std::cmp::Ordering;

use percent_encoding::percent_decode;

use crate::matching::places_of;
use crate::{Buffer, memory};

/// One piece of text between `&`s.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub(crate) text: &'a [u8],
    name_end: usize,
    has_escaped_name: bool,
}

impl<'a> Pair<'a> {
    fn of(text: &'a [u8]) -> Self {
        let stop = text.iter().position(|&byte| byte == b'=' || byte == b'%').unwrap_or(text.len());
        let has_escaped_name = text.get(stop) == Some(&b'%');
        let name_end = if has_escaped_name { memchr::memchr(b'=', text).unwrap_or(text.len()) } else { stop };
        Pair { text, name_end, has_escaped_name }
    }

    /// The name, percent-decoded: `utm%5Fterm` is `utm_term`. A space is given as `+`, so `a%20b` and `a+b` are equal.
    #[inline(always)]
    pub(crate) fn name(&self) -> Cow<'a, [u8]> {
        let name = &self.text[..self.name_end];
        if self.has_escaped_name { decoded_name(name).into() } else { name.into() }
    }

    /// As it was written. `None` if there is no `=`.
    pub(crate) fn value(&self) -> Option<&'a [u8]> {
        self.text.get(self.name_end + 1..)
    }

    /// The value as far as any [hidden pair](Self::hidden_pairs): `20` in `s=20?s=20`.
    pub(crate) fn own_value(&self) -> &'a [u8] {
        let value = self.value().unwrap_or_default();
        &value[..memchr::memchr2(b';', b'?', value).unwrap_or(value.len())]
    }

    /// The pairs that a server might find inside this one: `id=1` in `utm_source=a;id=1` or `utm_source=a?id=1`. Some
    /// servers split pairs at `;`, and a careless page appends `?id=1` to a URL that already has a query.
    pub(crate) fn hidden_pairs(&self) -> impl Iterator<Item = Pair<'a>> {
        let hidden = &self.text[memchr::memchr2(b';', b'?', self.text).unwrap_or(self.text.len())..];
        hidden.split(|byte| b";?".contains(byte)).map(Pair::of).filter(|pair| pair.value().is_some())
    }

    /// `q=green%20tea` becomes `q=green+tea`.
    pub(crate) fn push_with_plus_for_space(&self, out: &mut Buffer) {
        let mut start = 0;
        for percent in places_of(b"%20", self.text) {
            out.extend_from_slice(&self.text[start..percent]);
            out.push(b'+');
            start = percent + "%20".len();
        }
        out.extend_from_slice(&self.text[start..]);
    }
}

#[cold]
fn decoded_name(name: &[u8]) -> Vec<u8> {
    memory::collect(name.len(), percent_decode(name).map(space_as_plus))
}

/// Splits at each `&`. Empty pieces are kept, so `a&&b` gives three.
pub(crate) fn split(pairs: &[u8]) -> impl Iterator<Item = Pair<'_>> {
    let mut start = 0;
    memchr::memchr_iter(b'&', pairs).chain([pairs.len()]).map(move |end| {
        let text = &pairs[start..end];
        start = end + 1;
        Pair::of(text)
    })
}

pub(crate) fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// Sorts pairs by their decoded names. Pairs with the same name keep their order, since `a=1&a=2` is often a list. So
/// do those of `a=1&%61=2`, as `%61` is `a`.
///
/// The standard stable sort allocates, and would abort the process if that failed. So this uses the unstable sort, and
/// breaks ties by each pair's position in the query.
pub(crate) fn sort(pairs: &mut [Pair], is_for_key: bool) {
    pairs.sort_unstable_by(|a, b| {
        let first = &a.text[..a.name_end];
        let second = &b.text[..b.name_end];
        let by_name = if a.has_escaped_name || b.has_escaped_name {
            compare_decoded(first, second, is_for_key)
        } else {
            first.cmp(second)
        };
        by_name.then(a.text.as_ptr().cmp(&b.text.as_ptr()))
    });
}

/// Decodes no further than the first difference, so a long name is not read whole for each short one.
#[inline(never)]
fn compare_decoded(first: &[u8], second: &[u8], is_for_key: bool) -> Ordering {
    // A key writes a space as `+`, so it must sort a space as `+` too. That makes `a%20b` and `a+b` tie. The last
    // comparison then puts `a%20b` first, which is the order in the keys that users have stored.
    let as_in_key = |name| percent_decode(name).map(space_as_plus);
    let order = if is_for_key { as_in_key(first).cmp(as_in_key(second)) } else { Ordering::Equal };
    order.then_with(|| percent_decode(first).cmp(percent_decode(second)))
}

/// In a query, `a+b` and `a%20b` are one name.
pub(crate) fn space_as_plus(byte: u8) -> u8 {
    if byte == b' ' { b'+' } else { byte }
}
