//! Bare Node-API callbacks, which cost far less to enter than `#[napi]` functions.

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};
use std::slice;

use napi::sys::{self, napi_callback_info, napi_env, napi_value};
use napi::{Env, Result, check_status};

use crate::engine;
use crate::fast::{Href, Source, Window};
use crate::policy::Policy;
use crate::vector::WIDTH;

/// A call in progress, whose first argument is the input. A value of the wrong type reads as empty.
/// `UTF8` picks the encoding in which the string's start is copied. Both give the same verdicts.
pub struct Call<const ARITY: usize, const UTF8: bool> {
    env: napi_env,
    arguments: [napi_value; ARITY],
}

impl<const ARITY: usize, const UTF8: bool> Call<ARITY, UTF8> {
    /// Runs `body`, and answers `undefined` if it panics: unwinding into Node would abort the process.
    ///
    /// # Safety
    /// `env` and `info` must be those of the running callback.
    #[inline(always)]
    pub unsafe fn run(
        env: napi_env,
        info: napi_callback_info,
        body: impl FnOnce(&Self) -> napi_value,
    ) -> napi_value {
        let (mut count, mut arguments) = (ARITY, [null_mut(); ARITY]);
        // SAFETY: `arguments` has room for `count` values, and the other outputs are optional.
        unsafe {
            sys::napi_get_cb_info(env, info, &mut count, arguments.as_mut_ptr(), null_mut(), null_mut())
        };
        catch_unwind(AssertUnwindSafe(|| body(&Self { env, arguments }))).unwrap_or(null_mut())
    }

    /// Lends the whole string as UTF-8, with U+FFFD for each lone surrogate.
    #[inline]
    pub fn with_utf8<T>(&self, then: impl FnOnce(&[u8]) -> T) -> T {
        let mut stack = [MaybeUninit::uninit(); 1024];
        let capacity = stack.len();
        let text = self.copy_text(&mut stack);
        // Node keeps a byte for its NUL, and leaves out a character of up to four that does not fit whole.
        if text.len() + 4 < capacity {
            return then(text);
        }
        let mut length = 0;
        // SAFETY: with no buffer, Node writes only the length.
        unsafe { sys::napi_get_value_string_utf8(self.env, self.arguments[0], null_mut(), 0, &mut length) };
        then(self.copy_text(&mut Box::new_uninit_slice(length + 1)))
    }

    #[inline]
    fn copy_text<'a>(&self, buffer: &'a mut [MaybeUninit<u8>]) -> &'a [u8] {
        let (start, mut length) = (buffer.as_mut_ptr(), 0);
        // SAFETY: Node writes at most `buffer.len()` bytes, and `length` counts those that it initialised.
        unsafe {
            sys::napi_get_value_string_utf8(
                self.env,
                self.arguments[0],
                start.cast(),
                buffer.len(),
                &mut length,
            );
            slice::from_raw_parts(start.cast(), length)
        }
    }

    /// The whole string, as it is. Empty if there is no memory for it.
    pub fn utf16(&self) -> Vec<u16> {
        let (mut units, mut length) = (Vec::new(), 0);
        // SAFETY: with no buffer, Node writes only the length. With one, it writes at most `length + 1` units, for
        // which there is room, and counts those that it initialised.
        unsafe {
            sys::napi_get_value_string_utf16(self.env, self.arguments[0], null_mut(), 0, &mut length);
            if length > 0 && units.try_reserve_exact(length + 1).is_ok() {
                let start = units.as_mut_ptr();
                sys::napi_get_value_string_utf16(self.env, self.arguments[0], start, length + 1, &mut length);
                units.set_len(length);
            }
        }
        units
    }

    /// An argument as a number, or `u32::MAX` if it is none.
    #[inline(always)]
    pub fn number(&self, index: usize) -> u32 {
        let mut number = u32::MAX;
        // SAFETY: Node writes one integer, or nothing if the value is no number.
        unsafe { sys::napi_get_value_uint32(self.env, self.arguments[index], &mut number) };
        number
    }

    /// Runs `then` on the policy whose handle is the second argument. Answers `undefined` if there is none.
    #[inline(always)]
    pub fn with_policy(&self, then: impl FnOnce(&Policy) -> napi_value) -> napi_value {
        engine::with_policy(self.number(1), then).unwrap_or(null_mut())
    }

    /// Lends an argument to be filled. It is empty unless it is a `Uint32Array`.
    #[inline]
    pub fn with_table<T>(&self, index: usize, then: impl FnOnce(&mut [u32]) -> T) -> T {
        match self.typed_array(index, sys::TypedarrayType::uint32_array) {
            // SAFETY: such an array is aligned, and only `lib/`, which is waiting for this call, holds this one.
            Some((start, length)) => then(unsafe { slice::from_raw_parts_mut(start.cast(), length) }),
            None => then(&mut []),
        }
    }

    /// Copies numbers into an argument, if that is a `Uint32Array` with room for them.
    #[inline]
    pub fn report<const COUNT: usize>(&self, index: usize, numbers: [u32; COUNT]) {
        self.with_table(index, |table| table.first_chunk_mut().map(|slots| *slots = numbers));
    }

    /// The first argument, in place. It is empty unless it is a `Uint8Array`.
    pub fn bytes(&self) -> &[u8] {
        match self.typed_array(0, sys::TypedarrayType::uint8_array) {
            // SAFETY: no JavaScript runs on this thread during the call, so the buffer cannot be detached or shrunk.
            Some((start, length)) => unsafe { slice::from_raw_parts(start.cast(), length) },
            None => &[],
        }
    }

    /// The start and length of an argument that is a typed array of that kind, and not empty.
    #[inline]
    fn typed_array(&self, index: usize, wanted: i32) -> Option<(*mut c_void, usize)> {
        let (mut kind, mut length, mut start) = (0, 0, null_mut());
        // SAFETY: the last two outputs are optional.
        unsafe {
            sys::napi_get_typedarray_info(
                self.env,
                self.arguments[index],
                &mut kind,
                &mut length,
                &mut start,
                null_mut(),
                null_mut(),
            )
        };
        (kind == wanted && length > 0 && !start.is_null()).then_some((start, length))
    }

    /// The string itself for yes and `undefined` for no, since making a boolean is one more call into Node.
    #[inline(always)]
    pub fn answer(&self, accepted: bool) -> napi_value {
        if accepted { self.arguments[0] } else { null_mut() }
    }

    #[inline]
    pub fn href(&self, href: Option<Href>, written: &[u8]) -> napi_value {
        if href == Some(Href::Written) { self.latin1(written) } else { self.answer(href.is_some()) }
    }

    #[inline]
    pub fn latin1(&self, text: &[u8]) -> napi_value {
        let mut result = null_mut();
        // SAFETY: Node copies the bytes of `text`.
        unsafe {
            sys::napi_create_string_latin1(self.env, text.as_ptr().cast(), text.len() as isize, &mut result)
        };
        result
    }

    pub fn array_buffer(&self, bytes: &[u8]) -> napi_value {
        let (mut start, mut result) = (null_mut(), null_mut());
        // SAFETY: where Node gives a start, it has made room for `bytes` there.
        unsafe {
            sys::napi_create_arraybuffer(self.env, bytes.len(), &mut start, &mut result);
            if !start.is_null() {
                start.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            }
        }
        result
    }

    pub fn count(&self, count: usize) -> napi_value {
        let mut result = null_mut();
        // SAFETY: Node writes one value.
        unsafe { sys::napi_create_double(self.env, count as f64, &mut result) };
        result
    }
}

impl<const ARITY: usize, const UTF8: bool> Source for Call<ARITY, UTF8> {
    /// Copies only the start of the string, and never as Latin-1, which would drop high bytes.
    #[inline(always)]
    fn window(&self) -> Window {
        if UTF8 {
            // The room to spare lets a character that straddles the window's end fill it.
            let (mut bytes, mut length) = ([0u8; WIDTH + 4], 0);
            // SAFETY: Node writes at most `bytes.len()` bytes, its NUL included.
            unsafe {
                sys::napi_get_value_string_utf8(
                    self.env,
                    self.arguments[0],
                    bytes.as_mut_ptr().cast(),
                    bytes.len(),
                    &mut length,
                )
            };
            let [bytes @ .., _, _, _, _] = bytes;
            return Window::of_padded(bytes, length);
        }
        let (mut units, mut length) = ([0; WIDTH + 1], 0);
        // SAFETY: Node writes at most `units.len()` units, its NUL included.
        unsafe {
            sys::napi_get_value_string_utf16(
                self.env,
                self.arguments[0],
                units.as_mut_ptr(),
                units.len(),
                &mut length,
            )
        };
        let [units @ .., _] = &units;
        Window::of_utf16(units, length)
    }

    #[inline(always)]
    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        match window.whole() {
            Some(text) => then(text),
            None => self.with_utf8(then),
        }
    }
}

pub type Callback = unsafe extern "C" fn(napi_env, napi_callback_info) -> napi_value;

pub fn export(env: &Env, exports: napi_value, name: &CStr, callback: Callback) -> Result<()> {
    let mut function = null_mut();
    // SAFETY: `env` and `exports` are live while the module registers, and `name` ends in NUL.
    unsafe {
        check_status!(sys::napi_create_function(
            env.raw(),
            null(),
            0,
            Some(callback),
            null_mut(),
            &mut function
        ))?;
        check_status!(sys::napi_set_named_property(env.raw(), exports, name.as_ptr(), function))
    }
}
