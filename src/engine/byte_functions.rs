//! The general call from bytes to bytes, for bulk work. JavaScript owns both buffers and passes the input in pieces,
//! so nothing here allocates in proportion to the whole.

use super::policies::{Handle, with_policy};
use super::{Numbers, command};
use crate::lines::{self, Progress};
use crate::policy::Policy;

/// Takes its input, a policy, and room for its output.
type ByteFunction = fn(&[u8], &Policy, &mut [u8]) -> Progress;

const FUNCTIONS: &[(&str, ByteFunction)] = &[
    ("testLines", lines::test_lines),
    ("guessEncoding", command::guess_encoding),
    ("skipSample", command::skip_sample),
    ("readArgument", command::read_argument),
    ("readSome", command::read::<false>),
    ("readLast", command::read::<true>),
    ("takePrinted", command::take_printed),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|&(name, _)| name)
}

/// Runs the function with that index, and gives how many bytes it wrote. `numbers` takes its [`Progress`] to
/// `lib/engine/calls.js`.
pub fn call_with_bytes(
    function: u32,
    input: &[u8],
    policy: Handle,
    out: &mut [u8],
    numbers: &mut Numbers,
) -> usize {
    let (_, run) = FUNCTIONS[function as usize];
    let Progress { read, written } = with_policy(policy, |policy| run(input, policy, out));
    numbers[..2].copy_from_slice(&[read as u32, written as u32]);
    written
}
