//! From a host as written to its ASCII domain: percent-decoding and IDNA.

use std::borrow::Cow;

use idna::AsciiDenyList;

use crate::byte_set::ByteSet;
use crate::{memory, percent_decoded};

/// Every ASCII byte but the [forbidden domain code
/// points](https://url.spec.whatwg.org/#forbidden-domain-code-point).
const ALLOWED: ByteSet = ByteSet::range(b'!', b'~').without(b"#%/:<>?@[\\]^|");
/// A name made only of these needs no decoding or case folding.
const CANONICAL: ByteSet = ALLOWED.without(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ");

/// A non-empty, lower-case ASCII domain.
#[derive(Clone, Debug)]
pub struct Domain<'a> {
    name: Cow<'a, [u8]>,
    /// Set when the name came out of UTS #46 processing, so that it need not be validated again.
    known_valid: bool,
}

impl<'a> Domain<'a> {
    /// <https://url.spec.whatwg.org/#concept-domain-to-ascii>: `Bücher.de` becomes `xn--bcher-kva.de`. As in the
    /// Standard, an all-ASCII name passes even with broken punycode, such as `xn--a.com`.
    pub(crate) fn parse(input: &'a [u8]) -> Option<Self> {
        if CANONICAL.contains_all(input) {
            return (!input.is_empty()).then_some(Self { name: Cow::Borrowed(input), known_valid: false });
        }
        let decoded = percent_decoded(input);
        if decoded.is_ascii() {
            if !ALLOWED.contains_all(&decoded) {
                return None;
            }
            let name = memory::collect(decoded.len(), decoded.iter().map(u8::to_ascii_lowercase));
            return Some(Self { name: Cow::Owned(name), known_valid: false });
        }
        let name = to_ascii(&decoded).filter(|name| !name.is_empty())?.into_owned();
        Some(Self { name: Cow::Owned(name.into_bytes()), known_valid: true })
    }

    /// For a name that is known to be canonical, and valid under UTS #46.
    pub(crate) fn of_valid(name: &'a [u8]) -> Self {
        Self { name: Cow::Borrowed(name), known_valid: true }
    }

    /// For the name in an `href`.
    pub(crate) fn of_canonical(name: &'a [u8]) -> Self {
        Self { name: Cow::Borrowed(name), known_valid: false }
    }

    /// The name, in lower-case ASCII.
    pub(crate) fn name(&self) -> &[u8] {
        &self.name
    }

    /// Runs the validation that [`Domain::parse`] skips for ASCII names. False for `xn--a.com`.
    pub(crate) fn is_valid_under_uts46(&self) -> bool {
        self.known_valid || to_ascii(&self.name).is_some()
    }
}

impl PartialEq for Domain<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Domain<'_> {}

fn to_ascii(name: &[u8]) -> Option<Cow<'_, str>> {
    memory::ensure_room_to_parse(name.len());
    let ascii = idna::domain_to_ascii_cow(name, AsciiDenyList::URL).ok()?;
    let has_nested_punycode = ascii.as_bytes().split(|&byte| byte == b'.').any(decodes_to_punycode_prefix);
    if has_nested_punycode { None } else { Some(ascii) }
}

/// UTS #46 refuses a label that still starts with `xn--` once decoded; `idna` lets it through.
fn decodes_to_punycode_prefix(label: &[u8]) -> bool {
    if !label.starts_with(b"xn--xn--") {
        return false;
    }
    let decoded = str::from_utf8(&label[4..]).ok().and_then(idna::punycode::decode_to_string);
    decoded.is_none_or(|decoded| decoded.starts_with("xn--"))
}
