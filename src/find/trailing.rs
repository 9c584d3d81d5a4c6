//! Trims emoji, footnotes and opening brackets from the end of a link: `/a🎉`, `/a.[3]`, `/a(`. In the middle of a link
//! they are kept.

use super::text::Text;
use super::unicode::{Term, is_emoji};
use crate::policy::is_invisible;

const EMOJI_STYLE: char = '\u{fe0f}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';
pub(super) const KEYCAP: char = '\u{20e3}';

/// Moves `end` back over emoji, footnotes, opening brackets and the punctuation before them, but not past `floor`.
#[inline]
pub(super) fn trim(text: Text, floor: usize, end: usize) -> usize {
    match text.before(end) {
        '(' | '[' | '{' | ']' | '\u{80}'.. => trim_slowly(text, floor, end),
        _ => end,
    }
}

#[inline(never)]
fn trim_slowly(text: Text, floor: usize, mut end: usize) -> usize {
    while end > floor {
        let ends_with_opener = text.step_back(end).class.term == Term::Open;
        let start = if ends_with_opener {
            end - 1
        } else if let Some(start) = emoji_start(text, end) {
            start
        } else if let Some(start) = footnotes_start(text, end) {
            start
        } else {
            break;
        };
        end = without_punctuation(text, floor, start.max(floor));
    }
    end
}

/// Moves `end` back over punctuation and invisible marks, but not past `floor`.
pub(super) fn without_punctuation(text: Text, floor: usize, mut end: usize) -> usize {
    while end > floor {
        let last = text.step_back(end);
        if last.class.term != Term::Soft && !is_invisible(text.before(end)) {
            break;
        }
        end = last.next;
    }
    end
}

/// Where the emoji that end at `end` start: `/a🎉🎉`. After a slash they are a page's name, as in `/wiki/🎉`.
fn emoji_start(text: Text, end: usize) -> Option<usize> {
    let mut start = end;
    while start > 0 {
        let previous = text.step_back(start).next;
        start = match text.at(previous) {
            // These make an emoji of the character before them: `1️⃣`, `™️`.
            KEYCAP if text.before(previous) == EMOJI_STYLE => previous,
            KEYCAP | EMOJI_STYLE if previous > 0 && text.before(previous) != '/' => {
                text.step_back(previous).next
            }
            ZERO_WIDTH_JOINER => previous,
            _ if is_emoji(text.point(previous)) => previous,
            _ => break,
        };
    }
    (start < end && text.before(start) != '/').then_some(start)
}

/// Where the footnotes that end at `end` start: `/a.[3]`, `/a,[^1][b]`, `/a.²`. They count only after
/// punctuation, so `?ids[3]` and `/wiki/E=mc²` keep their ends.
fn footnotes_start(text: Text, end: usize) -> Option<usize> {
    let mut start = text.run_start(end, |digit| matches!(digit, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹'));
    while text.before(start) == ']' {
        let close = start - 1;
        let label = match text.before(close) {
            'a'..='z' => close - 1,
            _ => text.run_start(close, |character| matches!(character, '0'..='9' | ',' | '-' | '–' | '^')),
        };
        if label == close || text.before(label) != '[' {
            break;
        }
        start = label - 1;
    }
    (start < end && start > 0 && text.step_back(start).class.term == Term::Soft).then_some(start)
}
