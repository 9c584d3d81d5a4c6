//! The guard's questions, which `lib/guard/gate.js` asks. A check gives the code of its refusal, or else nothing.

use is_url_http_core::{Buffer, Refusal, policy};

use crate::policies::with_policy;
use crate::prelude::*;

/// Where a client asks to connect, in its own words.
#[napi(object, object_to_js = false)]
#[cfg_attr(feature = "wasm", derive(Deserialize), serde(rename_all = "camelCase"))]
pub struct Endpoint {
    pub protocol: Text,
    pub host: Text,
    pub port: Text,
}

impl Endpoint {
    fn borrowed(&self) -> policy::Endpoint<'_> {
        policy::Endpoint { protocol: &self.protocol, host: &self.host, port: &self.port }
    }
}

/// Where to connect, unless there is a refusal.
#[napi(object, object_from_js = false, use_nullable = true)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
#[derive(Default)]
pub struct Destination {
    pub refusal: Option<Code>,
    pub host: String,
    pub port: u32,
}

fn code_of(verdict: Result<(), Refusal>) -> Option<Code> {
    verdict.err().map(|refusal| refusal.code().into())
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn check_endpoint(endpoint: Endpoint, policy: Handle) -> Destination {
    let mut host = Buffer::new();
    match with_policy(policy, |policy| policy.check_endpoint(endpoint.borrowed(), &mut host)) {
        Ok(port) => Destination { refusal: None, host: to_string(&host), port: port.into() },
        Err(refusal) => Destination { refusal: code_of(Err(refusal)), ..Destination::default() },
    }
}

/// `address` is one that the lookup gave for the endpoint.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn check_resolved(endpoint: Endpoint, address: Text, policy: Handle) -> Option<Code> {
    code_of(with_policy(policy, |policy| policy.check_resolved(endpoint.borrowed(), &address)))
}

/// `target` is as the request line has it, such as `/a?b`.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn check_request(endpoint: Endpoint, target: Text, policy: Handle) -> Option<Code> {
    code_of(with_policy(policy, |policy| policy.check_request(endpoint.borrowed(), &target)))
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn check_host_header(named: Endpoint, target: Text, policy: Handle) -> Option<Code> {
    code_of(with_policy(policy, |policy| policy.check_host_header(named.borrowed(), &target)))
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn trusts_request(endpoint: Endpoint, target: Text, policy: Handle) -> bool {
    with_policy(policy, |policy| policy.trusts_request(endpoint.borrowed(), &target))
}

/// The entry of `blockHosts` that refuses an endpoint, a request's target there, or an address that was found for it.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn blocking_entry(
    endpoint: Endpoint,
    target: Text,
    address: Option<Text>,
    policy: Handle,
) -> Option<String> {
    let mut entry = Buffer::new();
    with_policy(policy, |policy| {
        policy.explain_block(endpoint.borrowed(), &target, address.as_deref(), &mut entry)
    })?;
    Some(to_string(&entry))
}

/// Whether some entry of the policy's lists has a path.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn has_paths(policy: Handle) -> bool {
    with_policy(policy, |policy| policy.options().has_paths())
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn refusal_message(code: Code, policy: Handle) -> String {
    let refusal = Refusal::ALL.iter().find(|refusal| refusal.code() == code).expect("the code is the core's");
    with_policy(policy, |policy| policy.wording().message(*refusal)).into()
}
