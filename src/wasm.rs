//! The WebAssembly binding, which `lib/wasm/` turns into `Engine` of `lib/types.d.ts`. It only converts.
//!
//! The caller writes its input where [`reserve`] says, and passes the length. A function that gives text answers with
//! the length of what it left at [`output`], or with [`NOTHING`] or [`THE_INPUT`]. Any failure is a trap, after which
//! the caller must use a fresh instance.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::slice;

use crate::Buffer;
use crate::engine::{self, Handle, Numbers, Reply, with_policy};
use crate::fast::Href;
use crate::policy::DEFAULT;

const NOTHING: isize = -1;
const THE_INPUT: isize = -2;

struct Memory {
    /// UTF-16, or bytes in pairs.
    input: Vec<u16>,
    output: Buffer,
    numbers: Box<Numbers>,
}

thread_local! {
    static MEMORY: RefCell<Memory> =
        RefCell::new(Memory { input: Vec::new(), output: Buffer::new(), numbers: Box::new(std::array::from_fn(|_| 0)) });
}

/// Lends that many bytes of input, an empty output and the numbers, and encodes the reply.
#[inline(always)]
fn run(length: usize, body: impl FnOnce(&[u8], &mut Buffer, &mut Numbers) -> Reply) -> isize {
    MEMORY.with_borrow_mut(|Memory { input, output, numbers }| {
        assert!(length <= 2 * input.len());
        // SAFETY: the bytes lie within `input`, whose integers are all initialised.
        let bytes = unsafe { slice::from_raw_parts(input.as_ptr().cast(), length) };
        output.clear();
        match body(bytes, output, numbers) {
            None => NOTHING,
            Some(Href::SameAsInput) => THE_INPUT,
            Some(Href::Written) => output.len() as isize,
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
            memory.input = vec![0; bytes.div_ceil(2)];
            memory.input.as_mut_ptr()
        })
    }

    fn numbers() -> *mut u32 {
        MEMORY.with_borrow_mut(|memory| memory.numbers.as_mut_ptr())
    }

    fn output() -> *const u8 {
        MEMORY.with_borrow(|memory| memory.output.as_ptr())
    }

    fn is_url_http(length: usize) -> isize {
        run(length, |input, _, _| DEFAULT.test(input).then_some(Href::SameAsInput))
    }

    fn test(length: usize, policy: Handle) -> isize {
        run(length, |input, _, _| with_policy(policy, |policy| policy.test(input)).then_some(Href::SameAsInput))
    }

    fn normalize(length: usize, policy: Handle) -> isize {
        run(length, |input, out, _| with_policy(policy, |policy| policy.normalize(input, out)))
    }

    fn check(length: usize, policy: Handle) -> isize {
        run(length, |input, out, numbers| with_policy(policy, |policy| engine::check(policy, input, out, numbers)))
    }

    /// The input is that many units of UTF-16.
    fn find_links(units: usize, policy: Handle) -> isize {
        MEMORY.with_borrow_mut(|Memory { input, output, numbers }| {
            with_policy(policy, |policy| engine::find_links(&input[..units], policy, numbers, |hrefs| give(hrefs, output)))
        })
    }

    fn take_links() -> isize {
        MEMORY.with_borrow_mut(|Memory { output, numbers, .. }| engine::take_links(numbers, |hrefs| give(hrefs, output)))
    }

    fn call(length: usize, policy: Handle, function: u32) -> isize {
        run(length, |input, out, _| engine::call(function, str::from_utf8(input).expect("the caller writes UTF-8"), policy, out))
    }

    /// The output may take `room` bytes.
    fn call_with_bytes(length: usize, policy: Handle, function: u32, room: usize) -> isize {
        run(length, |input, out, numbers| {
            *out = Buffer::from_vec(vec![0; room]);
            let written = engine::call_with_bytes(function, input, policy, out, numbers);
            out.truncate(written);
            Some(Href::Written)
        })
    }
}
