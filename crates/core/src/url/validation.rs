//! The Standard's [validation errors](https://url.spec.whatwg.org/#validation-error) that do not fail a parse.

use super::{Authority, SLASHES, Url, tail};
use crate::byte_set::ByteSet;
use crate::host::Host;
use crate::{Buffer, memory};

/// The ASCII [URL code points](https://url.spec.whatwg.org/#url-code-points).
const URL_BYTES: ByteSet = ByteSet::ALPHANUMERIC.with(b"!$&'()*+,-./:;=?@_~");

/// Whether `url` parsed without a validation error, such as the single slash of `https:/example.com` or the space of
/// `/a b`. `rest` is the input after its scheme, or all of it if `had_scheme` is false. `slashes_optional` admits
/// input with no `//`, such as `example.com` under a default scheme.
///
/// Well-formed credentials pass, though the Standard counts any as an error: they have their own option.
pub(crate) fn is_valid(url: &Url, rest: &[u8], had_scheme: bool, slashes_optional: bool) -> bool {
    let has_valid_start = if url.base.is_some() {
        // A relative URL must not have a scheme, as `https:a` does.
        !had_scheme
    } else {
        let (slashes, after_slashes) = SLASHES.split_after_run(rest);
        let authority = Authority::split(after_slashes);
        let is_valid_userinfo = |userinfo: &[u8]| {
            url.has_credentials() && !userinfo.contains(&b'@') && has_only_url_units(userinfo)
        };
        let has_valid_slashes = slashes == b"//" || (slashes_optional && slashes.is_empty());
        has_valid_slashes
            && authority.userinfo.is_none_or(is_valid_userinfo)
            && is_valid_host(&url.host, authority.host)
    };
    let tail::TailParts { path, query, fragment } = tail::split(url.tail);
    has_valid_start
        && [path, query, fragment.get(1..).unwrap_or_default()].into_iter().all(has_only_url_units)
}

/// Whether the host is written as the Standard recommends. `a_b.com`, `0x7f.1` and `[::01]` are not.
pub(crate) fn is_valid_host(host: &Host, written: &[u8]) -> bool {
    match host {
        Host::Domain(_) => {
            memory::ensure_room_to_parse(written.len());
            str::from_utf8(written).is_ok_and(|name| idna::domain_to_ascii_strict(name).is_ok())
        }
        Host::Ipv4(_) => {
            let mut canonical = Buffer::new();
            host.serialize(&mut canonical);
            canonical[..] == *written
        }
        Host::Ipv6(_) => {
            let has_leading_zero =
                |piece: &[u8]| matches!(piece, [b'0', next, ..] if next.is_ascii_hexdigit());
            !written.split(|byte| b"[:".contains(byte)).any(has_leading_zero)
        }
    }
}

/// <https://url.spec.whatwg.org/#url-units>
fn has_only_url_units(text: &[u8]) -> bool {
    let is_unit = |(at, character): (usize, char)| match character {
        '%' => text.get(at + 1..at + 3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)),
        ..'\u{a0}' => URL_BYTES.contains(character as u8),
        // The noncharacters are this range, and the last two code points of each plane.
        '\u{fdd0}'..='\u{fdef}' => false,
        _ => u32::from(character) & 0xFFFE != 0xFFFE,
    };
    str::from_utf8(text).is_ok_and(|text| text.char_indices().all(is_unit))
}
