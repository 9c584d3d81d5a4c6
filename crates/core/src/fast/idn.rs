//! International names made of stable letters, such as `bücher.de` or `пример.рф`: those that UTS #46 neither maps nor
//! normalises. `build/stable_letters.rs` lists them. A name with a capital, a mark or a symbol is left to `idna`.

use super::punycode;
use crate::host::labels::MAX_LABEL;

include!(concat!(env!("OUT_DIR"), "/stable_letters.rs"));

const PREFIX: &[u8] = b"xn--";

/// What the bidi rule needs to know about the labels read so far.
///
/// Once one label of a name is right-to-left, that rule restricts every label. The fast path accepts only the simple
/// case, in which each label is either all right-to-left letters, or ASCII that starts with a letter: `www.مثال.مصر`.
#[derive(Default)]
struct Labels {
    has_right_to_left: bool,
    /// Whether some label is of neither of those two kinds.
    has_another_kind: bool,
}

/// The directions of one label's non-ASCII letters.
#[derive(Default)]
struct Letters {
    has_right_to_left: bool,
    has_left_to_right: bool,
}

impl Letters {
    /// Records the direction of a code point. `None` unless it is a stable letter.
    fn add(&mut self, code: u32) -> Option<()> {
        self.has_right_to_left |= RIGHT_TO_LEFT.contains(&code);
        self.has_left_to_right |= !RIGHT_TO_LEFT.contains(&code);
        let bits = STABLE_LETTERS.get(code as usize / 64)?;
        let is_stable = (bits >> (code % 64)) & 1 == 1;
        is_stable.then_some(())
    }
}

impl Labels {
    fn add_unicode(&mut self, letters: Letters, has_ascii: bool) {
        self.has_right_to_left |= letters.has_right_to_left;
        self.has_another_kind |= letters.has_left_to_right | has_ascii;
    }

    /// Records a lower-case ASCII label. `None` if it is empty, or is punycode that does not decode to stable letters
    /// and ASCII alone.
    fn add_ascii(&mut self, label: &[u8]) -> Option<()> {
        let Some(encoded) = label.strip_prefix(PREFIX) else {
            self.has_another_kind |= !label.first()?.is_ascii_alphabetic();
            return Some(());
        };
        let mut letters = Letters::default();
        let ascii_count = punycode::decode(encoded, |code| letters.add(code))?;
        self.add_unicode(letters, ascii_count > 0);
        // UTS #46 refuses a label that starts with `xn--` again once it is decoded.
        (!encoded.starts_with(PREFIX)).then_some(())
    }

    fn keep_the_bidi_rule(&self) -> bool {
        !(self.has_right_to_left && self.has_another_kind)
    }
}

/// Whether a well-formed, lower-case ASCII name is surely valid under UTS #46.
#[inline(never)]
pub(super) fn is_valid(name: &[u8]) -> bool {
    let mut labels = Labels::default();
    for label in name.split(|&byte| byte == b'.') {
        let Some(()) = labels.add_ascii(label) else { return false };
    }
    labels.keep_the_bidi_rule()
}

/// Writes the ASCII form of a name and returns its length: `bücher.de` becomes `xn--bcher-kva.de`. The ASCII bytes of
/// `name` must be letters, digits, `.`, `-` and `_`.
///
/// The caller must still check that the labels are well formed. If they are, the name is valid under UTS #46. `None` if
/// this cannot be sure of that, or if `out` is too short.
pub(super) fn to_ascii(name: &[u8], out: &mut [u8]) -> Option<usize> {
    let mut labels = Labels::default();
    let mut length = 0;
    for label in name.split(|&byte| byte == b'.') {
        let start = length;
        let mut push = |byte: u8| {
            *out.get_mut(length)? = byte;
            length += 1;
            Some(())
        };
        if label.is_ascii() {
            label.iter().try_for_each(|byte| push(byte.to_ascii_lowercase()))?;
            labels.add_ascii(&out[start..length])?;
        } else {
            let mut units = [0; MAX_LABEL];
            let mut letters = Letters::default();
            let units = decode_utf8(label, &mut units, &mut letters)?;
            labels.add_unicode(letters, units.iter().any(|&unit| unit < 0x80));
            PREFIX.iter().try_for_each(|&byte| push(byte))?;
            punycode::encode(units, push)?;
            if out[start + PREFIX.len()..length].starts_with(PREFIX) {
                return None;
            }
        }
        *out.get_mut(length)? = b'.';
        length += 1;
    }
    // Replace the dot after the last label, so that the caller's scan of `out` stops at the name's end.
    out[length - 1] = 0;
    labels.keep_the_bidi_rule().then_some(length - 1)
}

/// The label's characters, with ASCII in lower case. `None` if it has too many, or one that is no stable letter.
fn decode_utf8<'a>(label: &[u8], units: &'a mut [u16], letters: &mut Letters) -> Option<&'a [u16]> {
    let mut count = 0;
    for character in str::from_utf8(label).ok()?.chars() {
        if !character.is_ascii() {
            letters.add(character.into())?;
        }
        *units.get_mut(count)? = character.to_ascii_lowercase() as u16;
        count += 1;
    }
    Some(&units[..count])
}
