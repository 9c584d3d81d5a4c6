//! Detects labels that can be mistaken for others, such as `exаmple` with a Cyrillic `а`. The rules are those of
//! [UTS #39](https://www.unicode.org/reports/tr39/), and those that Chromium adds to it.

pub mod class;
mod rules;
mod table;
pub mod unicode;

use crate::host::labels::MAX_LABEL;
use rules::is_lookalike;

const PUNYCODE_PREFIX: &[u8] = b"xn--";

/// A label of a canonical host, as a reader would see it.
pub(crate) enum Label {
    /// It is not punycode.
    Ascii,
    Unicode(Vec<char>),
    /// Punycode that does not decode, or that is too long to be in the DNS. Only `hosts: 'any'` lets it in.
    Broken,
}

impl Label {
    pub(crate) fn of(label: &[u8]) -> Self {
        let Some(encoded) = label.strip_prefix(PUNYCODE_PREFIX) else { return Self::Ascii };
        if label.len() > MAX_LABEL {
            return Self::Broken;
        }
        match str::from_utf8(encoded).ok().and_then(idna::punycode::decode) {
            Some(characters) if !characters.iter().all(char::is_ascii) => Self::Unicode(characters),
            _ => Self::Broken,
        }
    }
}

/// Whether a canonical name has a punycode label. Only such a label can be a look-alike.
pub(crate) fn has_punycode(name: &[u8]) -> bool {
    name.split(|&byte| byte == b'.').any(|label| label.starts_with(PUNYCODE_PREFIX))
}

/// Gives each label of a name. A punycode label that is safe to show comes with its decoded characters. An ASCII label,
/// a look-alike or a broken label comes with `None`. The name must be canonical, and valid under UTS #46.
pub(crate) fn readable_labels(name: &[u8]) -> impl Iterator<Item = (&[u8], Option<Vec<char>>)> {
    let tld = name.rsplit(|&byte| byte == b'.').find(|label| !label.is_empty()).unwrap_or_default();
    name.split(|&byte| byte == b'.').map(move |label| match Label::of(label) {
        Label::Unicode(characters) if !is_lookalike(&characters, tld) => (label, Some(characters)),
        _ => (label, None),
    })
}

/// Whether some punycode label of such a name is a look-alike, or broken.
pub(crate) fn has_lookalike(name: &[u8]) -> bool {
    readable_labels(name)
        .any(|(label, characters)| characters.is_none() && label.starts_with(PUNYCODE_PREFIX))
}
