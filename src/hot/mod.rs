//! The calls that a typed binding would slow by a quarter or more. Each is a bare callback in `node.rs` and a bare
//! export in `wasm.rs`, and `lib/` builds its result. `HotCalls` in `lib/engine/types.d.ts` is the other side.

mod link_batches;
#[cfg(not(feature = "wasm"))]
mod node;
#[cfg(not(feature = "wasm"))]
mod node_call;
#[cfg(feature = "wasm")]
mod wasm;

use std::net::IpAddr;

use is_url_http_core::address::Scope;
use is_url_http_core::fast::Source;
use is_url_http_core::{Buffer, Location, Policy};

use crate::policies::{Handle, with_policy_mut};
use crate::sites::SUFFIXES;

/// The array through which numbers go with a call or its result. JavaScript sees it as `engine.numbers`.
type Numbers = [u32; NUMBER_COUNT];
const NUMBER_COUNT: usize = 4096;

/// Calls the macro `$export` with the name of each function that takes a URL and a policy, and gives a text or nothing.
/// That text is the input itself where it can be, which spares making a string. So a result that is a slice of a large
/// text keeps that text in memory, as any slice does.
macro_rules! url_calls {
    ($export:ident) => {
        $export! { test, normalize, check, site, clean, key, display }
    };
}
use url_calls;

fn test(policy: &Policy, url: &impl Source, _: &mut Buffer, _: &mut Numbers) -> Option<Location> {
    policy.test(url).then_some(Location::Input)
}

fn normalize(policy: &Policy, url: &impl Source, out: &mut Buffer, _: &mut Numbers) -> Option<Location> {
    policy.normalize(url, out)
}

/// `checkUrl`. Gives the `href`, or for a refusal what [`Policy::explain`] gives. The other details go into `numbers`,
/// where `lib/functions/check.js` reads them.
fn check(policy: &Policy, source: &impl Source, out: &mut Buffer, numbers: &mut Numbers) -> Option<Location> {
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
            policy.explain(text, &window, refusal, out).map(|()| Location::Output)
        }
    })
}

/// `getSite`. Gives a text that holds the site, and leaves the site's start and end in `numbers`. That text is most
/// often the input, which JavaScript can slice more quickly than the binding can make a new string.
fn site(policy: &Policy, source: &impl Source, out: &mut Buffer, numbers: &mut Numbers) -> Option<Location> {
    policy.with_host(source, out, |host| {
        let suffixes = SUFFIXES.with_borrow(Clone::clone).expect("lib/functions/site.js has passed the list");
        let site = suffixes.site_in(host.name, host.is_address);
        numbers[0] = (host.start + site.start) as u32;
        numbers[1] = (host.start + site.end) as u32;
        host.text
    })
}

fn clean(policy: &Policy, url: &impl Source, out: &mut Buffer, _: &mut Numbers) -> Option<Location> {
    url.with_text(&url.window(), |text| Some(locate(policy.clean(text, out)?, text)))
}

fn key(policy: &Policy, url: &impl Source, out: &mut Buffer, _: &mut Numbers) -> Option<Location> {
    url.with_text(&url.window(), |text| Some(locate(policy.key(text, out)?, text)))
}

fn display(policy: &Policy, url: &impl Source, out: &mut Buffer, _: &mut Numbers) -> Option<Location> {
    url.with_text(&url.window(), |text| Some(locate(policy.display(text, out)?, text)))
}

fn locate(result: &[u8], input: &[u8]) -> Location {
    // Other text than ASCII may have held a lone surrogate, which became U+FFFD on its way here.
    if result == input && input.is_ascii() { Location::Input } else { Location::Output }
}

/// Changes only the base, as a crawler does for each page.
fn set_base(base: &impl Source, policy: Handle) -> bool {
    with_policy_mut(policy, |policy| policy.set_base(base).is_ok())
}
