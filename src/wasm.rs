//! The WebAssembly binding, which `lib/wasm/` turns into `Engine` of `lib/types.d.ts`. It only converts.
//!
//! The caller writes its input where [`reserve`] says, and passes the length. A function that gives text answers with
//! the length of what it left at [`output`], or with [`NOTHING`] or [`THE_INPUT`].

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::slice;

use crate::engine::{self, Handle};
use crate::fast::Href;
use crate::policy::{DEFAULT, Policy};
use crate::{Buffer, lines};

const NOTHING: isize = -1;
const THE_INPUT: isize = -2;

#[derive(Default)]
struct Memory {
    /// Holds UTF-8 too.
    input: Vec<u16>,
    output: Buffer,
    table: Vec<u32>,
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

/// Lends the input as bytes, an empty output, and the table.
#[inline(always)]
fn with_memory<T>(length: usize, then: impl FnOnce(&[u8], &mut Buffer, &mut [u32]) -> T) -> T {
    MEMORY.with_borrow_mut(|Memory { input, output, table }| {
        // SAFETY: the bytes lie within `input`, whose integers are all initialised.
        let bytes = unsafe { slice::from_raw_parts(input.as_ptr().cast(), length.min(2 * input.len())) };
        output.clear();
        then(bytes, output, table)
    })
}

#[inline(always)]
fn under_policy(
    length: usize,
    policy: Handle,
    then: impl FnOnce(&Policy, &[u8], &mut Buffer, &mut [u32]) -> isize,
) -> isize {
    with_memory(length, |input, output, table| {
        engine::with_policy(policy, |policy| then(policy, input, output, table))
    })
    .unwrap_or(NOTHING)
}

fn give(bytes: &[u8], output: &mut Buffer) -> isize {
    output.extend_from_slice(bytes);
    bytes.len() as isize
}

fn answer(accepted: bool) -> isize {
    if accepted { THE_INPUT } else { NOTHING }
}

fn answer_href(href: Option<Href>, output: &Buffer) -> isize {
    if href == Some(Href::Written) { output.len() as isize } else { answer(href.is_some()) }
}

fn report(numbers: &[u32], table: &mut [u32]) {
    table.iter_mut().zip(numbers).for_each(|(slot, &number)| *slot = number);
}

/// Each function is exported under its name.
macro_rules! export {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$doc])*
        // SAFETY: the module links to nothing, so no other symbol has this name.
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($argument: $kind),*) $(-> $result)? $body
    )*};
}

export! {
    /// Makes room for that many bytes of input.
    fn reserve(bytes: usize) -> *mut u16 {
        MEMORY.with_borrow_mut(|memory| {
            memory.input = Vec::new();
            memory.input = vec![0; bytes.div_ceil(2)];
            memory.input.as_mut_ptr()
        })
    }

    /// Makes room for that many numbers that go with a result.
    fn table(length: usize) -> *const u32 {
        MEMORY.with_borrow_mut(|memory| {
            memory.table.resize(length, 0);
            memory.table.as_ptr()
        })
    }

    fn output() -> *const u8 {
        MEMORY.with_borrow(|memory| memory.output.as_ptr())
    }

    fn is_url_http(length: usize) -> isize {
        with_memory(length, |input, _, _| answer(DEFAULT.test(input)))
    }

    fn is_public_hostname(length: usize) -> isize {
        with_memory(length, |input, _, _| answer(DEFAULT.takes_host(input)))
    }

    fn normalize_url(length: usize) -> isize {
        with_memory(length, |input, output, _| answer_href(DEFAULT.normalize(input, output), output))
    }

    fn address_scope(length: usize) -> isize {
        with_memory(length, |input, output, _| {
            engine::address_scope(input).map_or(NOTHING, |scope| give(scope.as_bytes(), output))
        })
    }

    fn vocabulary() -> isize {
        with_memory(0, |_, output, _| give(engine::vocabulary().as_bytes(), output))
    }

    fn create_policy() -> Handle {
        engine::create_policy()
    }

    /// The input is the option's name and then its values, with 0xFF, which UTF-8 never holds, between them.
    fn configure(length: usize, policy: Handle) -> i32 {
        with_memory(length, |input, _, _| {
            let texts = input.split(|&byte| byte == 0xFF).map(|text| str::from_utf8(text).unwrap_or_default());
            let texts: Vec<&str> = texts.collect();
            texts.split_first().map_or(0, |(option, values)| engine::configure(policy, option, values))
        })
    }

    fn release_policy(policy: Handle) {
        engine::release_policy(policy);
    }

    fn test(length: usize, policy: Handle) -> isize {
        under_policy(length, policy, |policy, input, _, _| answer(policy.test(input)))
    }

    fn normalize(length: usize, policy: Handle) -> isize {
        under_policy(length, policy, |policy, input, output, _| answer_href(policy.normalize(input, output), output))
    }

    fn check(length: usize, policy: Handle) -> isize {
        under_policy(length, policy, |policy, input, output, table| {
            let (details, href) = engine::check(policy, input, output);
            report(&details, table);
            answer_href(href, output)
        })
    }

    fn test_lines(length: usize, policy: Handle) -> isize {
        under_policy(length, policy, |policy, input, output, _| give(&lines::test_lines(input, policy), output))
    }

    fn filter_lines(length: usize, policy: Handle, keep: u32) -> isize {
        under_policy(length, policy, |policy, input, output, table| {
            let (kept, tally) = engine::filter_lines(input, policy, keep);
            report(&tally, table);
            give(&kept, output)
        })
    }

    /// The input is that many units of UTF-16.
    fn find_links(units: usize, policy: Handle, schemeless: u32) -> usize {
        MEMORY.with_borrow(|memory| {
            let units = memory.input.get(..units).unwrap_or_default();
            engine::with_policy(policy, |policy| engine::find_links(units, policy, schemeless != 0)).unwrap_or(0)
        })
    }

    fn take_links() -> isize {
        with_memory(0, |_, output, table| engine::take_links(table, |hrefs| give(hrefs, output)).unwrap_or(NOTHING))
    }
}
