//! IPv4 addresses of one to four parts, each decimal, octal or hexadecimal: `127.0.0.1`, `0x7f.1`, `2130706433`.

use std::net::Ipv4Addr;

use crate::{Buffer, push_decimal};

/// <https://url.spec.whatwg.org/#ends-in-a-number-checker>
pub(crate) fn ends_in_a_number(name: &[u8]) -> bool {
    parts(name).next_back().is_some_and(is_number)
}

/// Whether a name is one to three numbers, such as `42` or `3.14`. It may parse as an address, but is rarely meant
/// as one.
pub(crate) fn is_bare_number(name: &[u8]) -> bool {
    parts(name).all(is_number) && parts(name).count() < 4
}

/// <https://url.spec.whatwg.org/#concept-ipv4-parser>
pub(crate) fn parse(name: &[u8]) -> Option<Ipv4Addr> {
    let mut parts = parts(name);
    let last = parse_number(parts.next_back()?)?;
    let mut address = 0u32;
    let mut bits_left = 32;
    for part in parts {
        let byte = u8::try_from(parse_number(part)?).ok()?;
        // At most three parts may come before the last, which fills all the bits that they leave.
        if bits_left <= 8 {
            return None;
        }
        bits_left -= 8;
        address |= u32::from(byte) << bits_left;
    }
    (u64::from(last) < 1 << bits_left).then(|| Ipv4Addr::from(address | last))
}

/// <https://url.spec.whatwg.org/#concept-ipv4-serializer>
pub(crate) fn serialize(address: Ipv4Addr, out: &mut Buffer) {
    for (index, byte) in address.octets().into_iter().enumerate() {
        if index > 0 {
            out.push(b'.');
        }
        push_decimal(byte.into(), out);
    }
}

fn parts(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.strip_suffix(b".").unwrap_or(name).split(|&byte| byte == b'.')
}

fn is_number(part: &[u8]) -> bool {
    match part {
        [] => false,
        [b'0', b'x', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
        digits => digits.iter().all(u8::is_ascii_digit),
    }
}

/// <https://url.spec.whatwg.org/#ipv4-number-parser>. It also fails on a number over 32 bits.
fn parse_number(part: &[u8]) -> Option<u32> {
    let (radix, digits) = match part {
        [] => return None,
        [b'0', b'x', digits @ ..] => (16, digits),
        [b'0', digits @ ..] => (8, digits),
        digits => (10, digits),
    };
    digits.iter().try_fold(0u32, |number, &digit| {
        number.checked_mul(radix)?.checked_add(char::from(digit).to_digit(radix)?)
    })
}
