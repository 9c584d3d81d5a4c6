//! A long request that comes in pieces. Joining it in JavaScript would be slower, and would fill V8's heap.

use std::cell::Cell;

use is_url_http_core::memory;

thread_local! {
    /// Empty while it is being used, so that a call which unwinds frees it.
    static JOINED: Cell<String> = const { Cell::new(String::new()) };
}

pub(super) fn add(piece: &str) {
    let mut joined = take();
    memory::or_unwind(joined.try_reserve(piece.len()));
    joined.push_str(piece);
    JOINED.set(joined);
}

/// The pieces that have been added, joined.
pub(super) fn take() -> String {
    JOINED.take()
}
