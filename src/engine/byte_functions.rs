//! The general call from bytes to bytes, for bulk work. JavaScript owns both buffers and passes the input in pieces,
//! so nothing here allocates in proportion to the whole.

use super::policies::{Handle, with_policy};
use super::{Numbers, command};
use is_url_http_core::lines::{self, Progress};
use is_url_http_core::policy::Policy;

/// Takes its input, a policy, and room for its output.
pub(super) type ByteFunction = fn(&[u8], &Policy, &mut [u8]) -> Progress;

const FUNCTIONS: &[(&str, ByteFunction)] = &[("testLines", lines::test_lines)];

/// Those of the command come after the others.
fn all() -> impl Iterator<Item = &'static (&'static str, ByteFunction)> {
    FUNCTIONS.iter().chain(command::BYTE_FUNCTIONS)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    all().map(|&(name, _)| name)
}

/// Runs the function with that index, and gives how many bytes it wrote. `numbers` takes its [`Progress`] to
/// `lib/engine/requests.js`.
pub fn call_with_bytes(
    function: u32,
    input: &[u8],
    policy: Handle,
    out: &mut [u8],
    numbers: &mut Numbers,
) -> usize {
    let (_, run) = all().nth(function as usize).expect("the index is from the vocabulary");
    let Progress { read, written } = with_policy(policy, |policy| run(input, policy, out));
    numbers[..2].copy_from_slice(&[read as u32, written as u32]);
    written
}
