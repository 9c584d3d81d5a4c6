//! This thread's run of the command, which `lib/command/run.js` drives.

use std::cell::RefCell;

use is_url_http_command::{
    self as command, CommandRun, Encoding, FileSettings, Format, Settings, TableSettings,
};

use crate::policies::with_policy;
use crate::prelude::*;
use crate::sites::SUFFIXES;

thread_local! {
    static RUN: RefCell<Option<Box<CommandRun>>> = const { RefCell::new(None) };
}

fn with_run<T>(then: impl FnOnce(&mut CommandRun) -> T) -> T {
    RUN.with_borrow_mut(|run| then(run.as_mut().expect("the run has started")))
}

fn encoding_of(label: &str) -> &'static Encoding {
    Encoding::for_label(label.as_bytes()).expect("the label has been checked")
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn is_encoding(label: Text) -> bool {
    Encoding::for_label_no_replacement(label.as_bytes()).is_some()
}

/// See the command's `Settings` and `TableSettings`.
#[napi(object, object_to_js = false)]
#[cfg_attr(feature = "wasm", derive(Deserialize), serde(rename_all = "camelCase"))]
pub struct RunOptions {
    /// The names of the flags that were given, such as `only-cell`.
    pub flags: Vec<String>,
    pub column: Option<String>,
    pub delimiter: Option<u8>,
    pub encoding: String,
    pub has_arguments: bool,
    pub is_terminal: bool,
    pub limit: Option<u32>,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn start_run(options: RunOptions) {
    let RunOptions { flags, column, delimiter, encoding, has_arguments, is_terminal, limit } = options;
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
    let suffixes = SUFFIXES.with_borrow(Clone::clone);
    RUN.set(Some(Box::new(CommandRun::new(settings, table, encoding_of(&encoding), suffixes))));
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn start_file(name: Option<String>, is_table: bool, named_delimiter: Option<u8>) {
    with_run(|run| run.start_file(FileSettings { name, is_table, named_delimiter }));
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn read_argument(text: Text, policy: Handle) {
    with_policy(policy, |policy| with_run(|run| run.read_argument(policy, text.as_bytes())));
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn read_input(bytes: &[u8], is_last: bool, policy: Handle) {
    with_policy(policy, |policy| with_run(|run| run.read(policy, bytes, is_last)));
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn finish_run() {
    with_run(CommandRun::finish);
}

/// What there is to write since the last batch, and the totals of the whole run.
#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Batch {
    pub warnings: Vec<String>,
    pub failure: Option<String>,
    pub printed_length: u32,
    pub accepted: f64,
    pub refused: f64,
    pub links: f64,
    pub batched: f64,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn take_batch() -> Batch {
    let (warnings, failure) = with_run(CommandRun::take_messages);
    let totals = with_run(|run| run.totals());
    Batch {
        warnings,
        failure,
        printed_length: with_run(CommandRun::printed_length) as u32,
        accepted: totals.accepted as f64,
        refused: totals.refused as f64,
        links: totals.links as f64,
        batched: totals.batched as f64,
    }
}

/// `room` must be as long as the last batch's `printedLength`.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn take_printed(room: Room) {
    with_run(|run| run.take_printed(|printed| fill(room, |room| room.copy_from_slice(printed))));
}

#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct DecodedList {
    pub text: String,
    /// The first line that is not text.
    pub bad_line: Option<u32>,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn decode_list(bytes: &[u8], encoding: Text) -> DecodedList {
    let decoded = command::decode_list(bytes, encoding_of(&encoding));
    DecodedList { bad_line: decoded.as_ref().err().copied(), text: decoded.unwrap_or_default() }
}

/// The text with `***` for what may be a user name and a password.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn without_password(text: Text) -> String {
    to_string(&command::without_password(text.as_bytes()))
}

/// Escapes the characters that a terminal would act on.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn escape_controls(text: Text) -> String {
    into_string(command::escape_controls(&text))
}
