//! The WebAssembly binding, which `lib/engine/wasm/` turns into `Engine` of `lib/engine/types.d.ts`. It only converts.
//!
//! The caller writes its input where [`reserve`] says, and passes the length. A function that gives text answers with
//! the length of what it left at [`output`], or with [`NOTHING`] or [`THE_INPUT`]. Any failure is a trap, after which
//! the caller must use a fresh instance.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::slice;

use crate::engine::{self, Handle, Numbers, with_policy};
use is_url_http_core::fast::{Source, Window};
use is_url_http_core::vector::WIDTH;
use is_url_http_core::{Buffer, Reply};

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
        then(self.text())
    }
}

impl Terminated<'_> {
    #[inline(always)]
    fn text(&self) -> &[u8] {
        &self.room[..self.length]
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

/// [`lend`] for a function that gives text. It empties the output first, and encodes the reply.
#[inline(always)]
fn run(length: usize, body: impl FnOnce(&Terminated, &mut Buffer, &mut Numbers) -> Option<Reply>) -> isize {
    lend(length, |input, output, numbers| {
        output.clear();
        match body(input, output, numbers) {
            None => NOTHING,
            Some(Reply::SameAsInput) => THE_INPUT,
            Some(Reply::Written) => output.len() as isize,
        }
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

    fn test(length: usize, policy: Handle) -> bool {
        lend(length, |input, _, _| with_policy(policy, |policy| policy.test(input)))
    }

    fn normalize(length: usize, policy: Handle) -> isize {
        run(length, |input, out, _| with_policy(policy, |policy| policy.normalize(input, out)))
    }

    fn check(length: usize, policy: Handle) -> isize {
        run(length, |input, out, numbers| {
            with_policy(policy, |policy| engine::check(policy, input, out, numbers))
        })
    }

    fn site(length: usize, policy: Handle) -> isize {
        run(length, |input, out, numbers| {
            with_policy(policy, |policy| engine::site(policy, input, out, numbers))
        })
    }

    /// The input is that many units of UTF-16.
    fn find_links(units: usize, policy: Handle) -> isize {
        MEMORY.with_borrow_mut(|Memory { input, output, numbers }| {
            with_policy(policy, |policy| {
                engine::find_links(&input[..units], policy, numbers, |strings| give(strings, output))
            })
        })
    }

    fn take_links() -> isize {
        MEMORY.with_borrow_mut(|Memory { output, numbers, .. }| {
            engine::take_links(numbers, |strings| give(strings, output))
        })
    }

    fn call(length: usize, policy: Handle, function: u32) -> isize {
        run(length, |input, out, _| {
            let text = str::from_utf8(input.text()).expect("the caller writes UTF-8");
            engine::call(function, text, policy, out)
        })
    }

    /// The output may take `room` bytes.
    fn call_with_bytes(length: usize, policy: Handle, function: u32, room: usize) -> isize {
        run(length, |input, out, numbers| {
            *out = Buffer::from_vec(vec![0; room]);
            let written = engine::call_with_bytes(function, input.text(), policy, out, numbers);
            out.truncate(written);
            Some(Reply::Written)
        })
    }
}
