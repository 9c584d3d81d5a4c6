//! The start of a URL.

use crate::Refusal;
use crate::byte_set::ByteSet;

const SCHEME_BYTES: ByteSet = ByteSet::ALPHANUMERIC.with(b"+-.");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Http,
    Https,
}

impl Scheme {
    pub fn from_name(name: &[u8]) -> Option<Self> {
        [Self::Https, Self::Http].into_iter().find(|scheme| name.eq_ignore_ascii_case(scheme.name()))
    }

    pub fn name(self) -> &'static [u8] {
        &self.prefix()[..self.prefix().len() - b"://".len()]
    }

    pub fn prefix(self) -> &'static [u8] {
        match self {
            Self::Http => b"http://",
            Self::Https => b"https://",
        }
    }

    pub fn default_port(self) -> u16 {
        match self {
            Self::Http => 80,
            Self::Https => 443,
        }
    }
}

/// Any scheme's name, and what follows its colon: <https://url.spec.whatwg.org/#scheme-state>
pub fn split(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = SCHEME_BYTES.split_after_run(input);
    Some((name, rest.strip_prefix(b":")?)).filter(|_| name.first().is_some_and(u8::is_ascii_alphabetic))
}

/// The input's own scheme or else the base's, and the input after it.
pub fn resolve(input: &[u8], base: Option<Scheme>) -> Result<(Scheme, &[u8]), Refusal> {
    match (split(input), base) {
        (Some((name, rest)), _) => Ok((Scheme::from_name(name).ok_or(Refusal::UnsupportedScheme)?, rest)),
        (None, Some(scheme)) => Ok((scheme, input)),
        (None, None) if input.is_empty() => Err(Refusal::Empty),
        (None, None) => Err(Refusal::MissingScheme),
    }
}
