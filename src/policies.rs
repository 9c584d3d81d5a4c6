//! This thread's policies, which JavaScript names by number. Passing a class's instance takes several times as long as
//! a verdict does.

use std::cell::RefCell;
use std::rc::Rc;

use is_url_http_core::{DEFAULT, Policy, memory};
use napi_derive::napi;
#[cfg(feature = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

/// A policy's number. 0 is the default rule, and is never released.
pub type Handle = u32;

struct Policies {
    /// Handle `n` is at index `n - 1`.
    slots: Vec<Option<Rc<Policy>>>,
    released: Vec<Handle>,
}

thread_local! {
    static POLICIES: RefCell<Policies> = const { RefCell::new(Policies { slots: Vec::new(), released: Vec::new() }) };
}

/// Lends a policy. `lib/policy/compiled.js` passes only live handles, so any other is a bug, and panics.
#[inline(always)]
pub(crate) fn with_policy<T>(handle: Handle, then: impl FnOnce(&Policy) -> T) -> T {
    // The table is not borrowed during `then`, in which making a string may run a finaliser.
    let live = |index: u32| POLICIES.with_borrow(|policies| policies.slots[index as usize].clone());
    let policy = handle.checked_sub(1).map(|index| live(index).expect("the policy is live"));
    then(policy.as_deref().unwrap_or(&DEFAULT))
}

/// Lends a policy to be changed.
pub(crate) fn with_policy_mut<T>(handle: Handle, then: impl FnOnce(&mut Policy) -> T) -> T {
    POLICIES.with_borrow_mut(|policies| {
        then(policies.slots[handle as usize - 1].as_mut().and_then(Rc::get_mut).expect("the policy is live"))
    })
}

/// A new policy with the same options, whose lists it shares.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn copy_policy(original: Handle) -> Handle {
    let policy = Rc::new(with_policy(original, Policy::clone));
    POLICIES.with_borrow_mut(|Policies { slots, released }| {
        let handle = released.pop().unwrap_or_else(|| {
            // Make room in `released` now. A finaliser releases policies, and has nobody to report a failure to.
            memory::reserve(released, slots.len() + 1);
            memory::reserve(slots, 1);
            slots.push(None);
            slots.len() as Handle
        });
        slots[handle as usize - 1] = Some(policy);
        handle
    })
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn release_policy(policy: Handle) {
    POLICIES.with_borrow_mut(|Policies { slots, released }| {
        if slots[policy as usize - 1].take().is_some() {
            released.push(policy);
        }
    });
}
