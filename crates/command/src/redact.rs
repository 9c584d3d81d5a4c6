//! Hides what may be a password in text that is about to go into a message or into `--json`.

use std::borrow::Cow;

use is_url_http_core::url::{SLASHES, Scheme, authority, scheme};

/// `@`, its percent-encoded form, and the two characters that look like it.
const AT_SIGNS: [&str; 4] = ["@", "%40", "＠", "﹫"];

/// The text with `***` for its credentials. With no colon it has no password, so `ann@example.com` stays.
///
/// The text is usually a refused URL, so this hides more than the parser would take for credentials: the parser ends
/// the authority of `https://me:pass/word@example.com` at the slash, but its author did not.
pub fn without_password(text: &[u8]) -> Cow<'_, [u8]> {
    let mut starts = memchr::memchr3_iter(b'@', b'%', 0xEF, text).rev();
    let at_sign = starts.find(|&at| AT_SIGNS.iter().any(|sign| text[at..].starts_with(sign.as_bytes())));
    let Some(at_sign) = at_sign.filter(|&at| text[..at].contains(&b':')) else { return text.into() };
    let (before, after) = text.split_at(at_sign);
    let credentials = without_scheme(before);
    let (authority, path) = authority::TERMINATORS.split_before(credentials);
    // No colon starts a password in `example.com/?u=https://example.org/@me`, or in `example.com/a | Ann: @me`.
    let may_start_password = |at: usize| !matches!(path[at + 1..], [b'/', b'/', ..] | [b' ', ..]);
    if !path.is_empty()
        && !authority.contains(&b':')
        && !memchr::memchr_iter(b':', path).any(may_start_password)
    {
        return text.into();
    }
    let scheme_and_slashes = &before[..before.len() - credentials.len()];
    [scheme_and_slashes, b"***", after].concat().into()
}

/// Drops a leading scheme and its slashes. In `me:secret`, what looks like a scheme is a user name, so a scheme other
/// than http(s) is dropped only if `//` follows it.
fn without_scheme(text: &[u8]) -> &[u8] {
    match scheme::split(text) {
        Some((name, rest)) if Scheme::from_name(name).is_some() || rest.starts_with(b"//") => {
            SLASHES.split_after_run(rest).1
        }
        _ => text.strip_prefix(b"//").unwrap_or(text),
    }
}
