//! A URL's scheme.

use crate::Refusal;
use crate::byte_set::ByteSet;

const SCHEME_BYTES: ByteSet = ByteSet::ALPHANUMERIC.with(b"+-.");

/// The two schemes that this parser accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scheme {
    /// `http`, on port 80 by default.
    Http,
    /// `https`, on port 443 by default.
    Https,
}

impl Scheme {
    /// Reads `http` or `https`, in any case.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        [Self::Https, Self::Http].into_iter().find(|scheme| name.eq_ignore_ascii_case(scheme.name()))
    }

    /// The scheme of a serialised URL.
    pub(crate) fn of_href(href: &[u8]) -> Self {
        if href.starts_with(Self::Https.prefix()) { Self::Https } else { Self::Http }
    }

    /// `http` or `https`.
    pub(crate) fn name(self) -> &'static [u8] {
        &self.prefix()[..self.prefix().len() - b"://".len()]
    }

    /// `http://` or `https://`.
    pub(crate) fn prefix(self) -> &'static [u8] {
        match self {
            Self::Http => b"http://",
            Self::Https => b"https://",
        }
    }

    /// The length of `prefix`, without a branch.
    #[inline(always)]
    pub fn host_start(self) -> usize {
        "http://".len() + usize::from(self == Self::Https)
    }

    /// The port that an `href` leaves out.
    pub(crate) fn default_port(self) -> u16 {
        match self {
            Self::Http => 80,
            Self::Https => 443,
        }
    }
}

/// Splits off any scheme, so `mailto:a` gives `mailto` and `a`: <https://url.spec.whatwg.org/#scheme-state>
pub fn split(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = SCHEME_BYTES.split_after_run(input);
    let after_colon = rest.strip_prefix(b":")?;
    let starts_with_letter = name.first().is_some_and(u8::is_ascii_alphabetic);
    starts_with_letter.then_some((name, after_colon))
}

/// The input's scheme and what follows its colon. For input with no scheme, the base's scheme and the whole input.
pub(crate) fn resolve(input: &[u8], base: Option<Scheme>) -> Result<(Scheme, &[u8]), Refusal> {
    match (split(input), base) {
        (Some((name, rest)), _) => Ok((Scheme::from_name(name).ok_or(Refusal::UnsupportedScheme)?, rest)),
        (None, Some(scheme)) => Ok((scheme, input)),
        (None, None) if input.is_empty() => Err(Refusal::Empty),
        (None, None) => Err(Refusal::MissingScheme),
    }
}
