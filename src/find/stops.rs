//! The places where this finder ends a link although UTS #58 would go on: markup, lists of URLs and punctuation that
//! no space follows.

use super::text::Text;
use super::unicode::closer_of;

/// `<`, `>`, `"` and a no-break space, as HTML escapes them. `&amp;` is not among them, as it joins a query.
const ENTITIES: [&str; 8] = ["&lt;", "&gt;", "&quot;", "&nbsp;", "&#60;", "&#62;", "&#34;", "&#160;"];

/// Whether a path, query or fragment ends before `at`.
#[inline]
pub(super) fn ends_tail(text: Text, at: usize, is_in_query: bool) -> bool {
    match text.at(at) {
        // The next URL of a list: `/a;https://example.org`. In a query it is more likely a value.
        ',' | ';' | '|' => !is_in_query && starts_url(text, at + 1),
        // `/a</td>`, `/a<br>`
        '<' => text.has(at, "</") || text.has(at, "<br>"),
        '[' => is_closing_tag(text, at),
        '&' => is_entity(text, at),
        '\0'..='\u{7f}' => false,
        _ => is_pause(text, at) || is_cjk_opener_after_ascii(text, at),
    }
}

/// Whether `http://` or `https://` is at `at`.
pub(super) fn starts_url(text: Text, at: usize) -> bool {
    text.has(at, "http://") || text.has(at, "https://")
}

/// Whether one of [`ENTITIES`] is at `at`: `&lt;https://example.com/a&gt;`.
pub(super) fn is_entity(text: Text, at: usize) -> bool {
    text.at(at) == '&' && ENTITIES.iter().any(|entity| text.has(at, entity))
}

/// Whether a closing tag of BBCode is at `at`: `[url]https://example.com/a[/url]`, `[/h1]`, `[/*]`.
fn is_closing_tag(text: Text, at: usize) -> bool {
    text.at(at + 1) == '/' && {
        let name_end = text.run_end(at + 2, |letter| letter.is_ascii_alphanumeric() || letter == '*');
        name_end > at + 2 && text.at(name_end) == ']'
    }
}

/// Whether punctuation that needs no space after it is at `at`: `/a—it is short`, `/a… no luck`, `/a。次`.
pub(super) fn is_pause(text: Text, at: usize) -> bool {
    matches!(text.at(at), '…' | '—') || is_cjk_pause(text, at)
}

/// Whether CJK punctuation ends a clause at `at`. Some counts only after ASCII, as titles hold it too: `/a！名额`
/// ends at the `a`, and `/wiki/けいおん！の一覧` goes on.
pub(super) fn is_cjk_pause(text: Text, at: usize) -> bool {
    match text.at(at) {
        '，' | '。' | '、' | '｡' | '､' => true,
        '！' | '？' | '；' | '：' => text.before(at).is_ascii(),
        _ => false,
    }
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
