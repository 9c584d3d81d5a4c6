//! The places where this finder ends a link although UTS #58 would go on: markup, lists of URLs and punctuation that
//! no space follows.

use super::arrows;
use super::notations::html::{self, Grammar};
use super::text::Text;
use super::unicode::{InLabel, closer_of, is_in_word};

/// The longest name of a wiki template's parameter that is looked for.
pub(super) const MAX_PARAMETER: usize = 32;

/// Whether a path, query or fragment ends before `at`.
pub(super) fn ends_tail(text: Text, at: usize, is_in_query: bool) -> bool {
    match text.at(at) {
        // The next URL of a list: `/a;https://example.org`. In a query it is more likely a value.
        ',' | ';' => !is_in_query && text.starts_url(at + 1),
        '|' => !is_in_query && (text.starts_url(at + 1) || starts_parameter(text, at + 1)),
        // An HTML tag: `/a</td>`, `/a<br>`.
        '<' => text.has(at, "</") || text.has(at, "<br>"),
        '[' => is_closing_tag(text, at) || is_markdown_link(text, at),
        '&' => is_entity(text, at),
        '>' => arrows::points_at_url(text, at),
        '\0'..='\u{7f}' => false,
        character => {
            is_pause(text, at)
                || is_cjk_opener_after_ascii(text, at)
                || is_box_drawing(character)
                || arrows::points_at_url(text, at)
        }
    }
}

/// Whether this is a line of a terminal's panel or table: `│https://example.com/a│open│`.
pub(super) fn is_box_drawing(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{257f}')
}

/// Whether a character reference for `<`, `>`, a quote or a no-break space is at `at`: `&lt;https://example.com/a&gt;`.
/// `&amp;` does not count, because it separates the parameters of a query.
pub(super) fn is_entity(text: Text, at: usize) -> bool {
    let is_markup = |decoded: char| matches!(decoded, '<' | '>' | '"' | '\'' | '\u{a0}');
    text.at(at) == '&'
        && html::read(text, at, Grammar::CommonMark).is_some_and(|escape| is_markup(escape.decoded().at(0)))
}

/// Whether a character may be in the name of a wiki template's parameter.
pub(super) fn is_in_parameter(character: char) -> bool {
    is_in_word(character) || " -_".contains(character)
}

/// Whether a wiki template's next parameter is at `at`, after its bar: `/a|access-date=today`.
fn starts_parameter(text: Text, at: usize) -> bool {
    (at..at + MAX_PARAMETER)
        .find(|&end| !is_in_parameter(text.at(end)))
        .is_some_and(|end| end > at && text.at(end) == '=')
}

/// Whether a closing tag of BBCode is at `at`: `[url]https://example.com/a[/url]`, `[/h1]`, `[/*]`.
fn is_closing_tag(text: Text, at: usize) -> bool {
    if text.at(at + 1) != '/' {
        return false;
    }
    let name_end = text.run_end(at + 2, |letter| letter.is_ascii_alphanumeric() || letter == '*');
    name_end > at + 2 && text.at(name_end) == ']'
}

/// Whether a Markdown link with a short label is at `at`, as a citation's is: `/a[1](https://example.org)`,
/// `/a[[1]](https://example.org)`.
fn is_markdown_link(text: Text, at: usize) -> bool {
    const MAX_LABEL: usize = 32;
    let label_start = at + 1 + usize::from(text.at(at + 1) == '[');
    let is_in_label = |at: &usize| text.at(*at) >= ' ' && !matches!(text.at(*at), '[' | ']');
    let label_end = label_start + (label_start..label_start + MAX_LABEL).take_while(is_in_label).count();
    let after_label = label_end + (label_start - at);
    (label_end..after_label).all(|at| text.at(at) == ']')
        && text.at(after_label) == '('
        && text.starts_url(after_label + 1)
}

/// Where the HTML element opens that closes at `close`, if it opens in the link, at `from` or later. In
/// `/a<sup>1</sup>` the link ends before the `<sup>`, though in `/users/<id>` it does not end before the `<id>`.
pub(super) fn element_start(text: Text, from: usize, close: usize) -> Option<usize> {
    const MAX_NAME: usize = 10;
    let name_start = close + "</".len();
    let name_end = (name_start..=name_start + MAX_NAME).find(|&at| text.at(at) == '>')?;
    let name_and_bracket = &text.0[name_start..=name_end];
    (from..close).rfind(|&at| text.at(at) == '<' && text.0[at + 1..].starts_with(name_and_bracket))
}

/// Whether punctuation that needs no space after it is at `at`: `/a—it is short`, `/a… no luck`, `/a。次`.
pub(super) fn is_pause(text: Text, at: usize) -> bool {
    matches!(text.at(at), '…' | '—') || is_cjk_pause(text, at)
}

/// Whether CJK punctuation ends a clause at `at`. Some marks count only after ASCII, because page titles hold them too:
/// `/a！名额` ends at the `a`, and `/wiki/けいおん！の一覧` goes on.
pub(super) fn is_cjk_pause(text: Text, at: usize) -> bool {
    match text.at(at) {
        '，' | '。' | '、' | '｡' | '､' => true,
        '！' | '？' | '；' | '：' => text.before(at).is_ascii(),
        _ => false,
    }
}

/// Whether an ASCII comma or semicolon was typed for a CJK one: `/a,然后点击`. Other marks are common in names:
/// `/1.概述.md`, `/wiki/Yahoo!ニュース`.
pub(super) fn is_ascii_pause_in_cjk(text: Text, at: usize) -> bool {
    matches!(text.at(at), ',' | ';')
        && text.before(at).is_ascii()
        && text.in_label(at + 1) == InLabel::Unspaced
}

/// True in `/a（英文版）`, and false in `#概要（日本語）`.
fn is_cjk_opener_after_ascii(text: Text, at: usize) -> bool {
    let character = text.at(at);
    is_full_width(character) && text.before(at).is_ascii() && closer_of(character as u16).is_some()
}

/// Whether a bracket is one of CJK text, such as `（` or `「`.
pub(super) fn is_full_width(bracket: char) -> bool {
    bracket >= '\u{3000}'
}
