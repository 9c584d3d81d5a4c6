//! The finder's shortcuts, and the hook by which tests hold them to its general rules.

/// A way to settle common text from bit masks, without reading it a character at a time.
///
/// A shortcut adds no rule. It gives what the general rules give, or else it declines and they decide. `tests/find.rs`
/// and the `find` fuzz target compare the links that are found with and without each one, under each option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Under `schemeless: false`, `triggers.rs` passes over each word that has no `:/`, such as `12:30`.
    Leap,
    /// `ascii_name.rs` passes over the dot of `console.log(`, by the word after it.
    RuledOutDot,
    /// `ascii_name.rs` reads the name at any other dot, such as the first of `1.2.3` or `www.example.com`.
    AsciiName,
    /// `verbatim_link.rs` takes the whole link at the colon of `(https://example.com/a)`.
    VerbatimLink,
    /// `inert_run.rs` skips characters at which no rule can end a link, such as those of `/docs/index.html`.
    InertRun,
}

/// Which shortcuts a search may take.
#[derive(Clone, Copy)]
pub(super) enum Permissions<'a> {
    All,
    /// A test's hook. It is called whenever a shortcut has an answer, and gives false to make the finder do without.
    Asking(&'a dyn Fn(Shortcut) -> bool),
}

impl Permissions<'_> {
    /// Whether the finder may use the answer that this shortcut has.
    pub(super) fn may_use(self, shortcut: Shortcut) -> bool {
        match self {
            Self::All => true,
            Self::Asking(may_take) => may_take(shortcut),
        }
    }
}
