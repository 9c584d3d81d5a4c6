//! The shape of a public host name: one pass over its labels.

use super::Domain;
use crate::Refusal;
use crate::byte_set::ByteSet;

/// DNS's limit on a label, in bytes.
pub(crate) const MAX_LABEL: usize = 63;
/// DNS's limit on a name with no trailing dot, in bytes.
pub(crate) const MAX_NAME: usize = 253;

const LABEL_BYTES: ByteSet = ByteSet::ALPHANUMERIC.with(b"-_");

/// Accepts `localhost`, and names of two or more well-formed labels whose last passes `is_tld`.
pub(crate) fn check(domain: &Domain, is_tld: impl FnOnce(&[u8]) -> bool) -> Result<(), Refusal> {
    let name = domain.name();
    if name.ends_with(b".") {
        return Err(Refusal::TrailingDot);
    }
    let mut last = name;
    let mut too_long = name.len() > MAX_NAME;
    let mut malformed = false;
    let mut has_punycode = false;
    for label in name.split(|&byte| byte == b'.') {
        too_long |= label.len() > MAX_LABEL;
        malformed |= !is_well_formed(label);
        has_punycode |= label.starts_with(b"xn--");
        last = label;
    }
    let is_single_label = last.len() == name.len();
    if is_single_label {
        return if name == b"localhost" { Ok(()) } else { Err(Refusal::SingleLabel) };
    }
    if too_long {
        Err(Refusal::HostTooLong)
    } else if malformed {
        Err(Refusal::InvalidLabel)
    } else if !is_tld(last) {
        Err(Refusal::UnknownTld)
    } else if has_punycode && !domain.is_valid_under_uts46() {
        Err(Refusal::InvalidPunycode)
    } else {
        Ok(())
    }
}

/// Whether a label is ASCII letters and digits, with `-` and `_` only inside: `a_b`, but not `-a` or `a*b`.
pub(crate) fn is_well_formed(label: &[u8]) -> bool {
    label.first().is_some_and(u8::is_ascii_alphanumeric)
        && label.last().is_some_and(u8::is_ascii_alphanumeric)
        && LABEL_BYTES.contains_all(label)
}

/// `www.www.example.com` becomes `example.com`, but `www.com` stays, as two labels must remain.
pub(crate) fn without_www(mut host: &[u8]) -> &[u8] {
    let has_two_labels =
        |name: &[u8]| name.split(|&byte| byte == b'.').take(2).filter(|label| !label.is_empty()).count() == 2;
    while let Some(rest) = host.strip_prefix(b"www.").filter(|rest| has_two_labels(rest)) {
        host = rest;
    }
    host
}
