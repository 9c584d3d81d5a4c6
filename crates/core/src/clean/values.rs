//! Tells a tracker or a signature from a page's own parameter of the same name, by its value.
//!
//! A name of the tables belongs here if it is also an ordinary word, or is so short that pages use it for other
//! things. Any other counts whatever its value.

use crate::byte_set::ByteSet;
use crate::{memory, percent_decoded};

const BASE64_URL: ByteSet = ByteSet::ALPHANUMERIC.with(b"-_=");
const LONGEST_NAME: usize = "signature".len();

/// Whether a pair whose name is in the tables has a value that the name's owner would give it.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn fits(name: &[u8], value: &[u8]) -> bool {
    test_for(name).is_none_or(|test| test(&percent_decoded(value)))
}

/// With a value that does not fit, these are known to choose the page: a form, a search or a start time. A key drops
/// the other trackers whatever their value, so that the keys which users have stored stay as they are.
pub(super) fn may_choose_page(name: &[u8]) -> bool {
    matches!(name, [b's' | b'S' | b't' | b'T'] | [b'_', b'_', b's' | b'S'])
}

type Test = fn(&[u8]) -> bool;

/// The test that a name's decoded value must pass, if it has one.
fn test_for(name: &[u8]) -> Option<Test> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    Some(match name {
        // A missed signature breaks the link, so only a short word or number is none.
        b"sign" | b"sig" | b"signature" => |value| looks_random(value) || is_hex_with_letter(value),
        // Drip's id has 20 characters. A mail's web version has `xxxxxxx` in its place.
        b"__s" => |value| value.len() >= 6 && ByteSet::ALPHANUMERIC.contains_all(value),
        // The id of a share, on YouTube, Spotify and TikTok.
        b"si" | b"is" | b"_t" => |value| BASE64_URL.contains_all(value),
        // The same on X, where a number is a start time.
        b"t" => |value| BASE64_URL.contains_all(value) && looks_random(value),
        // The app that shared the link, on X and TikTok: `20`.
        b"s" | b"_r" => |value| value.len() <= 2 && is_number(value),
        // Substack's reader: `1a2b3`.
        b"r" => |value| (1..=8).contains(&value.len()) && ByteSet::ALPHANUMERIC.contains_all(value),
        // Mailchimp's reader, or the placeholder for one.
        b"e" => {
            |value| value == b"[UNIQID]" || (value.len() == 10 && value.iter().all(u8::is_ascii_hexdigit))
        }
        b"rank" | b"spell" | b"timestamp" | b"ts" => is_number,
        // A label, such as the `search` of `from=search`. A path or a URL says where to go next.
        b"app" | b"client" | b"cmp" | b"ei" | b"feature" | b"from" | b"media" | b"mod" | b"pid" | b"pp"
        | b"refer" | b"referrer" | b"sa" | b"service" | b"src" | b"tracking" | b"trk" => {
            |value| !value.contains(&b'/')
        }
        _ if name.iter().any(u8::is_ascii_uppercase) => {
            return test_for(&memory::collect(name.len(), name.iter().map(u8::to_ascii_lowercase)));
        }
        _ => return None,
    })
}

fn is_number(value: &[u8]) -> bool {
    !value.is_empty() && ByteSet::DIGITS.contains_all(value)
}

fn is_hex_with_letter(value: &[u8]) -> bool {
    value.iter().all(u8::is_ascii_hexdigit) && value.iter().any(u8::is_ascii_alphabetic)
}

/// True for `8f3a`, `kQzw` and any long value, but not for `leo`, `Leo` or `42`.
fn looks_random(value: &[u8]) -> bool {
    value.len() >= 16
        || (value.iter().any(u8::is_ascii_digit) && value.iter().any(u8::is_ascii_alphabetic))
        || value.windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase())
}
