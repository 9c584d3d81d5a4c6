//! Which pairs of a URL's query and fragment stay.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::exemptions::EXEMPTIONS;
use super::site::Site;
use super::trackers::{SESSION_IDS, SIGNATURES, TRACKERS};
use super::values;
use crate::matching::{matches_any, places_of};
use crate::memory::{self, Shared};
use crate::policy::{CleanOptions, ParamHost, ParamList, SiteParamList};
use crate::row_index::{Rows, filter};
use crate::url::href::HrefParts;
use crate::url::pairs::{self, Pair};
use crate::{Buffer, percent_decoded};

static ON_ANY_SITE: LazyLock<ParamList> = LazyLock::new(|| names_in(TRACKERS));
static SIGNING: LazyLock<ParamList> = LazyLock::new(|| names_in(SIGNATURES));

fn names_in(table: &[(&str, &str)]) -> ParamList {
    ParamList::of(table.iter().flat_map(|(_owner, names)| names.split_ascii_whitespace()))
}

/// Whether a query, given with its `?`, has a signature.
pub(super) fn is_signed(query: &[u8], site: &Site) -> bool {
    pairs::split(query.get(1..).unwrap_or_default()).any(|pair| is_signature(&pair, &pair.name(), site))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_signature(pair: &Pair, name: &[u8], site: &Site) -> bool {
    let has_the_name =
        SIGNING.has(name) || site.signature.is_some_and(|own| name.eq_ignore_ascii_case(own.as_bytes()));
    has_the_name && values::fits(name, pair.value().unwrap_or_default())
}

/// Whether the options drop a parameter that is no tracker from the query of a key on this host.
pub(super) fn options_drop(options: &CleanOptions, host: &[u8], name: &[u8]) -> bool {
    dropped_by_options(options, ParamHost { name: host, is_of_key: true }, name, UrlPart::Query) == Some(true)
}

/// Whether the options drop a parameter or keep it. `None` if they leave that to the tables.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn dropped_by_options(options: &CleanOptions, host: ParamHost, name: &[u8], part: UrlPart) -> Option<bool> {
    let CleanOptions { keep_params, remove_params, only_params, .. } = options;
    let has = |list: &Option<Shared<SiteParamList>>| list.as_ref().is_some_and(|list| list.has(host, name));
    if has(keep_params) {
        Some(false)
    } else if has(remove_params) {
        Some(true)
    } else {
        only_params.as_ref().filter(|_| part == UrlPart::Query).map(|list| !list.has(name))
    }
}

/// Where the pairs are. `onlyParams` and `sortQuery` are about the server's parameters, so they leave a fragment alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum UrlPart {
    Query,
    Fragment,
}

/// What is done to the pairs of one URL.
pub(super) struct Rules<'a> {
    options: &'a CleanOptions,
    host: &'a [u8],
    site: Site,
    /// Whether the result is a key. A key is compared and never fetched, so it is cleaned even if the URL is signed.
    /// Its query also loses its empty pairs, and is always sorted.
    is_for_key: bool,
    /// Whether the pairs being cleaned have a `;` or a `?`. See [`Pair::hidden_pairs`].
    may_hide_pairs: bool,
    /// The rows of [`EXEMPTIONS`] for this site that name a tracker found in the URL.
    claimed: Rows,
    /// The claimed rows that apply to this page, so that their trackers stay. Empty during the first pass.
    granted: Rows,
}

impl<'a> Rules<'a> {
    /// Appends the cleaned query and fragment to `out`, which holds the rest of the URL.
    ///
    /// The first pass drops trackers as if there were no exemptions. If an exemption then turns out to apply to the
    /// page, a second pass starts again and keeps the trackers that it names.
    pub(super) fn apply(
        options: &'a CleanOptions,
        link: &HrefParts<'a>,
        site: Site,
        is_for_key: bool,
        out: &mut Buffer,
    ) {
        let mut rules = Self {
            options,
            host: link.host,
            site,
            is_for_key,
            may_hide_pairs: false,
            claimed: 0,
            granted: 0,
        };
        let start = out.len();
        rules.push_query_and_fragment(link, out);
        let claimed = filter(rules.claimed, |index| !is_for_key || EXEMPTIONS[index].is_for_keys);
        if claimed == 0 {
            return;
        }
        // Look for an exemption's marks in the cleaned URL, not in the original. In `?utm_source=unsubscribe&mkt_tok=1`
        // the mark `unsubscribe` is in a pair that is dropped. If it counted, `mkt_tok` would survive one cleaning, and
        // be dropped by the next.
        rules.granted = rows_marked_in(out, claimed);
        if rules.granted != 0 {
            out.truncate(start);
            rules.push_query_and_fragment(link, out);
        }
    }

    fn push_query_and_fragment(&mut self, link: &HrefParts, out: &mut Buffer) {
        if let Some(pairs) = link.query.strip_prefix(b"?") {
            self.push_pairs(b"?", pairs, UrlPart::Query, out);
        }
        if let Some(content) = link.fragment.strip_prefix(b"#")
            && !self.options.strip_fragment
        {
            if self.is_for_key {
                self.push_key_fragment(content, out)
            } else {
                self.push_fragment(content, out)
            }
        }
    }

    /// Many sites name their pages by the fragment, so a key drops only what cannot: a text directive, which the
    /// browser hides from the page, and the `#_=_` that Facebook's login appends.
    fn push_key_fragment(&mut self, content: &[u8], out: &mut Buffer) {
        let start = out.len();
        let directive = places_of(b":~:", content).next();
        self.push_fragment(&content[..directive.unwrap_or(content.len())], out);
        if matches!(&out[start..], b"#" | b"#_=_") {
            out.truncate(start);
        }
    }

    /// Cleans a fragment that is all pairs, such as `#a=1&b=2`, and the pairs after a `?`, as in `#/page?a=1`. Any
    /// other fragment, such as `#a&utm_b=1`, is taken for an anchor and left as it is.
    fn push_fragment(&mut self, content: &[u8], out: &mut Buffer) {
        let (head, query) = content.split_at(memchr::memchr(b'?', content).unwrap_or(content.len()));
        out.push(b'#');
        let start = out.len();
        if pairs::split(head).all(|pair| pair.text.is_empty() || pair.value().is_some()) {
            self.push_pairs(b"", head, UrlPart::Fragment, out);
        } else {
            out.extend_from_slice(head);
        }
        if let Some(pairs) = query.strip_prefix(b"?") {
            self.push_pairs(b"?", pairs, UrlPart::Fragment, out);
        }
        // Remove the `#` if cleaning left nothing after it.
        if out.len() == start && !content.is_empty() {
            out.pop();
        }
    }

    /// Writes `opener` and the pairs that stay. Writes nothing if dropping some left none.
    fn push_pairs(&mut self, opener: &[u8], pairs: &[u8], part: UrlPart, out: &mut Buffer) {
        let is_key_query = self.is_for_key && part == UrlPart::Query;
        let sorts = part == UrlPart::Query && (self.is_for_key || self.options.sort_query);
        let mut kept = SmallVec::<[Pair; 16]>::new();
        let mut has_dropped = false;
        let mut is_signed = false;
        self.may_hide_pairs = memchr::memchr2(b';', b'?', pairs).is_some();
        for pair in pairs::split(pairs) {
            let name = &*pair.name();
            if is_key_query && pair.text.is_empty() {
                has_dropped = true;
                continue;
            }
            let by_options = dropped_by_options(self.options, self.param_host(), name, part);
            let by_tables = by_options.is_none() && self.tables_drop(&pair, name);
            // No tracker is a signature, so that lookup is spared.
            is_signed |= !by_tables && !self.is_for_key && is_signature(&pair, name, &self.site);
            if by_options.unwrap_or(by_tables) {
                has_dropped = true;
            } else {
                memory::or_unwind(kept.try_reserve(1));
                kept.push(pair);
            }
        }
        let may_change = has_dropped || sorts;
        if !may_change || is_signed {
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

    /// Whether the tables drop a pair. Like the methods below, it also updates `claimed`, through [`Self::is_exempt`].
    fn tables_drop(&mut self, pair: &Pair, name: &[u8]) -> bool {
        let is_needless = self.is_needless(pair, name);
        if is_needless && self.may_hide_pairs {
            return !self.hides_needed_pair(pair);
        }
        is_needless
    }

    fn param_host(&self) -> ParamHost<'a> {
        ParamHost { name: self.host, is_of_key: self.is_for_key }
    }

    /// Whether dropping this pair would also drop one that must stay, such as the `id` of `utm_source=a;id=1`.
    #[cold]
    fn hides_needed_pair(&mut self, pair: &Pair) -> bool {
        let kept = self.options.keep_params.as_ref();
        let host = self.param_host();
        pair.hidden_pairs().any(|hidden| {
            let name = hidden.name();
            !self.is_needless(&hidden, &name) || kept.is_some_and(|list| list.has(host, &name))
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_needless(&mut self, pair: &Pair, name: &[u8]) -> bool {
        let is_tracker = ON_ANY_SITE.has(name)
            || self.site.has_tracker(name)
            || (self.is_for_key && pairs::is_one_of(name, SESSION_IDS));
        is_tracker && self.has_trackers_value(pair, name) && !self.is_exempt(name)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn has_trackers_value(&self, pair: &Pair, name: &[u8]) -> bool {
        if self.is_for_key && !values::may_choose_page(name) {
            return true;
        }
        values::fits(
            name,
            if self.may_hide_pairs { pair.own_value() } else { pair.value().unwrap_or_default() },
        )
    }

    /// Whether a granted exemption keeps this tracker. Adds each of the site's exemptions that names it to `claimed`.
    fn is_exempt(&mut self, name: &[u8]) -> bool {
        let claims = filter(self.site.exemptions, |index| matches_any(name, EXEMPTIONS[index].names));
        self.claimed |= claims;
        claims & self.granted != 0
    }
}

/// Those of `rows` that apply to this URL: it contains one of the row's marks, or the row has none.
fn rows_marked_in(url: &[u8], rows: Rows) -> Rows {
    let mut text = Buffer::new();
    text.extend_from_slice(&percent_decoded(url));
    text.push(b'?');
    text.make_ascii_lowercase();
    filter(rows, |index| {
        let marks = EXEMPTIONS[index].marks;
        marks.is_empty() || marks.iter().any(|mark| places_of(mark.as_bytes(), &text).next().is_some())
    })
}
