//! The floor: a binding that copies the start of its string and judges nothing. It is never shipped.

use std::ptr::{null, null_mut};

use napi_sys::*;

unsafe extern "C" fn copy<const UTF8: bool>(env: napi_env, info: napi_callback_info) -> napi_value {
    let (mut count, mut argument) = (1, null_mut());
    let (mut units, mut length) = ([0; 65], 0);
    // SAFETY: Node passes a live `env` and `info`, and each buffer has at least the size given for it.
    unsafe {
        napi_get_cb_info(env, info, &mut count, &mut argument, null_mut(), null_mut());
        if UTF8 {
            napi_get_value_string_utf8(env, argument, units.as_mut_ptr().cast(), units.len(), &mut length);
        } else {
            napi_get_value_string_utf16(env, argument, units.as_mut_ptr(), units.len(), &mut length);
        }
    }
    argument
}

#[unsafe(no_mangle)]
unsafe extern "C" fn napi_register_module_v1(env: napi_env, exports: napi_value) -> napi_value {
    // SAFETY: this comes before any other Node-API call.
    unsafe { setup() };
    let callbacks: [(_, napi_callback); 2] = [(c"utf8", Some(copy::<true>)), (c"utf16", Some(copy::<false>))];
    for (name, callback) in callbacks {
        let mut function = null_mut();
        // SAFETY: Node passes a live `env` and `exports`, and `name` ends in NUL.
        unsafe {
            napi_create_function(env, null(), 0, callback, null_mut(), &mut function);
            napi_set_named_property(env, exports, name.as_ptr(), function);
        }
    }
    exports
}
