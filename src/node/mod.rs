//! The Node-API binding: `Engine` of `lib/types.d.ts`. It only converts.

#![allow(unsafe_code)]

mod call;

use napi::bindgen_prelude::Object;
use napi::sys::{napi_callback_info, napi_env, napi_value};
use napi::{Env, JsValue, Result};
use napi_derive::napi;

use crate::policy::DEFAULT;
use crate::{Buffer, engine, lines};
use call::Call;

/// Exports each body as a bare callback with that many arguments.
macro_rules! export_callbacks {
    ($env:ident, $exports:ident, $utf8:ident, $($name:literal / $arity:literal: |$call:ident| $body:expr;)*) => {$({
        #[inline(always)]
        fn body<const UTF8: bool>($call: &Call<$arity, UTF8>) -> napi_value {
            $body
        }
        unsafe extern "C" fn callback<const UTF8: bool>(env: napi_env, info: napi_callback_info) -> napi_value {
            // SAFETY: only Node calls this, with the running callback's `env` and `info`.
            unsafe { Call::run(env, info, body::<UTF8>) }
        }
        call::export(&$env, $exports.raw(), $name, if $utf8 { callback::<true> } else { callback::<false> })?;
    })*};
}

#[napi(module_exports)]
pub fn export_hot_functions(exports: Object, env: Env) -> Result<()> {
    // From Node 24 on, UTF-8 is the cheaper copy.
    let utf8 = env.get_node_version().is_ok_and(|version| version.major >= 24);
    export_callbacks! { env, exports, utf8,
        c"isUrlHttp" / 1: |call| call.answer(DEFAULT.test(call));
        c"isPublicHostname" / 1: |call| call.answer(call.with_utf8(|host| DEFAULT.takes_host(host)));
        c"normalizeUrl" / 1: |call| {
            let mut written = Buffer::new();
            call.href(DEFAULT.normalize(call, &mut written), &written)
        };
        c"test" / 2: |call| call.with_policy(#[inline(always)] |policy| call.answer(policy.test(call)));
        c"normalize" / 2: |call| call.with_policy(|policy| {
            let mut written = Buffer::new();
            call.href(policy.normalize(call, &mut written), &written)
        });
        c"check" / 3: |call| call.with_policy(|policy| {
            let mut written = Buffer::new();
            let (details, href) = engine::check(policy, call, &mut written);
            call.report(2, details);
            call.href(href, &written)
        });
        c"testLines" / 2: |call| call.with_policy(|policy| call.array_buffer(&lines::test_lines(call.bytes(), policy)));
        c"filterLines" / 4: |call| call.with_policy(|policy| {
            let (kept, tally) = engine::filter_lines(call.bytes(), policy, call.number(2));
            call.report(3, tally);
            call.latin1(&kept)
        });
        c"findLinks" / 3: |call| call.with_policy(|policy| {
            call.count(engine::find_links(&call.utf16(), policy, call.number(2) != 0))
        });
        c"takeLinks" / 1: |call| call.with_table(0, |table| {
            engine::take_links(table, |hrefs| call.latin1(hrefs)).unwrap_or(call.answer(false))
        });
    }
    Ok(())
}

#[napi(catch_unwind)]
pub fn create_policy() -> u32 {
    engine::create_policy()
}

#[napi(catch_unwind)]
pub fn configure(policy: u32, option: String, values: Vec<String>) -> i32 {
    engine::configure(policy, &option, &values.iter().map(String::as_str).collect::<Vec<_>>())
}

#[napi(catch_unwind)]
pub fn release_policy(policy: u32) {
    engine::release_policy(policy);
}

#[napi(catch_unwind)]
pub fn address_scope(text: String) -> Option<&'static str> {
    engine::address_scope(text.as_bytes())
}

/// For `scripts/build.js`, which writes the list that the plain JavaScript entries use.
#[napi(catch_unwind)]
pub fn tlds() -> Vec<&'static str> {
    crate::tld::all().collect()
}

#[napi(catch_unwind)]
pub fn vocabulary() -> String {
    engine::vocabulary()
}
