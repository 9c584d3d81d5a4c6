//! The grammar of terminal escape sequences, after ECMA-48. `␛` stands for ESC.
//!
//! ```text
//! CSI    (␛[ | U+009B) parameters final            ␛[1;31m
//! OSC    (␛] | U+009D) text (BEL | ␛\ | U+009C)    ␛]0;title␛\
//! other  ␛ intermediates final                     ␛(B  ␛7
//! ```
//!
//! No sequence holds a line feed.

use std::ops::Range;

use super::parts::first_escape;
use super::text::Text;
use crate::policy::Notations;

const ESC: char = '\u{1b}';
const CSI: char = '\u{9b}';
const OSC: char = '\u{9d}';

/// How an ESC is spelled in source code, in JSON and by `cat -v`.
const WRITTEN_ESCS: [&str; 5] = ["\\u001b", "\\x1b", "\\033", "\\e", "^["];

/// One escape sequence.
pub(super) struct TerminalSequence {
    pub(super) place: Range<usize>,
    /// The target, if this opens a hyperlink: `␛]8;id=1;https://example.com␛\`.
    pub(super) target: Option<Range<usize>>,
}

impl TerminalSequence {
    /// Whether it is one of those that colour text, and take no room on the screen: `␛[1;31m`, the "erase line" `␛[K`
    /// that grep writes after each, and the character set `␛(B` that `tput sgr0` writes before.
    pub(super) fn is_colour(&self, text: Text) -> bool {
        let Range { start, end } = self.place;
        let parameters = match (text.at(start), text.at(start + 1)) {
            (CSI, _) => start + 1,
            (ESC, '[') => start + 2,
            (ESC, '(' | ')') => return end == start + 3 && text.before(end) >= '0',
            _ => return false,
        };
        let final_at = text.run_end(parameters, |parameter| matches!(parameter, '0'..='?'));
        final_at + 1 == end && matches!(text.before(end), 'm' | 'K')
    }
}

pub(super) fn is_introducer(character: char) -> bool {
    matches!(character, ESC | CSI | OSC)
}

/// The escape sequences of a text, in order.
pub(super) fn all(text: Text) -> impl Iterator<Item = TerminalSequence> {
    let first_from = move |from| first_escape(text, from, Notations::NONE).map(|start| read(text, start));
    std::iter::successors(first_from(0), move |last| first_from(last.place.end))
}

/// Reads the sequence whose introducer is at `start`. An unfinished sequence ends before the first character that its
/// grammar does not allow.
fn read(text: Text, start: usize) -> TerminalSequence {
    // Steps over the final character, if one is at `at`. `first` is the lowest that this kind of sequence allows.
    let with_final = |at: usize, first: char| {
        let has_final = (first..='~').contains(&text.at(at));
        if has_final { at + 1 } else { at }
    };
    let csi_end = |from| with_final(text.run_end(from, |parameter| matches!(parameter, '!'..='?')), '@');
    let end = match (text.at(start), text.at(start + 1)) {
        (OSC, _) => return read_osc(text, start, start + 1),
        (CSI, _) => csi_end(start + 1),
        (_, ']') => return read_osc(text, start, start + 2),
        (_, '[') => csi_end(start + 2),
        (_, '!'..='/') => {
            with_final(text.run_end(start + 1, |character| matches!(character, '!'..='/')), '0')
        }
        (_, '0'..='_' | 'c' | 'n' | 'o' | '|'..='~') => start + 2,
        // No other small letter makes a sequence, so `␛example.com` keeps its `e`.
        _ => start + 1,
    };
    TerminalSequence { place: start..end, target: None }
}

/// Reads the OSC sequence at `start`. `from` is past its introducer.
fn read_osc(text: Text, start: usize, from: usize) -> TerminalSequence {
    let text_end = text.run_end(from, |character| !character.is_control());
    let terminator_length = match text.at(text_end) {
        '\u{7}' | '\u{9c}' => 1,
        ESC if text.at(text_end + 1) == '\\' => 2,
        _ => 0,
    };
    // A hyperlink is `8;parameters;target`.
    let target_start = if text.has(from, "8;") {
        let semicolon = (from + 2..text_end).find(|&at| text.at(at) == ';');
        semicolon.map(|at| at + 1)
    } else {
        None
    };
    if terminator_length == 0 {
        // With no terminator, only the opening counts as the sequence. Otherwise a stray `␛]0;` would hide every link
        // in the rest of its line.
        let number_end = text.run_end(from, |digit| digit.is_ascii_digit());
        return TerminalSequence { place: start..target_start.unwrap_or(number_end), target: None };
    }
    let target = target_start.map(|start| start..text_end).filter(|target| !target.is_empty());
    TerminalSequence { place: start..text_end + terminator_length, target }
}

/// If the word at `start` opens with the end of a colour code that is written out, the position after that code. In
/// `\u001b[1;4mexample.com` the name is not `4mexample.com`.
pub(super) fn written_colour_end(text: Text, start: usize) -> Option<usize> {
    let last = text.run_end(start, |digit| digit.is_ascii_digit());
    if text.at(last) != 'm' {
        return None;
    }
    let bracket = text.run_start(start, |parameter| matches!(parameter, '0'..='9' | ';')).checked_sub(1)?;
    let follows_written_csi =
        text.at(bracket) == '[' && WRITTEN_ESCS.iter().any(|esc| text.has_before(bracket, esc));
    follows_written_csi.then_some(last + 1)
}
