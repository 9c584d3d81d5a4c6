//! Hides what may be a password in text that is about to go into a message.

use is_url_http_core::url::{SLASHES, Scheme, authority, scheme};

/// `@`, its percent-encoded form, and the two characters that look like it.
const AT_SIGNS: [&str; 4] = ["@", "%40", "＠", "﹫"];

/// Gives `text` with `***` for its credentials. `None` if it can hold none.
///
/// The text is usually a refused URL, so this hides more than the parser would take for credentials: the parser ends
/// the authority of `https://me:pass/word@example.com` at the slash, but its author did not.
pub fn hide_credentials(text: &str) -> Option<Vec<u8>> {
    let at_sign = AT_SIGNS.iter().filter_map(|sign| text.rfind(sign)).max()?;
    let (before, after) = text.as_bytes().split_at(at_sign);
    let credentials = without_scheme(before);
    let (_, path) = authority::TERMINATORS.split_before(credentials);
    // In `example.com/@me` the `@` is in the path, and with no colon before it there can be no password.
    if !path.is_empty() && !credentials.contains(&b':') {
        return None;
    }
    let scheme_and_slashes = &before[..before.len() - credentials.len()];
    Some([scheme_and_slashes, b"***", after].concat())
}

/// The text with `***` for any credentials.
pub(crate) fn without_credentials(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    hide_credentials(&text).map_or(text.to_string(), |hidden| String::from_utf8_lossy(&hidden).into())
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
