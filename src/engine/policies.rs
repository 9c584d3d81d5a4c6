//! This thread's policies, which JavaScript names by number. A number, unlike an object with a finaliser, can be
//! released at once, so a loop that never yields does not pile policies up.

use std::cell::RefCell;

use is_url_http_core::memory;
use is_url_http_core::policy::{DEFAULT, Policy};

/// A policy's number. 0 is the default rule, and is never released.
pub type Handle = u32;

struct Policies {
    /// Handle `n` is at index `n - 1`.
    slots: Vec<Option<Box<Policy>>>,
    released: Vec<Handle>,
}

thread_local! {
    static POLICIES: RefCell<Policies> = const { RefCell::new(Policies { slots: Vec::new(), released: Vec::new() }) };
}

/// Lends a policy. `lib/policy/compiled.js` passes only live handles, so any other is a bug, and panics.
#[inline(always)]
pub fn with_policy<T>(handle: Handle, then: impl FnOnce(&Policy) -> T) -> T {
    POLICIES.with_borrow(
        #[inline(always)]
        |policies| {
            then(match handle.checked_sub(1) {
                None => &DEFAULT,
                Some(index) => policies.slots[index as usize].as_deref().expect("the policy is live"),
            })
        },
    )
}

/// A new policy with the same options, whose lists it shares.
pub(super) fn copy(handle: Handle) -> Handle {
    let policy = Box::new(with_policy(handle, Policy::clone));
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

/// Lends a policy to be changed.
pub(super) fn with_policy_mut<T>(handle: Handle, then: impl FnOnce(&mut Policy) -> T) -> T {
    POLICIES.with_borrow_mut(|policies| {
        then(policies.slots[handle as usize - 1].as_mut().expect("the policy is live"))
    })
}

pub(super) fn release(handle: Handle) {
    POLICIES.with_borrow_mut(|Policies { slots, released }| {
        let policy = slots[handle as usize - 1].take();
        if policy.is_some() {
            released.push(handle);
        }
    });
}
