//! The unpacker's binding to WebAssembly, for `lib/engine/wasm/unpack.js`. Any failure is a trap.

#![cfg(target_arch = "wasm32")]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_grow;
use std::cell::RefCell;
use std::ptr;

use lzma_rust2::{LzmaReader, Read};

const PAGE: usize = 64 * 1024;

/// The instance is soon dropped, so it frees nothing. Rust's own allocator would add a third to its size.
struct Pages;

#[global_allocator]
static ALLOCATOR: Pages = Pages;

// SAFETY: each allocation gets new pages of its own, and no type is aligned to more than a page.
unsafe impl GlobalAlloc for Pages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let first_page = memory_grow::<0>(layout.size().div_ceil(PAGE));
        first_page.checked_mul(PAGE).map_or(ptr::null_mut(), ptr::with_exposed_provenance_mut)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

thread_local! {
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the packed bytes.
// SAFETY: the module links to nothing, so no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BYTES.set(vec![0; length]);
    BYTES.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Gives the place of the unpacked bytes, of which there are that many.
// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn unpack(length: usize) -> *const u8 {
    let packed = BYTES.take();
    let unpacked = vec![0; length].leak();
    let Ok(mut reader) = LzmaReader::new_mem_limit(&packed[..], u32::MAX, None) else { unreachable!() };
    // In pieces, since V8 switches to optimised code only between calls.
    assert!(unpacked.chunks_mut(4096).all(|piece| reader.read_exact(piece).is_ok()));
    unpacked.as_ptr()
}
