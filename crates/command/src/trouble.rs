//! What the user must be told of a line or a row, and the words for it. Each kind is told once for a file.

use is_url_http_core::Refusal;
use is_url_http_core::policy::Policy;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trouble {
    NotText,
    /// In `1,https://example.com/topic,21.html,200` under `id,url,status`, the URL's own comma has cut it.
    ExtraCells,
    TooLong,
    /// The parser would drop the tab, and read `https://example.com<TAB>pany` as `https://example.company`.
    HasBreak,
    HasSpace,
    /// The parser would read `https://example.com/1.png|https://example.com/2.png` as one URL.
    SeveralUrls,
    /// A host such as `=1+1`.
    Formula,
    MailEscape,
    CutWord,
}

impl Trouble {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::NotText => {
                "The line has NULs or invalid bytes, and URLs that touch them are left out. \
                If the file is not UTF-8, give its encoding with --encoding."
            }
            Self::ExtraCells => {
                "Rows with more cells than the header are left out, as a delimiter may have cut their URL."
            }
            Self::TooLong => "URLs that are too long are left out.",
            Self::HasBreak => {
                "URLs with a tab or a line break inside are refused. For a table, use --column."
            }
            Self::HasSpace => {
                "URLs with white space inside are refused. \
                To take the links out of text, use --find. If the spaces belong to the URLs, use --spaces."
            }
            Self::SeveralUrls => "Cells with several URLs are refused. To get each URL, use --find.",
            Self::Formula => "Hosts that a spreadsheet would run as a formula are refused. See --only-cell.",
            Self::MailEscape => {
                "A link has =3D, as quoted-printable mail does. \
                Decode that with a MIME parser first, or else use --escapes none."
            }
            Self::CutWord => "Words that are too long to search whole are cut, and a link there is missed.",
        }
    }

    /// Whether its message waits for the end of the file, so that it can say how many lines have it.
    pub(crate) fn is_counted(self) -> bool {
        matches!(self, Self::NotText | Self::ExtraCells)
    }
}

/// Why a URL is refused.
#[derive(Clone, Copy)]
pub(crate) enum Reason {
    /// It was not worked out, as only a yes or no is needed.
    NotAsked,
    /// The policy's, of which `Report::forms` may have more to say.
    Policy(Refusal),
    /// The command's own.
    Trouble(Trouble),
}

impl Reason {
    /// Its code and its message.
    pub(crate) fn describe(self, policy: &Policy) -> (&'static str, &'static str) {
        match self {
            Self::NotAsked => unreachable!("a reason that is shown has been asked for"),
            Self::Policy(refusal) => (refusal.code(), policy.wording().message(refusal)),
            Self::Trouble(trouble @ Trouble::NotText) => (Refusal::Empty.code(), trouble.message()),
            Self::Trouble(trouble) => (Refusal::NotStrict.code(), trouble.message()),
        }
    }
}
