//! The finder's character classes. Shared with the build script, which classifies every code point.

/// Whether a character ends a link: [UTS #58](https://www.unicode.org/reports/tr58/)'s `Link_Term`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Is part of the link: `a`, `/`, `😀`.
    Include,
    /// Always ends the link: white space and controls.
    Hard,
    /// Is part of the link only if more of the link follows: the `.` of `/a.b`, but not that of `/a.`.
    Soft,
    /// An opening bracket.
    Open,
    /// A closing bracket, which ends the link unless the link opened it, as `/a_(b)` does.
    Close,
}

/// The role that a character can have in a host label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InLabel {
    /// Ends the label: `/`, `.`, a space.
    Never,
    /// A letter or digit of a script that puts spaces between words: `a`, `я`, `7`.
    Spaced,
    /// A letter of a script whose words may touch a link, such as Chinese or Thai: `访问example.com获取`.
    Unspaced,
    /// A combining mark, which belongs to the letter before it.
    Mark,
    /// Counts only between letters: a hyphen, an underscore or an invisible character.
    Joiner,
}

/// All that the finder knows about one code point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    /// Its effect on where a link ends.
    pub term: Term,
    /// Its role in a host label.
    pub in_label: InLabel,
}
