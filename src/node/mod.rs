//! The Node-API binding: `Engine` of `lib/types.d.ts`. It only converts.

#![allow(unsafe_code)]

mod call;

use std::ptr::null_mut;

use napi::bindgen_prelude::Object;
use napi::sys::{napi_callback_info, napi_env, napi_value};
use napi::{Env, JsValue, Result};
use napi_derive::napi;

use crate::{Buffer, rule};
use call::Call;

#[napi(module_exports)]
pub fn export_callbacks(exports: Object, env: Env) -> Result<()> {
    call::tune_for(&env);
    call::export(&env, exports.raw(), c"isUrlHttp", is_url_http)?;
    call::export(&env, exports.raw(), c"isPublicHostname", is_public_hostname)?;
    call::export(&env, exports.raw(), c"normalize", normalize)
}

macro_rules! callback {
    (fn $name:ident($call:ident: &Call<$arity:literal>) $body:block) => {
        unsafe extern "C" fn $name(env: napi_env, info: napi_callback_info) -> napi_value {
            // SAFETY: only Node calls this, with the running callback's `env` and `info`.
            unsafe {
                Call::<$arity>::run(
                    env,
                    info,
                    #[inline(always)]
                    |$call| $body,
                )
            }
        }
    };
}

callback!(
    fn is_url_http(call: &Call<1>) {
        call.answer(rule::test(call))
    }
);

callback!(
    fn is_public_hostname(call: &Call<1>) {
        call.answer(call.with_utf8(rule::is_public_hostname))
    }
);

callback!(
    fn normalize(call: &Call<1>) {
        let mut written = Buffer::new();
        rule::normalize(call, &mut written).map_or(null_mut(), |href| call.href(href, &written))
    }
);
