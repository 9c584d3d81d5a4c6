//! `parseHostList`. The text comes in pieces, and the result waits here until JavaScript knows that it has room, as
//! either may be larger than V8's heap.

use std::cell::Cell;

use is_url_http_core::policy::PublishedList;
use is_url_http_core::{ListUse, memory};

use crate::prelude::*;

// Each is empty while it is being used, so that a call which unwinds frees it.
thread_local! {
    static TEXT: Cell<String> = Cell::default();
    static LIST: Cell<PublishedList> = Cell::default();
}

#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct ListSize {
    pub hosts: u32,
    /// Of all the hosts, with their line feeds.
    pub characters: f64,
    pub skipped: u32,
}

#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct ParsedList {
    /// Each ends in a line feed.
    pub hosts: String,
    pub skipped: Vec<u32>,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn add_to_host_list(piece: Text) {
    let mut text = TEXT.take();
    memory::or_unwind(text.try_reserve(piece.len()));
    text.push_str(&piece);
    TEXT.set(text);
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn parse_host_list(blocks: bool, subdomains: bool) -> ListSize {
    let list =
        PublishedList::parse(&TEXT.take(), if blocks { ListUse::Block } else { ListUse::Allow }, subdomains);
    let hosts = memchr::memchr_iter(b'\n', &list.entries).count() as u32;
    let size = ListSize { hosts, characters: list.entries.len() as f64, skipped: list.skipped.len() as u32 };
    LIST.set(list);
    size
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn take_host_list() -> ParsedList {
    let PublishedList { entries, skipped } = LIST.take();
    ParsedList { hosts: into_string(entries), skipped }
}

/// Frees what is left of a list that was never taken.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn drop_host_list() {
    TEXT.take();
    LIST.take();
}
