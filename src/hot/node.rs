//! The hot calls of the addon.

#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use is_url_http_core::{Buffer, DEFAULT};
use napi::bindgen_prelude::{JsObjectValue, Object, Uint32ArraySlice};
use napi::sys::{self, napi_callback_info, napi_env, napi_value};
use napi::{Env, JsValue, Result, check_status};
use napi_derive::napi;

use super::link_batches::{find_links, take_links};
use super::node_call::{Call, ShortWindowed};
use super::{NUMBER_COUNT, url_calls};

/// Makes each body a bare callback with that many arguments.
macro_rules! callbacks {
    ($($name:expr, $arity:literal: |$call:ident| $body:expr;)*) => {[$({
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

macro_rules! url_callbacks {
    ($($name:ident),*) => {callbacks! {$(
        stringify!($name), 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            // SAFETY: these functions only copy a string out of JavaScript.
            let reply = unsafe { call.with_numbers(|numbers| super::$name(policy, call, &mut out, numbers)) };
            call.reply(reply, &out)
        });
    )*}};
}

#[napi(module_exports)]
pub fn export_hot_calls(mut exports: Object, env: Env) -> Result<()> {
    let others = callbacks! {
        "isUrlHttp", 1: |call| call.answer(DEFAULT.test(&ShortWindowed(call)));
        "normalizeUrl", 1: |call| {
            let mut out = Buffer::new();
            call.reply(DEFAULT.normalize(call, &mut out), &out)
        };
        "setBase", 2: |call| call.answer(super::set_base(call, call.handle()));
        "findLinks", 2: |call| call.with_policy(|policy| call.with_utf16(|units| {
            // SAFETY: making a string runs no JavaScript.
            unsafe { call.with_numbers(|numbers| find_links(units, policy, numbers, |strings| call.string(strings))) }
        }));
        "takeLinks", 0: |call| {
            // SAFETY: making a string runs no JavaScript.
            unsafe { call.with_numbers(|numbers| take_links(numbers, |strings| call.string(strings))) }
        };
    };
    // Their place is each callback's data, as asking Node for it on each call would be slow.
    let mut numbers = Uint32ArraySlice::copy_from(&env, [0; NUMBER_COUNT])?;
    // SAFETY: no JavaScript has seen the array yet.
    let data = unsafe { numbers.as_mut() }.as_mut_ptr().cast();
    // SAFETY: `env` is live. The reference is never deleted, so the array lives as long as any callback can run.
    check_status!(unsafe { sys::napi_create_reference(env.raw(), numbers.raw(), 1, &mut null_mut()) })?;
    exports.set_named_property("numbers", numbers)?;
    for (name, callback) in url_calls!(url_callbacks).into_iter().chain(others) {
        let mut function = null_mut();
        // SAFETY: `env` is live, and a function needs no name.
        check_status!(unsafe {
            sys::napi_create_function(env.raw(), null(), 0, callback, data, &mut function)
        })?;
        exports.set_named_property(name, function)?;
    }
    Ok(())
}
