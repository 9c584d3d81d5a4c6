//! Punycode ([RFC 3492](https://www.rfc-editor.org/rfc/rfc3492)) for a label that fits in the DNS, with no allocation.
//! `idna` offers only functions that allocate.

const BASE: u32 = 36;
const DIGITS: &[u8; BASE as usize] = b"abcdefghijklmnopqrstuvwxyz0123456789";
const FIRST_BIAS: u32 = 72;
const FIRST_CODE: u32 = 0x80;

/// A digit under this ends its number. `place` counts from 1.
#[inline(always)]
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
        (delta, bias) = (delta / 35, bias + BASE);
    }
    bias + BASE * delta / (delta + 38)
}

/// Gives `push` what follows `xn--`, and stops if that answers `None`. The label has at most 63 characters, all below
/// U+10000 and not all ASCII, so nothing overflows.
#[inline]
pub(super) fn encode(label: &[u16], mut push: impl FnMut(u8) -> Option<()>) -> Option<()> {
    let mut ascii_count = 0;
    // Each other character above its place, so that sorting gives the order in which a decoder inserts them.
    let (mut others, mut other_count) = ([0u32; 64], 0);
    // The places of the characters that a decoder has so far.
    let mut known = 0u64;
    for (place, &code) in label.iter().enumerate() {
        if u32::from(code) < FIRST_CODE {
            push(code as u8)?;
            (ascii_count, known) = (ascii_count + 1, known | 1 << place);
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

    let (mut code, mut index, mut bias) = (FIRST_CODE, 0, FIRST_BIAS);
    for (length, &other) in (ascii_count + 1..).zip(&*others) {
        let place = 1u64 << (other & 0xFF);
        let (next_code, next_index) = (other >> 8, (known & (place - 1)).count_ones());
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
        (code, index, known) = (next_code, next_index + 1, known | place);
    }
    Some(())
}

/// The library's sort would add 2 kB of WebAssembly, for a handful of items.
fn insertion_sort(items: &mut [u32]) {
    for end in 1..items.len() {
        let (item, mut at) = (items[end], end);
        while at > 0 && items[at - 1] > item {
            items[at] = items[at - 1];
            at -= 1;
        }
        items[at] = item;
    }
}

/// Gives `visit` each non-ASCII code point of what follows `xn--`, in rising order, and stops if that answers `None`.
/// Returns how many ASCII characters there are besides. `None` if it is malformed, or encodes only ASCII.
#[inline]
pub(super) fn decode(encoded: &[u8], mut visit: impl FnMut(u32) -> Option<()>) -> Option<usize> {
    let ascii_count = encoded.iter().rposition(|&byte| byte == b'-').unwrap_or(0);
    let mut digits = encoded[ascii_count + usize::from(ascii_count > 0)..].iter();
    let (mut code, mut index, mut bias) = (FIRST_CODE, 0, FIRST_BIAS);
    for length in ascii_count as u32 + 1.. {
        let (mut delta, mut weight) = (0, 1);
        for place in 1.. {
            let digit = match *digits.next().filter(|_| weight < 1 << 24)? {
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
        visit(code).filter(|()| code <= 0xFFFF)?;
        if digits.len() == 0 {
            break;
        }
        bias = next_bias(delta, length, length == ascii_count as u32 + 1);
        index = (index + delta) % length + 1;
    }
    Some(ascii_count)
}
