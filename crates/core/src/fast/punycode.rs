//! Punycode ([RFC 3492](https://www.rfc-editor.org/rfc/rfc3492)) for a label that fits in the DNS, with no allocation.
//! `idna` offers only functions that allocate.

const BASE: u32 = 36;
const DIGITS: &[u8; BASE as usize] = b"abcdefghijklmnopqrstuvwxyz0123456789";
const FIRST_BIAS: u32 = 72;
const FIRST_CODE: u32 = 0x80;

/// Punycode's numbers vary in length, and a digit below this threshold is a number's last. `place` is the digit's
/// position in its number, from 1.
fn threshold(place: u32, bias: u32) -> u32 {
    (BASE * place).saturating_sub(bias).clamp(1, 26)
}

/// Section 6.1 of the RFC.
#[inline(always)]
fn next_bias(delta: u32, length: u32, is_first: bool) -> u32 {
    let mut delta = if is_first { delta / 700 } else { delta / 2 };
    delta += delta / length;
    let mut bias = 0;
    while delta > 455 {
        delta /= 35;
        bias += BASE;
    }
    bias + BASE * delta / (delta + 38)
}

/// Encodes a label, and calls `push` with each byte of what follows `xn--`: `bcher-kva` for `bücher`. Stops if `push`
/// returns `None`.
///
/// The label must have at most 63 characters, all below U+10000 and not all ASCII. Nothing can then overflow.
pub(super) fn encode(label: &[u16], mut push: impl FnMut(u8) -> Option<()>) -> Option<()> {
    let mut ascii_count = 0;
    // Each non-ASCII character as `code << 8 | place`, so that sorting gives the order in which a decoder inserts them.
    let mut others = [0u32; 64];
    let mut other_count = 0;
    // A bit for the place of each character that a decoder has so far. It starts with the ASCII ones.
    let mut known = 0u64;
    for (place, &code) in label.iter().enumerate() {
        if u32::from(code) < FIRST_CODE {
            push(code as u8)?;
            ascii_count += 1;
            known |= 1 << place;
        } else {
            others[other_count] = u32::from(code) << 8 | place as u32;
            other_count += 1;
        }
    }
    if ascii_count > 0 {
        push(b'-')?;
    }
    let others = &mut others[..other_count];
    insertion_sort(others);

    let mut code = FIRST_CODE;
    let mut index = 0;
    let mut bias = FIRST_BIAS;
    for (length, &other) in (ascii_count + 1..).zip(&*others) {
        let place_bit = 1u64 << (other & 0xFF);
        let next_code = other >> 8;
        // The decoder inserts this character after those that it already has to the left of it.
        let next_index = (known & (place_bit - 1)).count_ones();
        let delta = (next_code - code) * length + next_index - index;
        let mut rest = delta;
        for place in 1.. {
            let threshold = threshold(place, bias);
            if rest < threshold {
                break;
            }
            push(DIGITS[(threshold + (rest - threshold) % (BASE - threshold)) as usize])?;
            rest = (rest - threshold) / (BASE - threshold);
        }
        push(DIGITS[rest as usize])?;
        bias = next_bias(delta, length, length == ascii_count + 1);
        code = next_code;
        index = next_index + 1;
        known |= place_bit;
    }
    Some(())
}

/// The library's sort would add 2 kB of WebAssembly, for a handful of items.
fn insertion_sort(items: &mut [u32]) {
    for end in 1..items.len() {
        let item = items[end];
        let mut at = end;
        while at > 0 && items[at - 1] > item {
            items[at] = items[at - 1];
            at -= 1;
        }
        items[at] = item;
    }
}

/// Decodes what follows `xn--`, and calls `visit` with each non-ASCII code point, in rising order. Returns the number
/// of ASCII characters in the label: for `bcher-kva`, it visits `ü` and returns 5.
///
/// `None` if `visit` returns `None`, or if the text is malformed, encodes only ASCII, or goes beyond U+FFFF.
pub(super) fn decode(encoded: &[u8], mut visit: impl FnMut(u32) -> Option<()>) -> Option<usize> {
    let ascii_count = encoded.iter().rposition(|&byte| byte == b'-').unwrap_or(0);
    // A hyphen comes before the digits only if there are ASCII characters.
    let digits_start = if ascii_count > 0 { ascii_count + 1 } else { 0 };
    let mut digits = encoded[digits_start..].iter();
    let mut code = FIRST_CODE;
    let mut index = 0;
    let mut bias = FIRST_BIAS;
    for length in ascii_count as u32 + 1.. {
        let mut delta = 0;
        let mut weight = 1;
        for place in 1.. {
            let byte = *digits.next()?;
            // Give up on a huge number before it can overflow.
            if weight >= 1 << 24 {
                return None;
            }
            let digit = match byte {
                letter @ b'a'..=b'z' => u32::from(letter - b'a'),
                number @ b'0'..=b'9' => u32::from(number - b'0') + 26,
                _ => return None,
            };
            delta += digit * weight;
            let threshold = threshold(place, bias);
            if digit < threshold {
                break;
            }
            weight *= BASE - threshold;
        }
        code += (index + delta) / length;
        visit(code)?;
        if code > 0xFFFF {
            return None;
        }
        if digits.len() == 0 {
            break;
        }
        bias = next_bias(delta, length, length == ascii_count as u32 + 1);
        index = (index + delta) % length + 1;
    }
    Some(ascii_count)
}
