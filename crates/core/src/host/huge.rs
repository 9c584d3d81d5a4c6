//! Refuses a huge international name after reading only its start. Punycode's time is quadratic in a label's length, so
//! converting the whole of such a name would take seconds.

use idna_adapter::Adapter;

use super::labels::MAX_NAME;
use crate::{Refusal, percent_decoded};

/// A host of up to this many bytes goes straight to the parser. A longer one cannot be refused for its size alone, as
/// it may be short once parsed: IDNA drops soft hyphens, and an address may have any number of leading zeros.
pub(crate) const MOST_BYTES_READ_WHOLE: usize = 1024;
/// `idna` refuses a non-ASCII label of more characters than this.
const MAX_UNICODE_LABEL: usize = 1000;

/// The most characters that IDNA's mapping may give for a name, under any options. The DNS allows 253.
const MAX_INTERNATIONAL_NAME: usize = 10_000;

/// How long a name may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HostLimit {
    /// One that is too long for the DNS is sure to be refused, so that can happen before it is parsed.
    Dns,
    /// Only [`MAX_INTERNATIONAL_NAME`] applies. ASCII with no escapes needs no IDNA, and may be of any length.
    Widest,
}

impl HostLimit {
    /// `Ok` leaves the host to the parser.
    pub(crate) fn check(self, written: &[u8]) -> Result<(), Refusal> {
        if written.len() > MOST_BYTES_READ_WHOLE { check_start(written, self) } else { Ok(()) }
    }
}

/// Counts the characters that IDNA's mapping keeps, and refuses the host as soon as it is past the limit.
#[cold]
fn check_start(written: &[u8], limit: HostLimit) -> Result<(), Refusal> {
    // The parser runs no punycode on an IPv6 address, or on ASCII with no escapes.
    let is_plain_ascii = || written.is_ascii() && !written.contains(&b'%');
    if written.starts_with(b"[") || is_plain_ascii() {
        return Ok(());
    }
    // Each piece ends before an ASCII dot or with the host, so mapping it alone gives what mapping the whole would.
    let mut length = 0;
    let mut may_be_address = true;
    let mut dots = 0;
    let mut start = 0;
    for end in memchr::memchr_iter(b'.', written).chain([written.len()]) {
        let decoded = percent_decoded(&written[start..end]);
        let piece = str::from_utf8(&decoded).or(Err(Refusal::InvalidHost))?;
        start = end;
        let mut label_length = 0;
        let mut is_ascii_label = true;
        for character in Adapter::new().map_normalize(piece.chars()) {
            if limit == HostLimit::Dns && character == '.' && length > MAX_NAME && !may_be_address {
                return Err(Refusal::HostTooLong);
            }
            length += 1;
            dots += usize::from(character == '.');
            // An address has up to four parts, and may end in a dot.
            may_be_address &= dots <= 4 && (character.is_ascii_hexdigit() || matches!(character, 'x' | '.'));
            if character == '.' {
                label_length = 0;
                is_ascii_label = true;
            } else {
                label_length += 1;
                is_ascii_label &= character.is_ascii();
            }
            // The mapping gives U+FFFD for a character that IDNA forbids.
            let is_forbidden = character == char::REPLACEMENT_CHARACTER;
            let is_too_long_for_idna = !is_ascii_label && label_length > MAX_UNICODE_LABEL;
            if is_forbidden || is_too_long_for_idna {
                return Err(Refusal::InvalidHost);
            }
            if length > MAX_INTERNATIONAL_NAME && !may_be_address {
                return Err(Refusal::HostTooLong);
            }
        }
    }
    Ok(())
}
