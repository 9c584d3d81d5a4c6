//! The bindings of `is-url-http`. A function with `#[napi]` is an export of the addon, and with `wasm_bindgen` an
//! export of the WebAssembly too. `lib/` calls both through `lib/engine/calls.js`, with types generated from here.
//!
//! A function answers or unwinds, so that no failure can be read as an answer. Each needs `catch_unwind`, as unwinding
//! into Node would abort the process. The few calls that cannot afford a typed binding are in `hot`.

#[cfg(not(feature = "wasm"))]
pub mod built_in_data;
#[cfg(feature = "command")]
pub mod command;
pub mod guard;
pub mod host_lists;
mod hot;
#[cfg(not(feature = "wasm"))]
pub mod node;
pub mod options;
pub mod policies;
mod prelude;
pub mod sites;
#[cfg(feature = "wasm")]
mod wasm;

use is_url_http_core::address::{self, Scope};
use is_url_http_core::policy::Wording;
use is_url_http_core::{Buffer, Refusal, lines};

use policies::with_policy;
use prelude::*;

/// With no policy, the default rule judges.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn is_public_hostname(host: Text, policy: Option<Handle>) -> bool {
    with_policy(policy.unwrap_or(0), |policy| policy.takes_host(host.as_bytes()))
}

#[napi(catch_unwind, ts_return_type = "Scope | null")]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn address_scope(address: Text) -> Option<String> {
    address::parse(address.as_bytes()).map(|address| Scope::of(address).name().into())
}

/// The `href` of a URL under the policy's base, whatever else the policy says of it.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn resolve_base(url: Text, policy: Handle) -> Option<String> {
    let mut href = Buffer::new();
    with_policy(policy, |policy| policy.parse(url.as_bytes(), |url| url.serialize(&mut href))).ok()?;
    Some(to_string(&href))
}

/// In bytes.
#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Progress {
    pub read: u32,
    pub written: u32,
}

/// Writes 1 or 0 for each line, until `verdicts` is full. The two must not overlap, or be shared with another thread.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn test_lines(bytes: &[u8], policy: Handle, verdicts: Room) -> Progress {
    let progress =
        with_policy(policy, |policy| fill(verdicts, |room| lines::test_lines(bytes, policy, room)));
    Progress { read: progress.read as u32, written: progress.written as u32 }
}

/// The names of what the hot calls give as an index, and of the options.
#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct Vocabulary {
    /// Each code, with a message for each `Wording` of the core.
    #[napi(ts_type = "[code: Code, ...messages: string[]][]")]
    pub refusals: Vec<Vec<&'static str>>,
    #[napi(ts_type = "Scope[]")]
    pub scopes: Vec<&'static str>,
    pub options: Vec<&'static str>,
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn vocabulary() -> Vocabulary {
    let describe = |&refusal: &Refusal| {
        let messages = Wording::all().map(|wording| wording.message(refusal));
        [refusal.code()].into_iter().chain(messages).collect()
    };
    let refusals = Refusal::ALL.iter().map(describe).collect();
    Vocabulary { refusals, scopes: Scope::NAMES.into(), options: options::NAMES.into() }
}

#[cfg(feature = "wasm")]
wasm::plain_objects! {
    Progress, Vocabulary, guard::Endpoint, guard::Destination,
    options::PolicyOptions, options::OptionProblem, host_lists::ListSize, host_lists::ParsedList
}
#[cfg(all(feature = "wasm", feature = "command"))]
wasm::plain_objects! { command::RunOptions, command::Batch, command::DecodedList }
