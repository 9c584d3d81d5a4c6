//! The floor: a binding that copies the start of its string and judges nothing. It is never shipped.

use std::ptr::{null, null_mut};

use napi_sys::*;

unsafe extern "C" fn copy(env: napi_env, info: napi_callback_info) -> napi_value {
    let (mut count, mut argument) = (1, null_mut());
    let (mut units, mut length) = ([0; 65], 0);
    // SAFETY: Node passes a live `env` and `info`, and each buffer has the size given for it.
    unsafe {
        napi_get_cb_info(env, info, &mut count, &mut argument, null_mut(), null_mut());
        napi_get_value_string_utf16(env, argument, units.as_mut_ptr(), units.len(), &mut length);
    }
    argument
}

#[unsafe(no_mangle)]
unsafe extern "C" fn napi_register_module_v1(env: napi_env, _: napi_value) -> napi_value {
    let mut function = null_mut();
    // SAFETY: Node passes a live `env`, and `setup` comes before any other Node-API call.
    unsafe {
        setup();
        napi_create_function(env, null(), 0, Some(copy), null_mut(), &mut function);
    }
    function
}
