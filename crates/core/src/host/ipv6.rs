//! IPv6 addresses.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::Range;

use crate::Buffer;
use crate::byte_set::ByteSet;

/// <https://url.spec.whatwg.org/#concept-ipv6-parser>, for the text between the brackets.
pub(crate) fn parse(input: &[u8]) -> Option<Ipv6Addr> {
    let mut pieces = [0u16; 8];
    let mut count = 0;
    let (mut rest, mut compressed_at) = match input {
        [b':', b':', rest @ ..] => (rest, Some(0)),
        _ => (input, None),
    };
    while !rest.is_empty() {
        let Piece { value: piece, after } = parse_piece(rest)?;
        if after.starts_with(b".") {
            // An IPv4 ending, as in `::ffff:1.2.3.4`. The Standard takes only strict dotted decimal here, as `std`
            // does.
            let embedded = u32::from(str::from_utf8(rest).ok()?.parse::<Ipv4Addr>().ok()?);
            pieces.get_mut(count..count + 2)?.copy_from_slice(&[(embedded >> 16) as u16, embedded as u16]);
            count += 2;
            break;
        }
        *pieces.get_mut(count)? = piece;
        count += 1;
        rest = match after {
            [] => after,
            [b':', b':', next @ ..] if compressed_at.is_none() => {
                compressed_at = Some(count);
                next
            }
            [b':', next @ ..] if !next.is_empty() => next,
            _ => return None,
        };
    }
    match compressed_at {
        Some(at) if count < 8 => {
            // Move the pieces after `::` to the end, which leaves zeros in the gap.
            for from in (at..count).rev() {
                pieces.swap(from, from + 8 - count);
            }
        }
        None if count == 8 => {}
        _ => return None,
    }
    Some(pieces.into())
}

/// One to four hex digits, as `db8` in `2001:db8::1`, and the input after them.
struct Piece<'a> {
    value: u16,
    after: &'a [u8],
}

fn parse_piece(input: &[u8]) -> Option<Piece<'_>> {
    const HEX_DIGITS: ByteSet = ByteSet::DIGITS.with(b"abcdefABCDEF");
    let digits = input.iter().take(4).take_while(|&&byte| HEX_DIGITS.contains(byte));
    // Among hex digits only letters have bit 6 set, and the low four bits of `a` and `A` are 1.
    let value = |digit: u8| u16::from((digit & 0xF) + 9 * (digit >> 6));
    let (piece, length) =
        digits.fold((0, 0), |(piece, length), &digit| (piece << 4 | value(digit), length + 1));
    (length > 0).then(|| Piece { value: piece, after: &input[length..] })
}

/// <https://url.spec.whatwg.org/#concept-ipv6-serializer>, with the brackets.
/// `std` will not do: it writes an IPv4-mapped address in dotted form.
pub(crate) fn serialize(address: Ipv6Addr, out: &mut Buffer) {
    let pieces = address.segments();
    out.push(b'[');
    match longest_zero_run(&pieces) {
        run if run.len() > 1 => {
            push_pieces(&pieces[..run.start], out);
            out.extend_from_slice(b"::");
            push_pieces(&pieces[run.end..], out);
        }
        _ => push_pieces(&pieces, out),
    }
    out.push(b']');
}

fn longest_zero_run(pieces: &[u16; 8]) -> Range<usize> {
    let mut longest = 0..0;
    let mut start = 0;
    for (index, &piece) in pieces.iter().enumerate() {
        if piece != 0 {
            start = index + 1;
        } else if index + 1 - start > longest.len() {
            longest = start..index + 1;
        }
    }
    longest
}

fn push_pieces(pieces: &[u16], out: &mut Buffer) {
    for (index, &piece) in pieces.iter().enumerate() {
        if index > 0 {
            out.push(b':');
        }
        // Leading zeros are left out, but a piece of zero still has one digit.
        let highest_digit = (piece | 1).ilog2() / 4;
        for digit in (0..=highest_digit).rev() {
            out.push(b"0123456789abcdef"[usize::from(piece >> (4 * digit) & 0xF)]);
        }
    }
}
