//! Finds the footnotes, citations and AsciiDoc labels at the end of a link: `/a[1][2]`, `/a[web:2]`, `/a[label^]`.

use super::pairs::Pairs;
use super::text::Text;
use super::unicode::Term;

/// A longer number is more likely part of a name, as in `/wiki/Album_[1999]`.
const MAX_DIGITS: usize = 3;

/// Where the citations that end at `end` start. They start at `floor` or later.
pub(super) fn start(text: Text, floor: usize, end: usize, pairs: &mut Pairs) -> Option<usize> {
    let follows_punctuation = |at: usize| at > 0 && text.step_back(at).class.term == Term::Soft;
    // After punctuation, superscripts and letters count too: `/a.²`, `/a.[b]`. Without it, `/wiki/E=mc²` is a name.
    let superscripts = text.run_start(end, |digit| matches!(digit, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹'));
    let footnotes = labels_start(text, floor, superscripts, is_footnote);
    if footnotes < end && follows_punctuation(footnotes) {
        return Some(footnotes);
    }
    let citations = labels_start(text, floor, end, is_citation);
    let is_cited = citations < end && !pairs.is_in_name(citations) && !pairs.starts_value(citations);
    is_cited.then_some(citations)
}

/// Moves `end` back over each pair of square brackets whose label passes `test`.
fn labels_start(text: Text, floor: usize, mut end: usize, test: fn(Text) -> bool) -> usize {
    while end > floor && text.before(end) == ']' {
        let close = end - 1;
        match (floor..close).rfind(|&at| matches!(text.at(at), '[' | ']')) {
            Some(open) if text.at(open) == '[' && test(Text(&text.0[open + 1..close])) => end = open,
            _ => break,
        }
    }
    end
}

/// True for a citation, and for the `b` and the `1999` of `/a.[b]` and `/a.[1999]`.
fn is_footnote(label: Text) -> bool {
    let is_letter = label.0.len() == 1 && label.at(0).is_ascii_lowercase();
    let is_numbers = label.run_end(0, |part| part.is_ascii_digit() || is_in_list(part)) == label.0.len();
    is_letter || is_numbers || is_citation(label)
}

/// Whether the text between two square brackets is one of these:
///
/// ```text
/// [1]  [1,2]  [1-3]       numbers
/// [web:2]  [web:2,web:5]  a chat model's sources
/// [^1]  [^note]           a Markdown footnote
/// []  [^]  [label^]       the end of an AsciiDoc link
/// ```
fn is_citation(label: Text) -> bool {
    let end = label.0.len();
    if end == 0 || label.at(0) == '^' || label.before(end) == '^' {
        return true;
    }
    let mut at = 0;
    loop {
        let source_end = label.run_end(at, |letter| letter.is_ascii_alphabetic() || letter == '_');
        let has_source = source_end > at && label.at(source_end) == ':';
        let number = if has_source { source_end + 1 } else { at };
        let number_end = label.run_end(number, |digit| digit.is_ascii_digit());
        // Citations count from 1, so the `[0]` of `?path=items[0]` is an index.
        if !(1..=MAX_DIGITS).contains(&(number_end - number)) || label.is(0..end, "0") {
            return false;
        }
        if !is_in_list(label.at(number_end)) {
            return number_end == end;
        }
        at = number_end + 1;
    }
}

fn is_in_list(separator: char) -> bool {
    matches!(separator, ',' | '-' | '–')
}
