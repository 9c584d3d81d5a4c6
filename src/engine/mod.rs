//! What both bindings share of `Engine` in `lib/types.d.ts`: policies by handle, and results as numbers.

mod links;

use std::cell::RefCell;
use std::net::IpAddr;

use crate::address::{self, Scope};
use crate::fast::{Href, Source};
use crate::lines::{self, Keep};
use crate::policy::Policy;
use crate::{Buffer, Refusal};

pub use links::{find_links, take_links};

/// An index into this thread's policies. Numbers, unlike objects with finalisers, can be released at once, so a
/// loop that never yields does not pile policies up.
pub type Handle = u32;

struct Policies {
    slots: Vec<Option<Policy>>,
    free: Vec<Handle>,
}

thread_local! {
    static POLICIES: RefCell<Policies> = const { RefCell::new(Policies { slots: Vec::new(), free: Vec::new() }) };
}

pub fn create_policy() -> Handle {
    POLICIES.with_borrow_mut(|Policies { slots, free }| {
        let handle = free.pop().unwrap_or_else(|| {
            slots.push(None);
            slots.len() as Handle - 1
        });
        slots[handle as usize] = Some(Policy::default());
        handle
    })
}

/// The index of the first bad value, or -1.
pub fn configure(handle: Handle, option: &str, values: &[&str]) -> i32 {
    POLICIES.with_borrow_mut(|policies| match policies.slots.get_mut(handle as usize) {
        Some(Some(policy)) => policy.configure(option, values).map_or_else(|index| index as i32, |()| -1),
        _ => 0,
    })
}

pub fn release_policy(handle: Handle) {
    POLICIES.with_borrow_mut(|Policies { slots, free }| {
        if slots.get_mut(handle as usize).and_then(Option::take).is_some() {
            free.push(handle);
        }
    });
}

/// `None` for a handle that is not live.
#[inline(always)]
pub fn with_policy<T>(handle: Handle, then: impl FnOnce(&Policy) -> T) -> Option<T> {
    POLICIES.with_borrow(
        #[inline(always)]
        |policies| policies.slots.get(handle as usize)?.as_ref().map(then),
    )
}

/// `Details` of `lib/types.d.ts`.
pub type Details = [u32; 6];

/// The details of a verdict, and where the `href` or else the suggestion is.
#[inline(always)]
pub fn check(policy: &Policy, source: &(impl Source + ?Sized), out: &mut Buffer) -> (Details, Option<Href>) {
    match policy.check(source, out) {
        Ok(accepted) => {
            let (kind, scope) = match accepted.address {
                None => (0, 0),
                Some(address @ IpAddr::V4(_)) => (1, Scope::of(address) as u32),
                Some(address @ IpAddr::V6(_)) => (2, Scope::of(address) as u32),
            };
            let host = accepted.host;
            ([0, host.start as u32, host.end as u32, accepted.port.into(), kind, scope], Some(accepted.href))
        }
        Err(refusal) => {
            let suggested = source.with_text(&source.window(), |text| policy.suggest(text, refusal, out));
            ([refusal as u32 + 1, 0, 0, 0, 0, 0], suggested.map(|()| Href::Written))
        }
    }
}

/// `keep` and the tally are as `Engine.filterLines` has them.
pub fn filter_lines(bytes: &[u8], policy: &Policy, keep: u32) -> (Vec<u8>, [u32; 4]) {
    let kinds = [Keep::Nothing, Keep::Accepted, Keep::Refused, Keep::Hrefs];
    let mut kept = Vec::with_capacity(bytes.len());
    let tally = lines::filter_lines(bytes, policy, kinds[keep as usize % kinds.len()], &mut kept);
    (kept, [tally.bytes, tally.lines, tally.accepted, tally.refused].map(|count| count as u32))
}

pub fn address_scope(text: &[u8]) -> Option<&'static str> {
    address::parse(text).map(|address| Scope::of(address).name())
}

/// `Vocabulary` of `lib/types.d.ts`, as JSON.
pub fn vocabulary() -> String {
    let refusals: Vec<[&str; 2]> =
        Refusal::ALL.iter().map(|refusal| [refusal.code(), refusal.message()]).collect();
    format!(r#"{{"refusals":{refusals:?},"scopes":{:?}}}"#, Scope::NAMES)
}
