//! The hot calls of the WebAssembly, which `lib/engine/wasm/` wraps.
//!
//! The caller writes its input where [`reserve`] says, and passes the length. A function that gives text answers with
//! the length of what it left at [`output`], or with [`NOTHING`] or [`THE_INPUT`]. Any failure is a trap, after which
//! the caller must use a fresh instance.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::slice;

use is_url_http_core::fast::{Source, Window};
use is_url_http_core::vector::WIDTH;
use is_url_http_core::{Buffer, Location};

use super::{Numbers, link_batches, url_calls};
use crate::policies::{Handle, with_policy};

const NOTHING: isize = -1;
const THE_INPUT: isize = -2;

struct Memory {
    /// UTF-16 for `find_links`. Every other function reads it as bytes.
    input: Vec<u16>,
    output: Buffer,
    numbers: Box<Numbers>,
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::new(Memory {
        input: Vec::new(),
        output: Buffer::new(),
        numbers: Box::new(std::array::from_fn(|_| 0)),
    });
}

/// Text that is followed by a NUL and at least 63 more bytes. So its window is always a copy of 64 bytes, which is
/// quicker than a copy of variable length.
struct Terminated<'a> {
    room: &'a [u8],
    length: usize,
}

impl Source for Terminated<'_> {
    #[inline(always)]
    fn window(&self) -> Window {
        Window::of_padded(*self.room.first_chunk().expect("there is room for a window"), self.length)
    }

    #[inline(always)]
    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        then(&self.room[..self.length])
    }
}

/// Lends that many bytes of input, the output and the numbers.
#[inline(always)]
fn lend<T>(length: usize, body: impl FnOnce(&Terminated, &mut Buffer, &mut Numbers) -> T) -> T {
    MEMORY.with_borrow_mut(|Memory { input, output, numbers }| {
        // SAFETY: the bytes are those of `input`, whose integers are all initialised, and any bytes make an integer.
        let room: &mut [u8] =
            unsafe { slice::from_raw_parts_mut(input.as_mut_ptr().cast(), 2 * input.len()) };
        room[length] = 0;
        body(&Terminated { room, length }, output, numbers)
    })
}

fn give(text: &[u8], output: &mut Buffer) -> isize {
    output.clear();
    output.extend_from_slice(text);
    text.len() as isize
}

/// Each function is exported under its name.
macro_rules! export {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        // SAFETY: the module links to nothing, so no other symbol has this name.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $kind),*) -> $result $body
    )*};
}

export! {
    /// Makes room for that many bytes of input.
    fn reserve(bytes: usize) -> *mut u16 {
        MEMORY.with_borrow_mut(|memory| {
            // Frees the old room first, so that the new can take its place.
            memory.input = Vec::new();
            memory.input = vec![0; (bytes + WIDTH).div_ceil(2)];
            memory.input.as_mut_ptr()
        })
    }

    fn numbers() -> *mut u32 {
        MEMORY.with_borrow_mut(|memory| memory.numbers.as_mut_ptr())
    }

    fn output() -> *const u8 {
        MEMORY.with_borrow(|memory| memory.output.as_ptr())
    }

    /// The input is that many units of UTF-16.
    fn find_links(units: usize, policy: Handle) -> isize {
        MEMORY.with_borrow_mut(|Memory { input, output, numbers }| {
            with_policy(policy, |policy| {
                link_batches::find_links(&input[..units], policy, numbers, |strings| give(strings, output))
            })
        })
    }

    fn take_links() -> isize {
        MEMORY.with_borrow_mut(|Memory { output, numbers, .. }| {
            link_batches::take_links(numbers, |strings| give(strings, output))
        })
    }

    fn set_base(length: usize, policy: Handle) -> bool {
        lend(length, |input, _, _| super::set_base(input, policy))
    }
}

macro_rules! export_url_calls {
    ($($name:ident),*) => {export! {$(
        fn $name(length: usize, policy: Handle) -> isize {
            lend(length, |url, output, numbers| {
                output.clear();
                match with_policy(policy, |policy| super::$name(policy, url, output, numbers)) {
                    None => NOTHING,
                    Some(Location::Input) => THE_INPUT,
                    Some(Location::Output) => output.len() as isize,
                }
            })
        }
    )*}};
}

url_calls!(export_url_calls);
