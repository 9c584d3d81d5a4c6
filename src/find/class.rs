//! What a character means to the finder. Shared with the build script, which classes every code point.

/// [UTS #58](https://www.unicode.org/reports/tr58/)'s `Link_Term`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Include,
    /// Ends a link.
    Hard,
    /// Ends a link unless more of it follows.
    Soft,
    Open,
    Close,
}

/// A character's part in a host label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InLabel {
    Never,
    /// A letter or digit of a script that puts spaces between words.
    Spaced,
    /// One of a script whose words may touch a link, as Chinese and Thai do.
    Unspaced,
    /// Belongs to the letter before it.
    Mark,
    /// Stands only between letters, as a hyphen or an invisible character does.
    Joiner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub term: Term,
    pub in_label: InLabel,
}
