//! What a character means to look-alike detection. Shared with the build script, which classes every code point.

/// A set of scripts, as UTS #39 augments them: Han is also Japanese, Korean and Han with Bopomofo.
pub type Scripts = u64;

/// The three writing systems that may mix with Latin. Each other script has a bit above these.
pub const JAPANESE: Scripts = 1;
/// See [`JAPANESE`].
pub const KOREAN: Scripts = 2;
/// See [`JAPANESE`].
pub const HAN_WITH_BOPOMOFO: Scripts = 4;

/// The properties of one character. If it is not allowed, only `is_mark` is recorded, and the rest are the defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Class {
    /// Whether UTS #39's General Security Profile allows it, and browsers do too.
    pub is_allowed: bool,
    /// Whether it is a nonspacing mark, as an accent is.
    pub is_mark: bool,
    /// Whether it is of the Latin script.
    pub is_latin: bool,
    /// Whether it passes for ASCII, as the Cyrillic `а` does.
    pub looks_ascii: bool,
    /// For a digit, the zero of its number system: `0` for `7`, and `০` for the Bengali `২`.
    pub zero: Option<char>,
    /// The scripts that use it. A digit or a hyphen has them all.
    pub scripts: Scripts,
}
