//! Percent-escapes in text that is already part of an `href`.

use crate::Buffer;
use crate::byte_set::ByteSet;

/// The characters that mean the same whether or not they are escaped: those that `encodeURIComponent` leaves alone.
pub(crate) const UNRESERVED: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~!'()*");

/// The byte that an escape such as `%2F` at the start of `text` stands for.
pub(crate) fn escaped_byte(text: &[u8]) -> Option<u8> {
    let &[b'%', high, low] = text.first_chunk()? else { return None };
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}

/// Appends `text` with one spelling for each escape, so that two texts can be compared. An escape of a byte in
/// `to_decode` is decoded, and any other is put in capitals. If `to_decode` has the letters, `%61%2f` becomes `a%2F`.
pub(crate) fn push_respelled(mut text: &[u8], to_decode: &ByteSet, out: &mut Buffer) {
    while let Some(percent) = memchr::memchr(b'%', text) {
        out.extend_from_slice(&text[..percent]);
        text = &text[percent..];
        let Some(byte) = escaped_byte(text) else {
            out.push(b'%');
            text = &text[1..];
            continue;
        };
        // In `/a%%32Fb`, the first `%` starts no escape. Decoding the `%32` would give `/a%2Fb`, which is another path.
        let would_make_escape = byte.is_ascii_hexdigit() && ends_in_unfinished_escape(out);
        if to_decode.contains(byte) && !would_make_escape {
            out.push(byte);
        } else {
            out.extend_from_slice(&[b'%', text[1].to_ascii_uppercase(), text[2].to_ascii_uppercase()]);
        }
        text = &text["%00".len()..];
    }
    out.extend_from_slice(text);
}

/// True for `a%` and `a%2`.
fn ends_in_unfinished_escape(text: &[u8]) -> bool {
    match text {
        [.., b'%'] => true,
        [.., b'%', digit] => digit.is_ascii_hexdigit(),
        _ => false,
    }
}
