//! Fills the addon's `exports` with `numbers` and with bare callbacks, each of which can reach those numbers.

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use napi_sys::{self as sys, napi_callback_info, napi_env, napi_status, napi_value};

use crate::engine::Numbers;

type Callback = unsafe extern "C" fn(napi_env, napi_callback_info) -> napi_value;

/// A Node-API call failed, as one may in a worker that is being terminated.
pub struct Failed;

fn check(status: napi_status) -> Result<(), Failed> {
    if status == sys::Status::napi_ok { Ok(()) } else { Err(Failed) }
}

pub struct Exports {
    env: napi_env,
    object: napi_value,
    /// Each callback's data: the [`Numbers`] in `exports.numbers`. Asking Node for them on each call would be slow.
    numbers: *mut c_void,
}

impl Exports {
    /// # Safety
    /// `env` and `object` must be those that Node registers the module with, and this must not outlive that call.
    pub unsafe fn new(env: napi_env, object: napi_value) -> Result<Self, Failed> {
        let bytes = size_of::<Numbers>();
        let kind = sys::TypedarrayType::uint32_array;
        let length = bytes / size_of::<u32>();
        let mut numbers = null_mut();
        let mut buffer = null_mut();
        let mut array = null_mut();
        let mut reference = null_mut();
        // SAFETY: `env` and `object` are live while the module registers. The reference is never deleted, so the
        // buffer lives as long as any callback can run.
        unsafe {
            check(sys::napi_create_arraybuffer(env, bytes, &mut numbers, &mut buffer))?;
            check(sys::napi_create_typedarray(env, kind, length, buffer, 0, &mut array))?;
            check(sys::napi_create_reference(env, array, 1, &mut reference))?;
            check(sys::napi_set_named_property(env, object, c"numbers".as_ptr(), array))?;
        }
        Ok(Self { env, object, numbers })
    }

    pub fn add(&self, name: &CStr, callback: Callback) -> Result<(), Failed> {
        let mut function = null_mut();
        // SAFETY: `env` and `object` are live while the module registers, and `name` ends in NUL.
        unsafe {
            check(sys::napi_create_function(
                self.env,
                null(),
                0,
                Some(callback),
                self.numbers,
                &mut function,
            ))?;
            check(sys::napi_set_named_property(self.env, self.object, name.as_ptr(), function))
        }
    }
}
