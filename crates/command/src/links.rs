//! `--find` on an argument, a cell, or some lines of a file.

use crate::free_text::FreeText;
use crate::json_line::Subject;
use crate::plain_host::has_plain_host;
use crate::report::{Frame, Outcome, Report};
use crate::trouble::Trouble;
use is_url_http_core::find::{self, Verdict};
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;
use is_url_http_core::{Buffer, Notations, Refusal, Refused, memory};

/// A link within this many units of a cut inside a word is left out. It is not enough to check whether the link touches
/// the cut: `https://example.com/a.html` may be cut after `a.`, and the finder then drops the final dot.
const NEAR_CUT: usize = 8;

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
    /// Whether each line feed starts a line of the file. One in an argument or a cell does not.
    pub(crate) counts_lines: bool,
}

/// Counts the lines of a text, as far as it is asked to.
#[derive(Default)]
struct LineCounter {
    counted_to: usize,
    line_start: usize,
}

impl LineCounter {
    /// How many lines have ended between the last call's `end` and this one's.
    fn advance(&mut self, units: &[u16], end: usize) -> u64 {
        const LINE_FEED: u16 = b'\n' as u16;
        let start = std::mem::replace(&mut self.counted_to, end);
        let Some(last) = units[start..end].iter().rposition(|&unit| unit == LINE_FEED) else { return 0 };
        self.line_start = start + last + 1;
        // A sum as narrow as the units is four times as quick.
        let count_in = |chunk: &[u16]| chunk.iter().map(|&unit| u16::from(unit == LINE_FEED)).sum::<u16>();
        units[start..end].chunks(u16::MAX.into()).map(|chunk| u64::from(count_in(chunk))).sum()
    }
}

/// The end of the text so far, in which a `<loc>` may have opened.
#[derive(Default)]
pub(crate) struct RecentLines(Vec<u16>);

impl RecentLines {
    /// Adds the next lines, and gives them with the end of the earlier ones.
    fn join(&mut self, lines: &[u16]) -> &[u16] {
        let Self(units) = self;
        units.drain(..units.len().saturating_sub(find::LOOK_BACK));
        memory::append(units, &[u16::from(b'\n')]);
        memory::append(units, lines);
        units
    }
}

impl Report {
    /// Finds the links in a text and adds each to the report. Returns the text's length in UTF-16 units.
    pub(crate) fn add_text(&mut self, policy: &Policy, bytes: &[u8], position: TextPosition) -> usize {
        let FreeText { units, flaws } = FreeText::of(bytes);
        let mut lines = LineCounter::default();
        if !flaws.is_empty() {
            self.tell_not_text(bytes);
        }
        let shown = find::without_colours(&units);
        let mut text = Buffer::new();
        let mut recent = std::mem::take(&mut self.recent_lines);
        let is_markup = policy.options().find.escapes.html && position.column.is_none();
        let searched = if is_markup { recent.join(shown.units()) } else { shown.units() };
        let lead = searched.len() - shown.units().len();
        find::find_decoded(searched, policy, |place, decoded, verdict| {
            let Some(start) = place.start.checked_sub(lead) else { return };
            let source = shown.source_of(&(start..place.end - lead));
            let is_near_cut_before = position.starts_mid_word && source.start < NEAR_CUT;
            let is_near_cut_after = position.ends_mid_word && source.end + NEAR_CUT > units.len();
            let next_flaw = flaws.get(flaws.partition_point(|&at| at + 1 < source.start));
            let touches_flaw = next_flaw.is_some_and(|&at| at <= source.end);
            if is_near_cut_before || is_near_cut_after || touches_flaw {
                return;
            }
            if position.counts_lines {
                self.line += lines.advance(&units, source.start);
            }
            text.clear();
            // Drop tabs and line breaks, as the URL parser does. A link can hold one that was escaped in the text, and
            // would then be printed as two lines.
            if matches!(verdict, Ok(None)) {
                // It is its own `href`, and so has none.
                find::push_utf8(decoded, &mut text);
            } else {
                for run in decoded.split(|unit| matches!(unit, 0x9 | 0xA | 0xD)) {
                    find::push_utf8(run, &mut text);
                }
            }
            // A user who has chosen the escapes knows the format.
            if policy.options().find.escapes == Notations::DEFAULT && has_quoted_printable(&text) {
                self.tell(Trouble::MailEscape);
            }
            let place = [source.start, source.end].map(|at| position.offset + (at - lines.line_start) as u64);
            self.add_link(policy, &text, verdict, place, position.column);
        });
        if position.counts_lines {
            self.line += lines.advance(&units, units.len());
        }
        self.recent_lines = recent;
        units.len()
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
            verdict = match self.forms.judge(policy, &settings, href) {
                Ok(()) => Ok(href),
                Err(refusal) => Err(Refused { refusal, entry: &[] }),
            };
        }
        if let Err(Refused { refusal, .. }) = verdict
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

fn has_quoted_printable(link: &[u8]) -> bool {
    memchr::memchr_iter(b'=', link).any(|at| link[at..].starts_with(b"=3D"))
}
