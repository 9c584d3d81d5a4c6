//! Running out of memory as an error that JavaScript can catch, where Rust's default is to abort the process.
//!
//! A failed allocation unwinds to the binding, which throws. WebAssembly traps instead, and its wrapper throws.
//!
//! So whatever grows with the input is a [`Buffer`](crate::Buffer), or is allocated by a function here. `idna` and V8
//! cannot fail gracefully, so room is asked for just before they are called.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::Deref;
use std::panic::resume_unwind;
use std::sync::Arc;

/// What a failed allocation unwinds with.
pub const OUT_OF_MEMORY: &str = "out of memory";

/// Gives what a fallible allocation gave, or unwinds with [`OUT_OF_MEMORY`].
pub fn or_unwind<T, E>(allocated: Result<T, E>) -> T {
    allocated.unwrap_or_else(|_| resume_unwind(Box::new(OUT_OF_MEMORY)))
}

/// Makes room for that many more items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) {
    or_unwind(items.try_reserve(more));
}

/// `Vec::extend_from_slice`, for a vector that grows with the input.
pub fn append<T: Copy>(items: &mut Vec<T>, more: &[T]) {
    reserve(items, more.len());
    items.extend_from_slice(more);
}

/// Adds zeros until there are at least that many items.
pub fn grow<T: Copy + Default>(items: &mut Vec<T>, length: usize) {
    if let Some(more) = length.checked_sub(items.len()) {
        reserve(items, more);
        items.resize(length, T::default());
    }
}

/// `Iterator::collect`, for items of which there are no more than `at_most`.
pub fn collect<T>(at_most: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut collected = Vec::new();
    or_unwind(collected.try_reserve_exact(at_most));
    collected.extend(items);
    collected
}

/// `to_vec`.
pub fn copy(bytes: &[u8]) -> Vec<u8> {
    collect(bytes.len(), bytes.iter().copied())
}

/// Whether that many bytes could be allocated now. Asking touches none of them.
pub fn has_room(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let has_room = probe.try_reserve_exact(bytes).is_ok();
    // Without this, the optimiser removes an allocation that nothing reads.
    black_box(probe);
    has_room
}

/// Unwinds unless that many bytes could be allocated now.
#[cold]
pub fn ensure_room(bytes: usize) {
    or_unwind(has_room(bytes).then_some(()).ok_or(()));
}

/// What V8's garbage collector may need. It aborts the process if it finds no room.
pub const COLLECTOR_BYTES: usize = 32 * 1024 * 1024;

/// For memory that grows a little at a time, and so would otherwise take the last that the process has.
pub fn ensure_room_for_collector() {
    // Asking would grow WebAssembly's memory, which never shrinks.
    if !cfg!(target_family = "wasm") {
        ensure_room(COLLECTOR_BYTES);
    }
}

/// Unwinds unless `idna` has room to parse a name of that many bytes.
pub fn ensure_room_to_parse(bytes: usize) {
    /// A process that has no room to parse less than this is about to fail anyway.
    const WORTH_ASKING: usize = 16 * 1024;
    /// The worst case is `㌖`: three bytes that IDNA maps to six `char`s, in a buffer that doubles.
    const BYTES_PER_BYTE: usize = 32;
    // WebAssembly need not ask, as there a failed allocation is a trap that the wrapper handles. And asking would grow
    // its memory, which never shrinks.
    if bytes > WORTH_ASKING && !cfg!(target_family = "wasm") {
        ensure_room(bytes.saturating_mul(BYTES_PER_BYTE));
    }
}

thread_local! {
    static UNREPORTED_BYTES: Cell<i64> = const { Cell::new(0) };
    /// By how much this thread's [`Shared`] values have grown since room was last asked for.
    static UNCHECKED_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// By how much this thread's [`Shared`] values have grown or shrunk since the last call. The Node binding passes it
/// on to V8, which otherwise sees a policy of any size as a few small objects, and collects it too late.
pub fn take_unreported_bytes() -> i64 {
    /// Smaller changes are saved up. Telling V8 of one takes as long as parsing a `base` does.
    const WORTH_REPORTING: i64 = 4096;
    if UNREPORTED_BYTES.get().abs() < WORTH_REPORTING { 0 } else { UNREPORTED_BYTES.take() }
}

/// A large value that derived policies share, and whose size is counted for as long as it lives.
#[derive(Debug)]
pub struct Shared<T>(Arc<Counted<T>>);

#[derive(Debug)]
struct Counted<T> {
    value: T,
    bytes: usize,
}

impl<T> Shared<T> {
    /// `bytes` is about how much `value` holds on the heap. This unwinds if such values have left little room, as the
    /// next small allocation, here or in V8, would otherwise abort the process.
    pub fn new(value: T, bytes: usize) -> Self {
        const WORTH_ASKING: usize = 1024 * 1024;
        let unchecked = UNCHECKED_BYTES.get() + bytes;
        if unchecked > WORTH_ASKING {
            ensure_room_for_collector();
        }
        UNCHECKED_BYTES.set(if unchecked > WORTH_ASKING { 0 } else { unchecked });
        UNREPORTED_BYTES.set(UNREPORTED_BYTES.get() + bytes as i64);
        Self(Arc::new(Counted { value, bytes }))
    }

    /// The value, unless another policy shares it.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        Arc::get_mut(&mut self.0).map(|counted| &mut counted.value)
    }
}

impl<T> Drop for Counted<T> {
    fn drop(&mut self) {
        UNCHECKED_BYTES.set(UNCHECKED_BYTES.get().saturating_sub(self.bytes));
        UNREPORTED_BYTES.set(UNREPORTED_BYTES.get() - self.bytes as i64);
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}
