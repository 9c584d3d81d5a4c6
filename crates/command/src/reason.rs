//! Why the command refuses a URL, which may be for more than the policy's reasons.

use is_url_http_core::Refusal;
use is_url_http_core::policy::Policy;

use crate::forms::Forms;

/// Why a URL is refused.
#[derive(Clone, Copy)]
pub(crate) enum Reason {
    /// It was not worked out, as only a yes or no is needed.
    NotAsked,
    /// The policy's, of which `Report::forms` may have more to say.
    Policy(Refusal),
    /// Under a base, the policy would take an empty cell for a link to the page itself.
    EmptyCell,
    /// The parser would drop the tab, and read `https://example.com<TAB>pany` as `https://example.company`.
    HasBreak,
    /// The parser would read `https://example.com/1.png, https://example.com/2.png` as one URL.
    SeveralUrls,
    /// The cell passes, but its row may be several that stray quotes have joined, and one of the others does not.
    HiddenUrl(Refusal),
}

impl Reason {
    /// The refusal whose code it has, and its message.
    pub(crate) fn describe(self, policy: &Policy) -> (Refusal, &'static str) {
        match self {
            Self::NotAsked => unreachable!("a reason that is shown has been asked for"),
            Self::Policy(refusal) => (refusal, policy.wording().message(refusal)),
            Self::EmptyCell => (Refusal::Empty, Refusal::Empty.message()),
            Self::HasBreak => (Refusal::NotStrict, "There is a tab or a line break inside the URL."),
            Self::SeveralUrls => (Refusal::NotStrict, "The cell holds several URLs."),
            Self::HiddenUrl(refusal) => (refusal, "Another line of this row has a URL that is refused."),
        }
    }

    /// What more the policy had to say of this input, with the name that `checkUrl` gives it.
    pub(crate) fn explanation<'a>(self, forms: &'a Forms, input: &[u8]) -> Option<(&'static str, &'a [u8])> {
        match self {
            Self::Policy(refusal) if !input.is_empty() => forms.explanation(refusal),
            _ => None,
        }
    }
}
