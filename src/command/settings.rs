//! What the flags ask of the core. `engine/shapes.rs` reads these from JavaScript.

use super::table::Layout;

/// How one file is read.
pub struct FileSettings {
    /// `None` for a file of lines.
    pub layout: Option<Layout>,
    /// Whether to tell the user of `--escapes` if a link seems to hold one, such as `&amp;`.
    pub tells_of_escapes: bool,
}

/// What holds for the whole run. A field with no comment is the flag of that name.
#[derive(Clone, Copy)]
pub struct Settings {
    pub find: bool,
    pub refused: bool,
    pub invert: bool,
    pub normalize: bool,
    pub clean: bool,
    pub key: bool,
    pub display: bool,
    /// `--host` or `--site`. JavaScript has the Public Suffix List, and cuts the host down to its site.
    pub host: bool,
    pub unique: bool,
    pub only_cell: bool,
    /// Whether lines, rows and links are printed, which they are not under `--count` or `--json`.
    pub prints: bool,
    /// Whether each line, row and link gets a record. Otherwise only a `Trouble` does.
    pub records: bool,
    /// Whether a record has the result that `--json` prints.
    pub explains: bool,
    /// For tests: replaces the usual limits on the bytes in a row, and on the free text that is searched at once.
    pub limit: Option<usize>,
}

impl Settings {
    /// Whether a URL is printed in another form than it came in.
    #[inline]
    pub(super) fn rewrites(&self) -> bool {
        self.normalize || self.clean || self.key || self.display || self.host
    }

    /// Whether the flags need more of an accepted URL than its text, so that `Forms::judge` must be called on it.
    #[inline]
    pub(super) fn needs_forms(&self) -> bool {
        // To add a flag, name it here and add it to the last line, which turns the shortcuts off under it.
        let Self {
            unique,
            // `rewrites` has these.
            normalize: _,
            clean: _,
            key: _,
            display: _,
            host: _,
            // The shortcuts apply these themselves, or are not taken under them. See `LineReader::run`.
            find: _,
            refused: _,
            invert: _,
            only_cell: _,
            prints: _,
            records: _,
            explains: _,
            limit: _,
        } = *self;
        self.rewrites() || unique
    }

    /// Whether a yes or no is all that is needed of each URL. Only then may the command take its shortcuts: lines in
    /// batches, which never reach `Report::add_url`, and a verdict with no `href`.
    #[inline]
    pub(super) fn needs_only_verdicts(&self) -> bool {
        !self.needs_forms() && !self.explains
    }
}
