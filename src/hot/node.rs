//! The hot calls of the addon.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use is_url_http_core::{Buffer, DEFAULT, Policy};
use napi::bindgen_prelude::{JsObjectValue, Object};
use napi::sys::{self, napi_callback_info, napi_env, napi_value};
use napi::{Env, Result, check_status};
use napi_derive::napi;

use super::link_batches::{find_links, take_links};
use super::node_call::{Call, ShortWindowed};
use super::{Numbers, Rewrite};

/// Makes each body a bare callback with that many arguments.
macro_rules! callbacks {
    ($($name:literal / $arity:literal: |$call:ident| $body:expr;)*) => {[$({
        #[inline(always)]
        fn body($call: &Call<$arity>) -> napi_value {
            $body
        }
        unsafe extern "C" fn callback(env: napi_env, info: napi_callback_info) -> napi_value {
            // SAFETY: only Node calls this, with the running callback's `env` and `info`.
            unsafe { Call::run(env, info, body) }
        }
        ($name, Some(callback as _))
    }),*]};
}

#[napi(module_exports)]
pub fn export_hot_calls(mut exports: Object, env: Env) -> Result<()> {
    let callbacks = callbacks! {
        "isUrlHttp" / 1: |call| call.answer(DEFAULT.test(&ShortWindowed(call)));
        "normalizeUrl" / 1: |call| {
            let mut out = Buffer::new();
            call.ascii_reply(DEFAULT.normalize(call, &mut out), &out)
        };
        "test" / 2: |call| call.with_policy(#[inline(always)] |policy| call.answer(policy.test(call)));
        "normalize" / 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            call.ascii_reply(policy.normalize(call, &mut out), &out)
        });
        "check" / 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            // SAFETY: checking only copies a string out of JavaScript.
            let reply = unsafe { call.with_numbers(|numbers| super::check(policy, call, &mut out, numbers)) };
            call.ascii_reply(reply, &out)
        });
        "site" / 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            // SAFETY: as for `check`.
            let reply = unsafe { call.with_numbers(|numbers| super::site(policy, call, &mut out, numbers)) };
            call.ascii_reply(reply, &out)
        });
        "clean" / 2: |call| rewrite(call, Policy::clean);
        "key" / 2: |call| rewrite(call, Policy::key);
        "display" / 2: |call| rewrite(call, Policy::display);
        "setBase" / 2: |call| call.answer(call.with_utf8(|base| super::set_base(base, call.handle())));
        "findLinks" / 2: |call| call.with_policy(|policy| call.with_utf16(|units| {
            // SAFETY: making a string runs no JavaScript.
            unsafe { call.with_numbers(|numbers| find_links(units, policy, numbers, |strings| call.ascii(strings))) }
        }));
        "takeLinks" / 0: |call| {
            // SAFETY: making a string runs no JavaScript.
            unsafe { call.with_numbers(|numbers| take_links(numbers, |strings| call.ascii(strings))) }
        };
    };
    let numbers = export_numbers(&mut exports, env.raw())?;
    for (name, callback) in callbacks {
        let mut function = null_mut();
        // SAFETY: `env` is live while the module registers, and a function needs no name.
        check_status!(unsafe {
            sys::napi_create_function(env.raw(), null(), 0, callback, numbers, &mut function)
        })?;
        exports.set_named_property(name, function)?;
    }
    Ok(())
}

/// Gives the place of the [`Numbers`], which is each callback's data. Asking Node for it on each call would be slow.
fn export_numbers(exports: &mut Object, env: napi_env) -> Result<*mut c_void> {
    let bytes = size_of::<Numbers>();
    let kind = sys::TypedarrayType::uint32_array;
    let mut numbers = null_mut();
    let mut buffer = null_mut();
    let mut array = null_mut();
    // SAFETY: `env` is live while the module registers. The reference is never deleted, so the buffer lives as long as
    // any callback can run.
    unsafe {
        check_status!(sys::napi_create_arraybuffer(env, bytes, &mut numbers, &mut buffer))?;
        check_status!(sys::napi_create_typedarray(
            env,
            kind,
            bytes / size_of::<u32>(),
            buffer,
            0,
            &mut array
        ))?;
        check_status!(sys::napi_create_reference(env, array, 1, &mut null_mut()))?;
    }
    exports.set_named_property("numbers", array)?;
    Ok(numbers)
}

fn rewrite(call: &Call<2>, rewrite: Rewrite) -> napi_value {
    call.with_policy(|policy| {
        let mut out = Buffer::new();
        let reply = call.with_utf8(|text| super::rewrite(rewrite, policy, text, &mut out));
        call.unicode_reply(reply, &out)
    })
}
