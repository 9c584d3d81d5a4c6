//! This thread's run of the command, which `lib/command/run.js` drives.

use std::cell::RefCell;

use is_url_http_command::{self as command, CommandRun, FileSettings, Format, Settings, TableSettings};
use is_url_http_core::memory;

use crate::policies::with_policy;
use crate::prelude::*;
use crate::sites::SUFFIXES;

thread_local! {
    static RUN: RefCell<Option<Box<CommandRun>>> = const { RefCell::new(None) };
}

fn with_run<T>(then: impl FnOnce(&mut CommandRun) -> T) -> T {
    RUN.with_borrow_mut(|run| then(run.as_mut().expect("the run has started")))
}

/// See the command's `Settings` and `TableSettings`.
#[napi(object, object_to_js = false)]
#[cfg_attr(feature = "wasm", derive(Deserialize), serde(rename_all = "camelCase"))]
pub struct RunOptions {
    /// The names of the flags that were given, such as `only-cell`.
    pub flags: Vec<String>,
    pub column: Option<String>,
    pub delimiter: Option<u8>,
    pub has_arguments: bool,
    pub is_terminal: bool,
    pub limit: Option<u32>,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn start_run(options: RunOptions) {
    let RunOptions { flags, column, delimiter, has_arguments, is_terminal, limit } = options;
    let has = |name: &str| flags.iter().any(|flag| flag == name);
    let format = match (has("count"), has("json")) {
        (true, is_json) => Format::Count { is_json },
        (false, true) => Format::Json,
        (false, false) => Format::Text,
    };
    let settings = Settings {
        find: has("find"),
        refused: has("refused"),
        invert: has("invert"),
        normalize: has("normalize"),
        clean: has("clean"),
        key: has("key"),
        display: has("display"),
        host: has("host"),
        site: has("site"),
        unique: has("unique"),
        only_cell: has("only-cell"),
        format,
        has_arguments,
        is_terminal,
        limit: limit.map(|limit| limit as usize),
    };
    let has_header = (has("header") || has("no-header")).then(|| has("header"));
    let table = TableSettings { column: column.filter(|column| !column.is_empty()), delimiter, has_header };
    RUN.set(Some(Box::new(CommandRun::new(settings, table, SUFFIXES.with_borrow(Clone::clone)))));
}

/// See the command's `FileSettings`.
#[napi(object, object_to_js = false)]
#[cfg_attr(feature = "wasm", derive(Deserialize), serde(rename_all = "camelCase"))]
pub struct FileOptions {
    pub name: Option<String>,
    pub encoding: String,
    pub has_mark: bool,
    pub is_table: bool,
    pub is_tsv: bool,
    pub has_stated_escapes: bool,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn start_file(file: FileOptions) {
    let FileOptions { name, encoding, has_mark, is_table, is_tsv, has_stated_escapes } = file;
    let encoding = encoding.to_ascii_uppercase();
    with_run(|run| {
        run.start_file(FileSettings { name, encoding, has_mark, is_table, is_tsv, has_stated_escapes })
    });
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn read_argument(text: Text, policy: Handle) {
    with_policy(policy, |policy| with_run(|run| run.read_argument(policy, text.as_bytes())));
}

/// Gives how many bytes it consumed. The rest must be passed again, with more input after them.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn read_input(bytes: &[u8], is_last: bool, policy: Handle) -> u32 {
    with_policy(policy, |policy| with_run(|run| run.read(policy, bytes, is_last))) as u32
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn finish_run() {
    with_run(CommandRun::finish);
}

/// See the command's `Notice`.
#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Notice {
    pub message: String,
    pub at: u32,
    pub line: Option<f64>,
    pub ends_run: bool,
}

/// See the command's `Totals`.
#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Totals {
    pub accepted: f64,
    pub refused: f64,
    pub links: f64,
    pub batched: f64,
}

#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Batch {
    pub notices: Vec<Notice>,
    pub printed_length: u32,
    pub totals: Totals,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn take_batch() -> Batch {
    let command::Batch { notices, printed_length, totals } = with_run(CommandRun::take_batch);
    let convert = |command::Notice { message, at, line, ends_run }| Notice {
        message,
        at: at as u32,
        line: line.map(|line| line as f64),
        ends_run,
    };
    let totals = Totals {
        accepted: totals.accepted as f64,
        refused: totals.refused as f64,
        links: totals.links as f64,
        batched: totals.batched as f64,
    };
    let notices = memory::collect(notices.len(), notices.into_iter().map(convert));
    Batch { notices, printed_length: printed_length as u32, totals }
}

/// `room` must be as long as the last batch's `printedLength`.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn take_printed(room: Room) {
    with_run(|run| run.take_printed(|printed| fill(room, |room| room.copy_from_slice(printed))));
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn guess_encoding(sample: &[u8]) -> String {
    command::guess_encoding(sample).into()
}

/// The text with `***` for its credentials, unless it can hold none.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn hide_credentials(text: Text) -> Option<String> {
    command::hide_credentials(&text).map(into_string)
}

/// Escapes the characters that a terminal would act on.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn escape_controls(text: Text) -> String {
    into_string(command::escape_controls(&text))
}
