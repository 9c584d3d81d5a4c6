//! Tells a header's words from what was meant as a URL. This does not ask the user's policy, because a refused URL in
//! the first row would then be taken for a header and printed.

use crate::trim::{is_space, trimmed};
use is_url_http_core::find::unicode::{is_capital, is_in_word, is_letter};
use is_url_http_core::url::scheme;

/// Schemes that mark a cell as a URL. Without this list, `javascript:void` would read as a name like `og:url`.
const SCHEMES: [&str; 12] = [
    "http",
    "https",
    "ftp",
    "file",
    "data",
    "blob",
    "about",
    "mailto",
    "tel",
    "sms",
    "javascript",
    "vbscript",
];
/// The punctuation that may stand anywhere among words.
const IN_WORDS: &str = "_-()[]'’\"*&+,;|（）：";
/// Punctuation that URLs use, and that words may have only at their end: `URL:`, `Site no. 2`.
const AFTER_WORDS: &str = ".:?!#%";
/// No header has more characters than this.
const MAX_WORDS_LENGTH: usize = 1000;

/// True of `Website` and `URL:`, but not of `localhost:8080`, `page.html` or `42`.
pub(super) fn is_words(cell: &str) -> bool {
    let text = trimmed(cell);
    if text.chars().nth(MAX_WORDS_LENGTH).is_some() || after_scheme(&without_breaks(text)).is_some() {
        return false;
    }
    let characters: Vec<char> = text.chars().collect();
    let is_one_name = characters.iter().all(|&character| is_letter(character) || "_:".contains(character));
    let fits_words = |at: usize| match (&characters[..at], characters[at], &characters[at + 1..]) {
        (_, character, _) if is_in_word(character) || is_space(character) || IN_WORDS.contains(character) => {
            true
        }
        // `og:url`
        ([_, ..], ':', [next, ..]) if is_one_name && !is_space(*next) => true,
        // `Link #1`, `Site / URL`
        ([.., before], '#' | '/', _) if is_space(*before) => true,
        // `Website/URL`, but not `docs/intro`
        (&[.., a, b], '/', &[c, d, ..]) => [a, b, d].into_iter().all(is_letter) && is_capital(c),
        (_, character, after) => {
            AFTER_WORDS.contains(character) && after.first().is_none_or(|&next| is_space(next) || next == ')')
        }
    };
    characters.iter().copied().any(is_letter) && (0..characters.len()).all(fits_words)
}

/// Whether a cell may have been meant as a URL, even a relative one. False of words, numbers and prose, such as
/// `Source: https://example.com`.
pub(super) fn may_be_url(cell: &str) -> bool {
    let text = without_breaks(trimmed(cell));
    if after_scheme(&text).is_some() {
        return true;
    }
    let first_word = text.split(is_space).next().unwrap_or_default();
    let starts_comment = first_word == "//" || first_word.bytes().all(|byte| byte == b'#');
    first_word.contains(['.', ':', '/', '?', '#', '。'])
        && !is_words(first_word)
        && !is_date_or_number(first_word)
        && !starts_comment
}

/// Whether a cell starts as a URL with a scheme does. True of `mailto:ann`, and false of `Tel: 555`.
pub(super) fn has_scheme(cell: &str) -> bool {
    let text = without_breaks(trimmed(cell));
    starts_with_slashed_scheme(&text) || after_scheme(&text).is_some_and(|rest| !rest.starts_with(b" "))
}

/// True of `https://a` and `s3://a`.
pub(super) fn starts_with_slashed_scheme(text: &str) -> bool {
    scheme::split(text.as_bytes()).is_some_and(|(_, rest)| rest.starts_with(b"//"))
}

/// What follows one of [`SCHEMES`] and its colon, unless that is nothing.
fn after_scheme(text: &str) -> Option<&[u8]> {
    let (name, rest) = scheme::split(text.as_bytes())?;
    let is_listed = SCHEMES.iter().any(|listed| name.eq_ignore_ascii_case(listed.as_bytes()));
    (is_listed && !rest.is_empty()).then_some(rest)
}

/// The URL parser would drop a tab or a line break, even from a scheme.
fn without_breaks(text: &str) -> String {
    text.replace(['\t', '\n', '\r'], "")
}

/// `12/31/2026`, `31.12.2026`, `09:30` or `1.50`, but no IPv4 address.
fn is_date_or_number(word: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = || word.split(['.', '/', ':']);
    parts().count() <= 3 && parts().all(is_number)
}
