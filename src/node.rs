//! What only the addon has: strings that are copied without aborting, and finalisers.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Deref;
use std::ptr::{self, null_mut};

use is_url_http_core::memory;
use napi::bindgen_prelude::{FromNapiValue, Object};
use napi::{Env, JsString, JsValue, Result, check_status, sys};
use napi_derive::napi;

use crate::policies::{Handle, release_policy};

/// A string of any length. If there is no room to copy it, this unwinds, where napi's `String` would abort.
pub struct Text(String);

impl Text {
    fn append(&mut self, string: JsString) -> Result<()> {
        let (env, value) = (string.value().env, string.raw());
        let mut length = string.utf8_len()?;
        memory::or_unwind(self.0.try_reserve(length + 1));
        // SAFETY: Node writes that many bytes of UTF-8, and a NUL, into the room that has just been reserved.
        unsafe {
            let utf8 = self.0.as_mut_vec();
            let end = utf8.spare_capacity_mut().as_mut_ptr().cast();
            check_status!(sys::napi_get_value_string_utf8(env, value, end, length + 1, &mut length))?;
            utf8.set_len(utf8.len() + length);
        }
        Ok(())
    }
}

impl FromNapiValue for Text {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        let mut text = Self(String::new());
        // SAFETY: the caller vouches for `env` and `value`.
        text.append(unsafe { JsString::from_napi_value(env, value) }?)?;
        Ok(text)
    }
}

/// An array of strings, each copied straight to the end of the last.
pub struct Pieces(Text);

impl FromNapiValue for Pieces {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        let mut text = Text(String::new());
        // SAFETY: the caller vouches for `env` and `value`.
        for piece in unsafe { Vec::<JsString>::from_napi_value(env, value) }? {
            text.append(piece)?;
        }
        Ok(Self(text))
    }
}

pub fn join(pieces: Pieces) -> Text {
    pieces.0
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A `Uint8Array` for a function to write to.
pub type Room<'a> = &'a mut [u8];

pub fn fill<T>(room: Room, write: impl FnOnce(&mut [u8]) -> T) -> T {
    write(room)
}

/// Releases the policy once `owner` is collected, even if the module that made it is collected too.
///
/// napi's own `wrap` leaks an allocation each time that it is removed. Its disposable classes do not load where there
/// is no `Symbol.dispose`, as on Node 18.17.
#[napi(catch_unwind)]
pub fn own_policy(env: Env, owner: Object, policy: Handle) -> Result<()> {
    extern "C" fn finalize(env: sys::napi_env, policy: *mut c_void, _: *mut c_void) {
        release_policy(policy.addr() as Handle);
        report_memory(env.into());
    }
    let data = ptr::without_provenance_mut(policy as usize);
    // SAFETY: `data` is a number, which nothing reads through. The hint and the reference are optional.
    check_status!(unsafe {
        sys::napi_wrap(env.raw(), owner.raw(), data, Some(finalize), null_mut(), null_mut())
    })
}

/// Takes the finaliser off. Finalisers wait for the event loop, so a loop that never yields would pile them up.
#[napi(catch_unwind)]
pub fn disown_policy(env: Env, owner: Object) -> Result<()> {
    // SAFETY: Node writes one pointer.
    check_status!(unsafe { sys::napi_remove_wrap(env.raw(), owner.raw(), &mut null_mut()) })
}

/// Tells V8 by how much the policies' lists have grown or shrunk.
#[napi(catch_unwind)]
pub fn report_memory(env: Env) {
    let change = memory::take_unreported_bytes();
    if change != 0 {
        // It is only a hint, so its failure does not matter.
        let _ = env.adjust_external_memory(change);
    }
}

/// Whether the system would give that many bytes, which a `ulimit` may forbid.
#[napi(catch_unwind)]
pub fn has_room(bytes: f64) -> bool {
    memory::has_room(bytes as usize)
}
