//! The Node-API binding: `Engine` of `lib/engine/types.d.ts`. It only converts.

#![allow(unsafe_code)]

mod call;
mod exports;

use std::ptr::null;
use std::sync::Once;

use napi_sys::{napi_callback_info, napi_env, napi_value};

use crate::engine;
use call::{Call, ShortWindowed};
use exports::{Exports, Failed};
use is_url_http_core::policy::DEFAULT;
use is_url_http_core::{Buffer, memory};

/// Exports each body as a bare callback with that many arguments.
macro_rules! export_callbacks {
    ($exports:ident, $($name:literal / $arity:literal: |$call:ident| $body:expr;)*) => {$({
        #[inline(always)]
        fn body($call: &Call<$arity>) -> napi_value {
            $body
        }
        unsafe extern "C" fn callback(env: napi_env, info: napi_callback_info) -> napi_value {
            // SAFETY: only Node calls this, with the running callback's `env` and `info`, and `Exports` made it.
            unsafe { Call::run(env, info, body) }
        }
        $exports.add($name, callback)?;
    })*};
}

/// Node calls this as the addon loads, once for each thread.
#[unsafe(no_mangle)]
unsafe extern "C" fn napi_register_module_v1(env: napi_env, exports: napi_value) -> napi_value {
    static FIND_NODE_API: Once = Once::new();
    // SAFETY: no thread calls Node-API before this has found its functions. Their library is never closed.
    FIND_NODE_API.call_once(|| std::mem::forget(unsafe { napi_sys::setup() }));
    // SAFETY: `env` and `exports` are live until this function returns, and the message ends in NUL.
    unsafe {
        if Exports::new(env, exports).and_then(export_engine).is_err() {
            napi_sys::napi_throw_error(env, null(), c"is-url-http could not export its functions".as_ptr());
        }
    }
    exports
}

fn export_engine(exports: Exports) -> Result<(), Failed> {
    export_callbacks! { exports,
        c"isUrlHttp" / 1: |call| call.answer(DEFAULT.test(&ShortWindowed(call)));
        c"normalizeUrl" / 1: |call| {
            let mut out = Buffer::new();
            call.ascii_reply(DEFAULT.normalize(call, &mut out), &out)
        };
        c"test" / 2: |call| call.with_policy(#[inline(always)] |policy| call.answer(policy.test(call)));
        c"normalize" / 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            call.ascii_reply(policy.normalize(call, &mut out), &out)
        });
        c"check" / 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            // SAFETY: checking only copies a string out of JavaScript.
            let reply = unsafe { call.with_numbers(|numbers| engine::check(policy, call, &mut out, numbers)) };
            call.ascii_reply(reply, &out)
        });
        c"site" / 2: |call| call.with_policy(|policy| {
            let mut out = Buffer::new();
            // SAFETY: as for `check`.
            let reply = unsafe { call.with_numbers(|numbers| engine::site(policy, call, &mut out, numbers)) };
            call.ascii_reply(reply, &out)
        });
        c"findLinks" / 2: |call| call.with_policy(|policy| call.with_utf16(|units| {
            let to_string = |strings: &[u8]| call.ascii(strings);
            // SAFETY: making a string runs no JavaScript.
            unsafe { call.with_numbers(|numbers| engine::find_links(units, policy, numbers, to_string)) }
        }));
        c"takeLinks" / 0: |call| {
            // SAFETY: making a string runs no JavaScript.
            unsafe { call.with_numbers(|numbers| engine::take_links(numbers, |strings| call.ascii(strings))) }
        };
        c"call" / 3: |call| {
            let mut out = Buffer::new();
            let reply = call.with_str(|input| engine::call(call.number(2), input, call.number(1), &mut out));
            call.report_external_memory(memory::take_unreported_bytes());
            call.unicode_reply(reply, &out)
        };
        c"callWithBytes" / 4: |call| call_with_bytes(call);
    }
    Ok(())
}

/// `callWithBytes(input, policy, functionIndex, output)`
fn call_with_bytes(call: &Call<4>) -> napi_value {
    let policy = call.number(1);
    let function = call.number(2);
    let run = |input: &[u8], out: &mut [u8]| {
        // SAFETY: the core is given no way to call Node.
        unsafe { call.with_numbers(|numbers| engine::call_with_bytes(function, input, policy, out, numbers)) }
    };
    // SAFETY: `run` runs no JavaScript. The addon is private to `lib/`, which passes an output of its own making, and
    // copies any input that another thread could write.
    unsafe { call.with_input_and_output(3, run) };
    call.answer(false)
}
