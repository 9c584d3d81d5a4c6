//! Detects markup that takes no room on the page, so that a reader sees one host across it: `example.co<wbr>.uk`.

use super::text::{Text, is_alphanumeric};
use super::unicode::is_in_word;

/// The tags of HTML and BBCode that only style text, and HTML's comment.
const TAGS: [&str; 11] = ["!--", "b", "em", "font", "i", "mark", "small", "span", "strong", "u", "wbr"];
/// The most that is read of the markup between two halves of a host. The limit keeps the search linear.
const MAX_LENGTH: usize = 128;

/// The end of the tag, or of Markdown's `**`, that starts at `at`.
fn end_of_one(text: Text, at: usize) -> Option<usize> {
    let closer = match text.at(at) {
        '<' => '>',
        '[' => ']',
        _ => return text.has(at, "**").then_some(at + 2),
    };
    let name = at + 1 + usize::from(text.at(at + 1) == '/');
    TAGS.iter().find(|tag| text.has(name, tag) && !is_alphanumeric(text.at(name + tag.len())))?;
    let close = (name..at + MAX_LENGTH).find(|&at| text.at(at) == closer || text.at(at).is_control())?;
    (text.at(close) == closer).then_some(close + 1)
}

/// The end of the markup at `at`, if a host goes on after it.
pub(super) fn end_in_host(text: Text, at: usize) -> Option<usize> {
    let first_end = end_of_one(text, at)?;
    let ends = std::iter::successors(Some(first_end), |&end| end_of_one(text, end));
    let end = ends.take_while(|&end| end <= at + MAX_LENGTH).last()?;
    let has_joint = matches!(text.at(end), '.' | '-');
    let next = end + usize::from(has_joint);
    let starts_sentence = text.at(next).is_ascii_uppercase() && !text.at(next + 1).is_ascii_uppercase();
    let is_label = is_alphanumeric(text.at(next)) && !starts_sentence && !text.starts_url(next);
    // Two elements side by side are more likely two fields: `<span>example.com</span><span>new</span>`.
    (is_label && (has_joint || end == first_end)).then_some(end)
}

/// Whether a name that seems to start at `start` is the rest of a word, as in `exam<wbr>ple.com`. After any other tag
/// it is more likely a whole name: `<b>Site</b>example.com`.
pub(super) fn is_word_break_before(text: Text, start: usize) -> bool {
    let tag = ["<wbr>", "<wbr/>", "<wbr />"].into_iter().find(|tag| text.has_before(start, tag));
    let previous = tag.map(|tag| text.before(start - tag.len()));
    previous.is_some_and(|previous| is_in_word(previous) || matches!(previous, '.' | '-'))
}
