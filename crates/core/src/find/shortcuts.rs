//! The finder's shortcuts, and the one place that says which of them a search may take.

use crate::policy::{FindOptions, Notations, Schemeless};

/// A way to settle common text from bit masks, without reading it a character at a time.
///
/// A shortcut adds no rule. It gives what the general rules give, or else it declines and they decide. `tests/find.rs`
/// and the `find` fuzz target compare the links that are found with and without each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// `ascii_name.rs` reads the name at the dot of `console.log` or `example.com`.
    AsciiName,
    /// `verbatim_link.rs` takes the whole link at the colon of `(https://example.com/a)`.
    VerbatimLink,
    /// `inert_run.rs` skips characters at which no rule can end a link, such as those of `/docs/index.html`.
    InertRun,
}

/// A test's hook. It is called whenever a shortcut has an answer, and gives false to make the finder do without.
pub(super) type Observer<'a> = &'a dyn Fn(Shortcut) -> bool;

/// Which shortcuts a search may take.
#[derive(Clone, Copy)]
pub(super) struct Permissions<'a> {
    /// A bit for each shortcut.
    allowed: u8,
    observer: Option<Observer<'a>>,
}

impl Shortcut {
    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

const ALL: u8 = u8::MAX;
/// The general rules decide everything. That is slower, and is right for any option.
#[allow(dead_code, reason = "it is the row for a new option, until the shortcuts have learnt that option")]
const NONE: u8 = 0;

impl<'a> Permissions<'a> {
    pub(super) fn of(options: &FindOptions, observer: Option<Observer<'a>>) -> Self {
        // To add an option, name it here, and give it a row below that ends in `NONE`. Write neither `..` nor
        // `name: _`, which would let the shortcuts find a link that the option rules out.
        let FindOptions { schemeless, refused, escapes } = options;

        // Each row says whether an option is in use, and which shortcuts still find the right links if it is.
        let rows = [
            // The wider rules, such as those of `'all'`, try no shortcut at a trigger.
            (*schemeless != Schemeless::Likely, ALL),
            // A shortcut leaves every refused link to the general rules.
            (*refused, ALL),
            // The text is decoded before any shortcut sees it.
            (*escapes != Notations::NONE, ALL),
        ];

        let mut allowed = ALL;
        for (is_in_use, still_right) in rows {
            if is_in_use {
                allowed &= still_right;
            }
        }
        Self { allowed, observer }
    }

    /// Whether the options let the finder try this shortcut.
    #[inline(always)]
    pub(super) fn may_try(self, shortcut: Shortcut) -> bool {
        self.allowed & shortcut.bit() != 0
    }

    /// Whether the finder may use the answer that this shortcut has. Only a test says no.
    #[inline(always)]
    pub(super) fn may_use(self, shortcut: Shortcut) -> bool {
        self.observer.is_none_or(|observer| observer(shortcut))
    }
}
