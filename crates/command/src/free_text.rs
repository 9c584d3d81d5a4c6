//! Decoded text in UTF-16, as the finder takes it.

use is_url_http_core::memory;

/// An invalid byte may have been a letter, so the finder must not end a link at it, as it might at `example.com.` in
/// `example.com.\xE9vil.example`.
const STAND_IN: u16 = 'é' as u16;

pub(crate) struct FreeText {
    pub(crate) units: Vec<u16>,
    /// The indexes in `units` of the NULs and the invalid bytes, in order.
    pub(crate) flaws: Vec<usize>,
}

impl FreeText {
    pub(crate) fn of(decoded: &[u8]) -> Self {
        let mut units = Vec::new();
        let mut flaws = Vec::new();
        memory::reserve(&mut units, decoded.len());
        if decoded.iter().fold(true, |all, byte| all & matches!(byte, 1..0x80)) {
            units.extend(decoded.iter().map(|&byte| u16::from(byte)));
            return Self { units, flaws };
        }
        for piece in decoded.utf8_chunks() {
            units.extend(piece.valid().encode_utf16());
            // An invalid byte has been decoded to three, of which this is the first.
            units.extend(piece.invalid().starts_with(&[0xED]).then_some(0));
        }
        for (index, unit) in units.iter_mut().enumerate().filter(|(_, unit)| **unit == 0) {
            memory::append(&mut flaws, &[index]);
            *unit = STAND_IN;
        }
        Self { units, flaws }
    }
}
