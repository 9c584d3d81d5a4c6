//! How the options change a refusal's message.

use super::Policy;
use crate::Refusal;
use crate::url::Scheme;

/// What a message depends on, besides its refusal.
#[derive(Clone, Copy)]
pub struct Wording {
    only_scheme: Option<Scheme>,
    /// Under `defaultScheme` nobody has to type a scheme, so no message asks for one.
    adds_scheme: bool,
}

impl Wording {
    /// Each one, in the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        [None, Some(Scheme::Http), Some(Scheme::Https)]
            .into_iter()
            .flat_map(|only_scheme| [false, true].map(|adds_scheme| Self { only_scheme, adds_scheme }))
    }

    /// Its place in [`Self::all`].
    pub fn index(self) -> u32 {
        2 * self.only_scheme.map_or(0, |scheme| scheme as u32 + 1) + u32::from(self.adds_scheme)
    }

    /// The refusal's message, which names the scheme where only one is allowed.
    pub fn message(self, refusal: Refusal) -> &'static str {
        use Refusal::{MissingScheme, UnsupportedScheme};
        match (refusal, self.only_scheme, self.adds_scheme) {
            (MissingScheme, _, true) => "Enter a web address, such as example.com.",
            (UnsupportedScheme, Some(Scheme::Http), true) => "Only http addresses are accepted here.",
            (UnsupportedScheme, Some(Scheme::Https), true) => "Only https addresses are accepted here.",
            (MissingScheme | UnsupportedScheme, Some(Scheme::Http), _) => "The URL must start with http://.",
            (MissingScheme | UnsupportedScheme, Some(Scheme::Https), _) => {
                "The URL must start with https://."
            }
            _ => refusal.message(),
        }
    }
}

impl Policy {
    /// How its messages are worded.
    pub fn wording(&self) -> Wording {
        Wording { only_scheme: self.options.only_scheme, adds_scheme: self.options.default_scheme.is_some() }
    }
}
