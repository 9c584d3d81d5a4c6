//! What the user must be told of a line or a row, and the words for it.

use is_url_http_core::Refusal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// A URL that is refused and never printed, as it is not text.
    NotDecoded,
    /// A URL that is refused and never printed, as it is over the length limit.
    TooLong,
    HasBreak,
    SeveralUrls,
    /// A host such as `=1+1`.
    Formula,
    /// A link that is left out, as its host has a byte that is not UTF-8, whose meaning had to be guessed.
    GuessedHost,
    /// A link that has such a byte after its host.
    GuessedTail,
    HtmlEscape,
    JsonEscape,
    MailEscape,
    /// A line had to be cut inside a word, at this offset.
    CutWord(u64),
    /// A cell of several lines has a URL where a row would, and the policy accepts that URL.
    HiddenUrl,
    /// The same, and the policy refuses it.
    RefusedHiddenUrl,
    /// The same under `--find`, which searches only the cell that the column has.
    UnsearchedUrl,
    /// This many rows have more cells than the header.
    ExtraCells(u64),
    OpenQuote,
    LongRow,
}

const STRAY_QUOTES: &str = "This row has several lines, and one of them has another URL in the column. \
    Stray quotes may have joined two rows.";

impl Trouble {
    /// `encoding` is the one that the file was read in.
    pub(crate) fn message(self, encoding: &str) -> String {
        let not_decoded = format!("The line is not {encoding}. See --encoding.");
        match self {
            Self::NotDecoded => not_decoded,
            Self::TooLong => Refusal::TooLong.message().into(),
            Self::HasBreak => {
                "Refused, as is every line with a tab inside. For a table, use --column.".into()
            }
            Self::SeveralUrls => {
                "The cell has several URLs. Such cells are refused. To get each URL, use --find.".into()
            }
            Self::Formula => {
                "Refused, as a spreadsheet would take its host for a formula. See --only-cell.".into()
            }
            Self::GuessedHost => format!("{not_decoded} A link with such a byte was left out."),
            Self::GuessedTail => format!("{not_decoded} A link with such a byte was read as Windows-1252."),
            Self::HtmlEscape => "A link has &amp;, which is not decoded. \
                If the text is HTML, use --escapes html; if not, --escapes none."
                .into(),
            Self::JsonEscape => "A link has \\/ or \\u0026, which is not decoded. \
                If the text is JSON, use --escapes json; if not, --escapes none."
                .into(),
            Self::MailEscape => "A link has =3D, as quoted-printable mail does. \
                Decode that with a MIME parser first, or else use --escapes none."
                .into(),
            Self::CutWord(offset) => {
                format!("A word is too long to search whole. A link at character {offset} would be missed.")
            }
            Self::HiddenUrl => format!("{STRAY_QUOTES} That URL was judged too, and passes."),
            Self::RefusedHiddenUrl => format!("{STRAY_QUOTES} That URL is refused, and so is this row."),
            Self::UnsearchedUrl => format!("{STRAY_QUOTES} That URL was left out."),
            Self::ExtraCells(1) => {
                "1 row has more cells than the header, so a delimiter may have cut its URL.".into()
            }
            Self::ExtraCells(rows) => format!(
                "{rows} rows have more cells than the header, so a delimiter may have cut their URLs. \
                This is the first."
            ),
            Self::OpenQuote => "a quote in this row is not closed.".into(),
            Self::LongRow => "the row is over 16 MiB or 65536 cells. Is a quote left open?".into(),
        }
    }

    /// True where there is no telling where the next row starts.
    pub(crate) fn ends_run(self) -> bool {
        matches!(self, Self::OpenQuote | Self::LongRow)
    }

    /// `--json` prints some troubles as the result of a refused URL, with this code.
    pub(crate) fn refusal(self) -> Option<Refusal> {
        match self {
            Self::NotDecoded => Some(Refusal::Empty),
            Self::TooLong => Some(Refusal::TooLong),
            _ => None,
        }
    }
}
