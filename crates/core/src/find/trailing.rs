//! Trims emoji, citations, Korean particles and opening brackets from the end of a link: `/a🎉`, `/a[3]`, `/a에서`,
//! `/a(`. In the middle of a link they are kept.

use super::pairs::Pairs;
use super::text::Text;
use super::unicode::{Term, is_emoji};
use super::{citations, particles};
use crate::policy::is_invisible;

pub(super) const EMOJI_STYLE: char = '\u{fe0f}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';
pub(super) const KEYCAP: char = '\u{20e3}';

/// Moves `end` back over all of those and the punctuation before them, but not past `floor`. The link's path, query and
/// fragment start at `tail_start`.
pub(super) fn trim(text: Text, tail_start: usize, floor: usize, end: usize) -> usize {
    match text.before(end) {
        '(' | '[' | '{' | ']' | '\u{80}'.. => trim_slowly(text, tail_start, floor, end),
        _ => end,
    }
}

#[inline(never)]
fn trim_slowly(text: Text, tail_start: usize, floor: usize, mut end: usize) -> usize {
    let mut pairs = Pairs::new(text, tail_start);
    while end > floor {
        let ends_with_opener = text.step_back(end).class.term == Term::Open;
        let start = if ends_with_opener {
            end - 1
        } else if let Some(start) = emoji_start(text, end, &mut pairs) {
            start
        } else if let Some(start) = citations::start(text, floor, end, &mut pairs) {
            start
        } else if let Some(start) = particles::start(text, end, &mut pairs) {
            start
        } else {
            break;
        };
        end = without_punctuation(text, floor, start.max(floor));
    }
    end
}

/// Moves `end` back over punctuation and invisible marks, but not past `floor`.
#[inline(never)]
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

/// Where the emoji that end at `end` start: `/a🎉🎉`. They stay if they are a whole name or value: `/wiki/🎉`, `?q=🎉`.
fn emoji_start(text: Text, end: usize, pairs: &mut Pairs) -> Option<usize> {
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
    (start < end && text.before(start) != '/' && !pairs.starts_value(start)).then_some(start)
}
