//! Tells a tracker or a signature from a page's own parameter of the same name, by its value.
//!
//! A name of the tables belongs here if it is also an ordinary word, or is very short. Any other counts whatever its
//! value.

use std::sync::LazyLock;

use crate::byte_set::ByteSet;
use crate::matching::matches_any;
use crate::percent_decoded;
use crate::policy::ParamList;

/// Names, and the test that their decoded value must pass.
type Shape = (&'static [&'static str], fn(&[u8]) -> bool);

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    // A missed signature breaks the link, so only a short word or number is none.
    (&["sign", "sig", "signature", "hmac"], looks_random),
    // Drip's id has 20 characters. A mail's web version has `xxxxxxx` in its place.
    (&["__s"], |value| value.len() >= 6 && ByteSet::ALPHANUMERIC.contains_all(value)),
    // Google Analytics: `2.1234.5678`, and `1*abc123*_ga*MTIz`.
    (&["_ga"], |value| matches_any(value, &["1.*", "2.*", "ga1.*"])),
    (&["_gl"], |value| value.starts_with(b"1*")),
    // The id of a share or a click, on YouTube, Spotify, X, TikTok and Pinterest.
    (&["si", "is", "t", "_t", "epik"], |value| BASE64_URL.contains_all(value) && looks_random(value)),
    // The app that shared the link, on X and TikTok: `20`.
    (&["s", "_r"], |value| value.len() <= 2 && is_number(value)),
    // Substack's reader: `1a2b3`.
    (&["r"], |value| (1..=8).contains(&value.len()) && ByteSet::ALPHANUMERIC.contains_all(value)),
    // Mailchimp's reader, or the placeholder for one.
    (&["e"], |value| value == b"[UNIQID]" || (value.len() == 10 && value.iter().all(u8::is_ascii_hexdigit))),
    (&["rank", "spell", "timestamp", "ts"], is_number),
    // A label, such as the `search` of `from=search`. A path or a URL says where to go next.
    (LABELS, |value| !value.contains(&b'/')),
];

const LABELS: &[&str] = &[
    "app", "client", "cmp", "ei", "feature", "from", "media", "mod", "pid", "pp", "refer", "referrer", "sa",
    "service", "src", "tracking", "trk",
];

/// With a value that does not fit, these are known to choose the page: a form, a search or a start time. A key drops
/// the other trackers whatever their value, so that the keys which users have stored stay as they are.
const CHOOSE_A_PAGE: &[&str] = &["__s", "s", "t"];

const BASE64_URL: ByteSet = ByteSet::ALPHANUMERIC.with(b"-_=");

static WITH_A_SHAPE: LazyLock<ParamList> =
    LazyLock::new(|| ParamList::of(SHAPES.iter().flat_map(|(names, _)| names.iter().copied())));

/// Whether a name of the tables counts only if [`fits`] holds.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn must_fit(name: &[u8], is_for_key: bool) -> bool {
    if is_for_key { matches_any(name, CHOOSE_A_PAGE) } else { WITH_A_SHAPE.has(name) }
}

/// Whether a value, as it was written, is one that the name's owner would give it.
#[inline(never)]
pub(super) fn fits(name: &[u8], value: &[u8]) -> bool {
    SHAPES.iter().any(|(names, fits)| matches_any(name, names) && fits(&percent_decoded(value)))
}

fn is_number(value: &[u8]) -> bool {
    !value.is_empty() && ByteSet::DIGITS.contains_all(value)
}

/// True for `8f3a`, `kQzw` and any long value, but not for `leo`, `Leo` or `42`.
fn looks_random(value: &[u8]) -> bool {
    value.len() >= 16
        || (value.iter().any(u8::is_ascii_digit) && value.iter().any(u8::is_ascii_alphabetic))
        || value.windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase())
}
