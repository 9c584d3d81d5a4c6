//! What the flags ask for.

/// How one file is read.
#[derive(Default)]
pub struct FileSettings {
    /// What `--json` gives as `file`, if there are several.
    pub name: Option<String>,
    pub is_table: bool,
    /// The delimiter that its name implies: a comma for `a.csv`, and a tab for `a.tsv`.
    pub named_delimiter: Option<u8>,
}

/// What the flags say of every table.
pub struct TableSettings {
    /// A name, or a number from 1.
    pub column: Option<String>,
    pub delimiter: Option<u8>,
    /// `--header` or `--no-header`.
    pub has_header: Option<bool>,
}

/// How each line, row or link is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// It is only counted.
    Count {
        is_json: bool,
    },
}

/// What holds for the whole run. A field with no comment is the flag of that name.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub find: bool,
    pub refused: bool,
    pub invert: bool,
    pub normalize: bool,
    pub clean: bool,
    pub key: bool,
    pub display: bool,
    pub host: bool,
    pub site: bool,
    pub unique: bool,
    pub only_cell: bool,
    /// `--json` and `--count`.
    pub format: Format,
    /// Whether the URLs are arguments, in which case each refused one gets a message.
    pub has_arguments: bool,
    /// Whether the output goes to a terminal, which must get no control character.
    pub is_terminal: bool,
    /// For tests: replaces the usual limits on the bytes in a row, and on the free text that is searched at once.
    pub limit: Option<usize>,
}

impl Settings {
    /// Whether a URL is printed in another form than it came in.
    pub(crate) fn rewrites(&self) -> bool {
        self.normalize || self.clean || self.key || self.display || self.wants_host()
    }

    /// Whether the accepted URLs are printed as text.
    pub(crate) fn prints_accepted(&self) -> bool {
        self.format == Format::Text && !self.invert
    }

    /// Whether a table's rows are printed whole.
    pub(crate) fn prints_rows(&self) -> bool {
        self.format == Format::Text && !self.find && !self.only_cell
    }

    /// Whether the host, or a part of it, stands for the URL.
    pub(crate) fn wants_host(&self) -> bool {
        self.host || self.site
    }

    /// Whether the reason for a refusal is shown.
    pub(crate) fn explains(&self) -> bool {
        self.has_arguments || self.format == Format::Json
    }

    /// Whether the flags need more of an accepted URL than its text, so that `Forms::judge` must be called on it.
    pub(crate) fn needs_forms(&self) -> bool {
        // To add a flag, name it here and add it to the last line, which turns the shortcuts off under it.
        let Self {
            unique,
            // `rewrites` has these.
            normalize: _,
            clean: _,
            key: _,
            display: _,
            host: _,
            site: _,
            // The shortcuts apply these themselves, or are not taken under them. See `LineReader::run`.
            find: _,
            refused: _,
            invert: _,
            only_cell: _,
            format: _,
            has_arguments: _,
            is_terminal: _,
            limit: _,
        } = *self;
        self.rewrites() || unique
    }

    /// Whether a yes or no is all that is needed of each URL. Only then may the command take its shortcuts: lines in
    /// batches, which never reach `urls.rs`, and a verdict with no `href`.
    pub(crate) fn needs_only_verdicts(&self) -> bool {
        !self.needs_forms() && !self.explains()
    }
}
