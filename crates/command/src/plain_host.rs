//! Tells whether a URL may be printed as it was written, for curl or another program to read.

use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::{is_invisible, is_odd_ipv4};
use is_url_http_core::url::{Authority, SLASHES, Scheme, scheme};
use is_url_http_core::vector::{self, Vector};

/// False where other parsers may find another host than a browser does.
///
/// ```text
/// http://a.example.com\@b.example.com/    A browser goes to a, and curl to b.
/// http://010.0.0.1/                       Some read 8.0.0.1, and some 10.0.0.1.
/// http:///example.com/                    Some find no host.
/// ```
#[inline(always)]
pub(crate) fn has_plain_host(url: InputLine, has_base: bool) -> bool {
    starts_with_ascii_name(url) || parses_to_plain_host(url.text(), has_base)
}

/// The fast path, for `https://example.com/`.
#[inline(always)]
pub(crate) fn starts_with_ascii_name(url: InputLine) -> bool {
    let block = vector::padded(url.rest);
    let start = if block.starts_with(b"https://") { 8 } else { 7 };
    let in_name = vector::mask(&block, |lanes| lanes.is_alphanumeric().or(lanes.within(b'-', b'.')));
    let end = start + (in_name >> start).trailing_ones() as usize;
    (start == 8 || block.starts_with(b"http://"))
        && block[start].is_ascii_alphabetic()
        && (end == url.length || matches!(url.text().get(end), Some(b'/' | b'?' | b'#')))
}

pub(crate) fn parses_to_plain_host(url: &[u8], has_base: bool) -> bool {
    let after_scheme = scheme::split(url).filter(|(name, _)| Scheme::from_name(name).is_some());
    let (slashes, rest) = SLASHES.split_after_run(after_scheme.map_or(url, |(_, rest)| rest));
    match (after_scheme, slashes) {
        // A relative link has no host, unless a control character hides its start: `^A//example.com`.
        (None, b"" | b"/") if has_base => return url.first().is_some_and(|&first| first > b' '),
        (None, b"") | (_, b"//") => {}
        _ => return false,
    }
    let Authority { userinfo, host, tail, .. } = Authority::split(rest);
    let authority = String::from_utf8_lossy(&rest[..rest.len() - tail.len()]);
    !tail.starts_with(b"\\")
        && !authority.contains(|character| is_invisible(character) || character.is_control())
        && !userinfo.is_some_and(|userinfo| userinfo.contains(&b'@'))
        && !host.contains(&b'%')
        && (host.first().is_some_and(u8::is_ascii_alphabetic) || !is_odd_ipv4(host))
}
