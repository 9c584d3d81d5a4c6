//! Searches a text after decoding it by the option `escapes`, and applies the rules of its format to each link.

use std::ops::Range;

use super::code_spans::CodeSpans;
use super::document::Document;
use super::shortcuts::Permissions;
use super::text::Text;
use super::{Finder, Refused, Verdict, notations, terminal};
use crate::Refusal;
use crate::policy::{Policy, Schemeless};

/// Takes each link's range in the source, its decoded text, and its verdict. `Ok(None)` means that the `href` equals
/// the decoded text.
pub(super) type FoundDecoded<'a> = &'a mut dyn FnMut(Range<usize>, &[u16], Verdict);

pub(super) fn find(
    whole: &[u16],
    lines: Range<usize>,
    policy: &Policy,
    permissions: Permissions,
    found: FoundDecoded,
) {
    if lines.is_empty() {
        return;
    }
    let units = &whole[lines.clone()];
    let options = &policy.options().find;
    let decoded = &notations::decode(units, options.escapes);
    let document = Document { text: Text(decoded.units()), decoded, notations: options.escapes };
    let skips_code_spans = options.escapes.markdown && options.schemeless != Schemeless::All;
    let mut code_spans = CodeSpans::new(Text(units));
    let mut give = |source: Range<usize>, text: &[u16], verdict: Verdict| {
        if verdict.is_ok() || options.refused {
            found(lines.start + source.start..lines.start + source.end, text, verdict);
        }
    };
    let mut floor = 0;
    // Ask for refused links too, because one may be accepted once it is extended to the end of its value. In
    // `href="https://exa&#10;mple.com"` the search first finds `https://exa`, which is refused.
    terminal::find(document.text, policy, permissions, &mut |place, mut verdict| {
        if place.start < floor {
            return;
        }
        let has_scheme = document.text.starts_url(place.start);
        if !verdict.is_err_and(|refused| refused.refusal == Refusal::HostBlocked) {
            let is_in_code =
                skips_code_spans && !has_scheme && code_spans.hold(decoded.source_of(&place).start);
            if is_in_code || document.is_json_key(&place) || document.is_namespace(place.start) {
                return;
            }
            if document.has_escape_in_authority(&place) {
                if !has_scheme {
                    return;
                }
                verdict = Err(Refused { refusal: Refusal::InvalidHost, entry: &[] });
            }
        }
        let Some(end) = document.whole_url_end(&place).or_else(|| document.value_end(&place)) else {
            return give(decoded.source_of(&place), &decoded.units()[place], verdict);
        };
        floor = end;
        let source = decoded.source_of(&(place.start..end));
        // XML decodes nothing in a CDATA section.
        let is_cdata = document.starts_cdata(place.start);
        let text = if is_cdata { &units[source.clone()] } else { &decoded.units()[place.start..end] };
        let mut finder = Finder::new(Text(text), policy, permissions, true);
        let prefix =
            if has_scheme { b"" } else { finder.missing_scheme(0, Text(text).authority(0..text.len()).end) };
        let outcome = finder.judge(prefix, 0..text.len());
        finder.report(outcome, &mut |_, verdict| give(source.clone(), text, verdict));
    });
}
