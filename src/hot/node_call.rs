//! One call of a bare Node-API callback, which costs far less to enter than one of the `napi` crate's.

#![allow(unsafe_code)]

use std::any::Any;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};
use std::slice;

use is_url_http_core::fast::{SHORT_WIDTH, Source, Window};
use is_url_http_core::vector::WIDTH;
use is_url_http_core::{Location, Policy, memory};
use napi::bindgen_prelude::FromNapiValue;
use napi::sys::{self, napi_callback_info, napi_env, napi_status, napi_value};

use super::Numbers;
use crate::policies::with_policy;
use crate::prelude::{Handle, Text, ensure_room_for_string};

/// A call in progress, whose first argument is the input and whose second is a policy's handle.
pub struct Call<const ARITY: usize> {
    env: napi_env,
    arguments: [napi_value; ARITY],
    numbers: *mut Numbers,
}

/// Panics if a Node-API call failed. Going on would read a string as empty, which would look like a refusal.
fn expect_ok(status: napi_status) {
    assert!(status == sys::Status::napi_ok, "a Node-API call failed");
}

#[cold]
fn throw(env: napi_env, cause: Box<dyn Any + Send>) -> napi_value {
    // SAFETY: `env` is the running callback's, and each message ends in NUL.
    unsafe {
        if cause.downcast_ref() == Some(&memory::OUT_OF_MEMORY) {
            sys::napi_throw_range_error(env, null(), c"is-url-http ran out of memory".as_ptr());
        } else {
            sys::napi_throw_error(env, null(), c"is-url-http failed, which is a bug in it".as_ptr());
        }
    }
    null_mut()
}

impl<const ARITY: usize> Call<ARITY> {
    /// Runs `body`, and throws if it unwinds: unwinding into Node would abort the process.
    ///
    /// # Safety
    /// `env` and `info` must be those of the running callback, and `export_hot_calls` must have made its function.
    pub unsafe fn run(
        env: napi_env,
        info: napi_callback_info,
        body: impl FnOnce(&Self) -> napi_value,
    ) -> napi_value {
        let mut count = ARITY;
        let mut arguments = [null_mut(); ARITY];
        let mut data = null_mut();
        // SAFETY: `arguments` has room for `count` values, and `this` is optional.
        unsafe {
            sys::napi_get_cb_info(env, info, &mut count, arguments.as_mut_ptr(), null_mut(), &mut data)
        };
        catch_unwind(AssertUnwindSafe(|| body(&Self { env, arguments, numbers: data.cast() })))
            .unwrap_or_else(|cause| throw(env, cause))
    }

    /// Lends the whole string, with U+FFFD for each lone surrogate.
    pub fn with_utf8<T>(&self, then: impl FnOnce(&[u8]) -> T) -> T {
        const ROOM: usize = 1024;
        let mut stack = [MaybeUninit::<u8>::uninit(); ROOM];
        let start = stack.as_mut_ptr();
        let text = self.arguments[0];
        let mut length = 0;
        // SAFETY: Node writes at most `ROOM` bytes.
        expect_ok(unsafe {
            sys::napi_get_value_string_utf8(self.env, text, start.cast(), ROOM, &mut length)
        });
        // Node keeps one byte for a NUL, and stops before a character that does not fit, which may take four. So
        // the copy is surely whole only if that much room is left.
        if length + 4 < ROOM {
            // SAFETY: `length` counts the bytes that Node initialised.
            return then(unsafe { slice::from_raw_parts(start.cast(), length) });
        }
        // SAFETY: the value is an argument of the running callback.
        then(unsafe { Text::from_napi_value(self.env, text) }.expect("the argument is a string").as_bytes())
    }

    /// Copies as much of the string as fits with a NUL after it, and gives that length. Latin-1 would drop high bytes,
    /// and UTF-8 measures slower on Node 20 to 26.
    fn copy_start(&self, room: &mut [u16]) -> usize {
        let text = self.arguments[0];
        let mut length = 0;
        // SAFETY: Node writes at most `room.len()` units, its NUL included.
        expect_ok(unsafe {
            sys::napi_get_value_string_utf16(self.env, text, room.as_mut_ptr(), room.len(), &mut length)
        });
        length
    }

    /// Lends the whole string in UTF-16, lone surrogates included.
    pub fn with_utf16<T>(&self, then: impl FnOnce(&[u16]) -> T) -> T {
        let copy = |start: *mut u16, room| {
            let mut length = 0;
            // SAFETY: each caller below gives a buffer with room for that many units, or none, in which case Node only
            // counts them.
            expect_ok(unsafe {
                sys::napi_get_value_string_utf16(self.env, self.arguments[0], start, room, &mut length)
            });
            length
        };
        let mut stack = [MaybeUninit::<u16>::uninit(); 4096];
        let mut heap = Vec::new();
        let mut start = stack.as_mut_ptr().cast();
        let mut length = copy(start, stack.len());
        // Node keeps one unit for a NUL. If it filled all the rest, the string may have been cut.
        if length + 1 == stack.len() {
            let whole_length = copy(null_mut(), 0);
            memory::reserve(&mut heap, whole_length + 1);
            start = heap.as_mut_ptr();
            length = copy(start, heap.capacity());
        }
        // SAFETY: `length` counts the units that Node initialised, in a buffer that outlives the call.
        then(unsafe { slice::from_raw_parts(start, length) })
    }

    pub fn handle(&self) -> Handle {
        let mut handle = 0;
        // SAFETY: Node writes one integer.
        expect_ok(unsafe { sys::napi_get_value_uint32(self.env, self.arguments[1], &mut handle) });
        handle
    }

    pub fn with_policy(&self, then: impl FnOnce(&Policy) -> napi_value) -> napi_value {
        with_policy(self.handle(), then)
    }

    /// Lends `engine.numbers`.
    ///
    /// # Safety
    /// `then` must hold the only reference to them: it must not call this again, nor run JavaScript, which can write
    /// to the array or call the addon.
    pub unsafe fn with_numbers<T>(&self, then: impl FnOnce(&mut Numbers) -> T) -> T {
        // SAFETY: `export_hot_calls` keeps the buffer alive, `lib/` never detaches it, and the caller keeps others out.
        then(unsafe { &mut *self.numbers })
    }

    /// The string itself for yes and `undefined` for no, since making a boolean is one more call into Node.
    pub fn answer(&self, accepted: bool) -> napi_value {
        if accepted { self.arguments[0] } else { null_mut() }
    }

    pub fn reply(&self, reply: Option<Location>, written: &[u8]) -> napi_value {
        if reply == Some(Location::Output) { self.string(written) } else { self.answer(reply.is_some()) }
    }

    pub fn string(&self, utf8: &[u8]) -> napi_value {
        ensure_room_for_string(utf8);
        // V8 need not decode Latin-1, which is the same for ASCII.
        let create =
            if utf8.is_ascii() { sys::napi_create_string_latin1 } else { sys::napi_create_string_utf8 };
        let mut result = null_mut();
        // SAFETY: Node copies the bytes.
        expect_ok(unsafe { create(self.env, utf8.as_ptr().cast(), utf8.len() as isize, &mut result) });
        result
    }
}

impl<const ARITY: usize> Source for Call<ARITY> {
    fn window(&self) -> Window {
        let mut room = [0; WIDTH + 1];
        let length = self.copy_start(&mut room);
        let [units @ .., _] = &room;
        Window::of_utf16(units, length)
    }

    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        match window.whole() {
            Some(text) => then(text),
            None => self.with_utf8(then),
        }
    }
}

/// A call's input with a short window, for a verdict that depends on the authority alone.
pub struct ShortWindowed<'a>(pub &'a Call<1>);

impl Source for ShortWindowed<'_> {
    fn window(&self) -> Window {
        let mut room = [0; SHORT_WIDTH + 1];
        let length = self.0.copy_start(&mut room);
        let [units @ .., _] = &room;
        Window::of_short_utf16(units, length)
    }

    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        self.0.with_text(window, then)
    }
}
