//! `--find` on an argument, a line or a cell.

use crate::free_text::FreeText;
use crate::json_line::Subject;
use crate::plain_host::has_plain_host;
use crate::report::{Frame, Outcome, Report};
use crate::trouble::Trouble;
use is_url_http_core::find::{self, Verdict};
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;
use is_url_http_core::{Buffer, Refusal};

/// A link within this many units of a cut inside a word is left out. It is not enough to check whether the link touches
/// the cut: `https://example.com/a.html` may be cut after `a.`, and the finder then drops the final dot.
const NEAR_CUT: usize = 8;

/// An escape in a link is a sign that the text should have been decoded first.
const ESCAPES: [(&str, Trouble); 4] = [
    ("&amp;", Trouble::HtmlEscape),
    ("\\u0026", Trouble::JsonEscape),
    ("\\/", Trouble::JsonEscape),
    ("=3D", Trouble::MailEscape),
];

/// Where a text is in its line or row.
#[derive(Clone, Copy, Default)]
pub(crate) struct TextPosition {
    /// How many UTF-16 units of the line came in earlier pieces.
    pub(crate) offset: u64,
    /// The cell's number, from 1.
    pub(crate) column: Option<usize>,
    /// Whether the line had to be cut inside a word at the start of this text.
    pub(crate) starts_mid_word: bool,
    /// The same, for the end of this text.
    pub(crate) ends_mid_word: bool,
}

impl Report {
    /// Finds the links in a text and adds each to the report. Returns the text's length in UTF-16 units.
    pub(crate) fn add_text(&mut self, policy: &Policy, bytes: &[u8], position: TextPosition) -> usize {
        let FreeText { units, flaws } = FreeText::of(bytes);
        if !flaws.is_empty() {
            self.tell_not_text(bytes);
        }
        let shown = find::without_colours(&units);
        let mut text = Buffer::new();
        if self.may_tell_of_escapes() && has_escaped_slash_after_colon(bytes) {
            self.tell_of_escapes(Trouble::JsonEscape);
        }
        find::find_decoded(shown.units(), policy, |place, decoded, verdict| {
            let source = shown.source_of(&place);
            let is_near_cut_before = position.starts_mid_word && source.start < NEAR_CUT;
            let is_near_cut_after = position.ends_mid_word && source.end + NEAR_CUT > units.len();
            let next_flaw = flaws.get(flaws.partition_point(|&at| at + 1 < source.start));
            let touches_flaw = next_flaw.is_some_and(|&at| at <= source.end);
            if is_near_cut_before || is_near_cut_after || touches_flaw {
                return;
            }
            text.clear();
            if self.may_tell_of_escapes() {
                self.look_for_escapes(&shown.units()[place.start..], place.len());
            }
            // Drop tabs and line breaks, as the URL parser does. A link can hold one that was escaped in the text, and
            // would then be printed as two lines.
            for run in decoded.split(|unit| matches!(unit, 0x9 | 0xA | 0xD)) {
                find::push_utf8(run, &mut text);
            }
            let start = position.offset + source.start as u64;
            let end = position.offset + source.end as u64;
            self.add_link(policy, &text, verdict, [start, end], position.column);
        });
        units.len()
    }

    /// Warns if one of [`ESCAPES`] starts inside the link or right after it. The link is `rest[..length]`.
    fn look_for_escapes(&mut self, rest: &[u16], length: usize) {
        let has =
            |at: usize, escape: &str| rest[at..].iter().copied().take(escape.len()).eq(escape.encode_utf16());
        // Each escape starts with `&`, `=` or `\`.
        let mut starts = (0..rest.len().min(length + 1)).filter(|&at| matches!(rest[at], 0x26 | 0x3D | 0x5C));
        let first_escape = starts.find_map(|at| ESCAPES.iter().find(|(escape, _)| has(at, escape)));
        if let Some(&(_, trouble)) = first_escape {
            self.tell_of_escapes(trouble);
        }
    }

    /// The warning is given once, and only where the user has not said what to decode.
    fn may_tell_of_escapes(&self) -> bool {
        !self.has_told_of_escapes && !self.file.has_stated_escapes
    }

    fn tell_of_escapes(&mut self, trouble: Trouble) {
        self.has_told_of_escapes = true;
        self.tell(trouble);
    }

    fn add_link(
        &mut self,
        policy: &Policy,
        text: &[u8],
        found: Verdict,
        place: [u64; 2],
        column: Option<usize>,
    ) {
        let settings = self.settings;
        let mut verdict = found.map(|href| href.unwrap_or(text));
        let is_rewritten = settings.rewrites()
            || (settings.prints_accepted() && !has_plain_host(InputLine::whole(text), false));
        if (settings.needs_forms() || is_rewritten)
            && let Ok(href) = verdict
        {
            // The finder has accepted the link, but its key may still be too long.
            verdict = self.forms.judge(policy, &settings, href).map(|()| href);
        }
        if let Err(refusal) = verdict
            && !settings.refused
        {
            if refusal == Refusal::TooLong {
                self.tell(Trouble::TooLong);
            }
            return;
        }
        self.totals.links += 1;
        let outcome = Outcome { is_accepted: verdict.is_ok(), is_selected: true, is_rewritten };
        self.show(text, &Frame::Line, outcome, &Subject::Link { column, place, text, href: verdict });
    }
}

/// Whether the text has `:\/`, as JSON's `https:\/\/example.com` does.
fn has_escaped_slash_after_colon(bytes: &[u8]) -> bool {
    memchr::memchr_iter(b'\\', bytes).any(|at| bytes[..at].ends_with(b":") && bytes[at..].starts_with(b"\\/"))
}
