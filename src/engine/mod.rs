//! Everything that JavaScript can ask of the core, in terms that both bindings can pass: text, bytes and numbers.
//! `Engine` in `lib/engine/types.d.ts` is the other side of it.
//!
//! A function here either answers or unwinds. The binding turns unwinding into an exception, so that no failure can
//! be read as an answer.

mod byte_functions;
mod command;
mod link_batches;
mod pieces;
mod policies;
mod shapes;
mod sites;
mod text_functions;

use std::net::IpAddr;

use is_url_http_core::address::Scope;
use is_url_http_core::fast::Source;
use is_url_http_core::policy::Policy;
use is_url_http_core::{Buffer, Reply};

pub use byte_functions::call_with_bytes;
pub use link_batches::{find_links, take_links};
pub use policies::{Handle, with_policy};
pub use sites::site;
pub use text_functions::call;

/// The array through which numbers go with a call or its result. JavaScript sees it as `engine.numbers`.
pub type Numbers = [u32; 4096];

/// `checkUrl`. Replies with the `href`, or for a refusal with what [`Policy::explain`] gives. The other details go into
/// `numbers`, where `lib/functions/check.js` reads them.
#[inline(always)]
pub fn check(
    policy: &Policy,
    source: &(impl Source + ?Sized),
    out: &mut Buffer,
    numbers: &mut Numbers,
) -> Option<Reply> {
    let [refusal_plus_one, host_start, host_end, port, ip_version, scope, wording, ..] = numbers;
    let window = source.window();
    source.with_text(&window, |text| match policy.check_text(text, &window, out) {
        Ok(accepted) => {
            *refusal_plus_one = 0;
            *host_start = accepted.host.start as u32;
            *host_end = accepted.host.end as u32;
            *port = accepted.port.into();
            (*ip_version, *scope) = match accepted.address {
                None => (0, 0),
                Some(address @ IpAddr::V4(_)) => (4, Scope::of(address) as u32),
                Some(address @ IpAddr::V6(_)) => (6, Scope::of(address) as u32),
            };
            Some(accepted.href)
        }
        Err(refusal) => {
            *refusal_plus_one = refusal as u32 + 1;
            *wording = policy.wording().index();
            policy.explain(text, &window, refusal, out).map(|()| Reply::Written)
        }
    })
}
