//! Bytes that are being written.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::memory;

/// Output, which stays on the stack for an ordinary URL. If it cannot grow, it unwinds with [`memory::OUT_OF_MEMORY`].
#[derive(Debug, Default)]
pub struct Buffer(SmallVec<[u8; 1024]>);

impl Buffer {
    /// An empty one.
    pub fn new() -> Self {
        Self(SmallVec::new())
    }

    /// Appends a byte.
    pub fn push(&mut self, byte: u8) {
        self.reserve(1);
        self.0.push(byte);
    }

    /// Appends bytes.
    #[inline(never)]
    pub fn extend_from_slice(&mut self, bytes: &[u8]) {
        self.extend_inline(bytes);
    }

    /// [`Self::extend_from_slice`] for the few places where the call would count. Each use adds much code.
    #[inline(always)]
    pub(crate) fn extend_inline(&mut self, bytes: &[u8]) {
        self.reserve(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    /// Takes off the last byte.
    pub fn pop(&mut self) -> Option<u8> {
        self.0.pop()
    }

    /// Keeps the first `length` bytes.
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    /// Empties it, and keeps its room.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn reserve(&mut self, more: usize) {
        // In WebAssembly any failed allocation is a trap that the wrapper handles.
        if !cfg!(target_family = "wasm") && self.0.capacity() - self.0.len() < more {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        memory::or_unwind(self.0.try_reserve(more));
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
