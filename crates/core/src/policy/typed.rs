//! Input as people type it, which may lack a scheme.

use std::net::Ipv4Addr;

use crate::byte_set::ByteSet;
use crate::host::{Domain, Host, HostLimit, ipv4};
use crate::url::{Authority, SLASHES, authority, input, scheme};

/// Schemes that a number often follows: `tel:123` is not the host `tel` with port 123.
pub const NUMBER_SCHEMES: [&[u8]; 8] =
    [b"callto", b"facetime", b"fax", b"javascript", b"sip", b"sms", b"tel", b"vbscript"];

/// Controls, Unicode spaces and zero-width marks.
pub fn is_invisible(character: char) -> bool {
    character <= ' '
        || character.is_whitespace()
        || matches!(
            character,
            '\u{61c}'
                | '\u{180e}'
                | '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}'
        )
}

/// Trims [invisible](is_invisible) characters from both ends, as pasted text often has them.
pub(super) fn trim(text: &[u8]) -> &[u8] {
    if text.first().is_some_and(u8::is_ascii_graphic) && text.last().is_some_and(u8::is_ascii_graphic) {
        return text;
    }
    str::from_utf8(text).map_or(text, |text| text.trim_matches(is_invisible).as_bytes())
}

/// Whether white space or a control character is left once the parser has trimmed the ends. Zero-width marks do not
/// count, as Persian and other scripts have them inside words.
pub fn has_space_inside(text: &[u8]) -> bool {
    let is_space =
        |character: char| character.is_whitespace() || character.is_control() || character == '\u{feff}';
    !input::is_all_visible_ascii(text)
        && input::trim(text).utf8_chunks().any(|chunk| chunk.valid().contains(is_space))
}

/// Whether text with no scheme is only `name@host`. `@me@example.com` is a handle, and `me@example.com/a` is a URL.
pub(super) fn is_email_address(text: &[u8]) -> bool {
    let Authority { userinfo: Some(name), host, .. } = Authority::split(text) else { return false };
    text.len() == name.len() + "@".len() + host.len() && !name.iter().any(|byte| b":@".contains(byte))
}

/// Whether a host is an IPv4 address in any notation but dotted decimal. Typed, `555123456` is a telephone number.
pub fn is_odd_ipv4(host: &[u8]) -> bool {
    let is_dotted_decimal = str::from_utf8(host).is_ok_and(|host| host.parse::<Ipv4Addr>().is_ok());
    !is_dotted_decimal && matches!(Host::parse(host), Ok(Host::Ipv4(_)))
}

/// Whoever types `www.google` has left the ending out, although `google` is a TLD too. The name may have capitals.
pub(super) fn is_www_and_one_word(name: &[u8]) -> bool {
    name.split_first_chunk::<4>()
        .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(b"www.") && !rest.contains(&b'.'))
}

/// Whether what the Standard reads as a scheme is a host, as in `example.com:8080/a`.
pub(super) fn is_host_and_port(text: &[u8]) -> bool {
    scheme::split(text).is_some_and(|(name, rest)| {
        let (port, _) = authority::TERMINATORS.split_before(rest);
        !port.is_empty()
            && ByteSet::DIGITS.contains_all(port)
            && !NUMBER_SCHEMES.iter().any(|scheme| name.eq_ignore_ascii_case(scheme))
    })
}

/// Whether text with no scheme is meant to start with a host: `example.com/a` is, but `/a`, `3.14` and the handle
/// `@example.com` are not.
pub(super) fn starts_with_host(text: &[u8]) -> bool {
    let (slashes, rest) = SLASHES.split_after_run(text);
    // A host that starts with a letter is not a number, so most input needs no parsing here. With an `@`, the letter
    // may belong to a user name, as in `me@3.14`.
    let is_name = rest.first().is_some_and(u8::is_ascii_alphabetic) && !rest.contains(&b'@');
    let is_number = || {
        let host = Authority::split(rest).host;
        HostLimit::Dns.check(host).is_ok()
            && Domain::parse(host).is_some_and(|domain| ipv4::is_bare_number(domain.name()))
    };
    // The parser would drop the empty user name. `@me@example.com` is left to be refused for its credentials.
    let is_handle =
        || rest.starts_with(b"@") && Authority::split(rest).userinfo.is_some_and(<[u8]>::is_empty);
    slashes.len() != 1 && (is_name || !(is_number() || is_handle()))
}
